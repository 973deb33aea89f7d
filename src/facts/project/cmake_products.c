/* What CMake would build from the targets, once the whole project has been read. */
#include "facts/project/cmake.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

typedef VEC(const CmakeTarget *) TargetList;

static TextList items_of(Cmake *cmake, const char *list) {
    return text_split(cmake->arena, list && project_spend(cmake->project, 4 * strlen(list)) ? list : "", ";");
}

/* The targets of one project mostly repeat each other. */
static TextList new_items_of(Cmake *cmake, const char *list, Map *seen) {
    TextList items = items_of(cmake, list && !map_get(seen, list) ? list : NULL), fresh = {0};
    VEC_EACH (const Text, item, items)
        if (map_add(seen, *item)) VEC_PUSH(cmake->arena, fresh, *item);
    if (list) map_add(seen, list);
    return fresh;
}

static TextList words_of(Cmake *cmake, const char *list) {
    Arena *arena = cmake->arena;
    if (!list || !project_spend(cmake->project, 8 * strlen(list))) return (TextList){0};
    return text_words(arena, text_replace(arena, text_replace(arena, list, "SHELL:", ""), ";", " "));
}

/* The target itself, then all that it links to. Names that are no targets of ours go to `libraries`. */
static TargetList closure_of(Cmake *cmake, const CmakeTarget *target, TextList *libraries) {
    Arena *arena = cmake->arena;
    TargetList all = {0};
    Map seen = {.arena = arena};
    VEC_PUSH(arena, all, target);
    map_add(&seen, target->name);
    for (size_t i = 0; i < all.len; i++) {
        TextList names = items_of(cmake, all.items[i]->properties[PROPERTY_LIBRARIES]);
        if (all.items[i]->opaque) VEC_PUSH(arena, *libraries, UNKNOWN);
        VEC_EACH (const Text, name, names) {
            const char *plain = without_maybe(arena, *name);
            const CmakeTarget *other = map_get(&cmake->targets_by_name, plain);
            if (!map_add(&seen, plain)) continue;
            if (other && is_known(plain)) VEC_PUSH(arena, all, other);
            else VEC_PUSH(arena, *libraries, plain);
        }
    }
    map_free(&seen);
    return all;
}

static void add_architectures(Cmake *cmake, const CmakeTarget *target, CompilerOptions *options) {
    TextList names = items_of(cmake, target->properties[PROPERTY_ARCHITECTURES]);
    VEC_EACH (const Text, name, names) {
        const char *plain = without_maybe(cmake->arena, *name);
        if (cmake_constant(cmake->arena, plain) == TRUTH_NO) continue;
        if (is_certain(*name) && pattern_matches("(?i)^(sm|compute)_?\\d|^\\d+[.,]\\d", plain))
            options_note_misspelt(cmake->project, options, plain, target->place);
        options_add_architecture(cmake->project, options,
                                 text_format(cmake->arena, "sm_%.*s", (int)strcspn(plain, "-"), plain),
                                 (Architecture){.compiled = true,
                                                .machine = !text_ends_with(plain, "-virtual"),
                                                .ptx = !text_ends_with(plain, "-real"),
                                                .certain = is_certain(*name),
                                                .place = target->place});
    }
}

/* Whether what another target says is PUBLIC or PRIVATE is not kept, so all of it is uncertain.
 */
static CompilerOptions *options_for(Cmake *cmake, TargetList closure, TextList libraries, bool cuda) {
    Arena *arena = cmake->arena;
    ProjectReader *project = cmake->project;
    const CmakeTarget *target = closure.items[0];
    CompilerOptions *options = options_new(arena);
    const char *flags = cuda && target->by_find_cuda
                            ? target->nvcc_flags
                            : cmake_get(target->scope, cuda ? "CMAKE_CUDA_FLAGS" : "CMAKE_CXX_FLAGS");
    options_read(project, options, words_of(cmake, flags), target->folder, target->place);
    for (const char *const *type = (const char *const[]){"DEBUG", "RELEASE", NULL}; cuda && *type; type++) {
        flags =
            cmake_get(target->scope, text_format(arena, "%s_FLAGS_%s",
                                                 target->by_find_cuda ? "CUDA_NVCC" : "CMAKE_CUDA", *type));
        options_read(project, options, words_of(cmake, as_maybe(arena, text_or(flags, ""))), target->folder,
                     target->place);
    }
    Map seen = {.arena = arena};
    for (size_t i = 0; i < closure.len; i++) {
        const char *const *properties = closure.items[i]->properties;
        TextList includes = new_items_of(cmake, properties[PROPERTY_INCLUDES], &seen),
                 defines = new_items_of(cmake, properties[PROPERTY_DEFINES], &seen);
        flags = properties[PROPERTY_OPTIONS] && map_add(&seen, properties[PROPERTY_OPTIONS])
                    ? properties[PROPERTY_OPTIONS]
                    : "";
        if (i) flags = as_maybe(arena, flags);
        options_read(project, options, words_of(cmake, flags), target->folder, target->place);
        VEC_EACH (const Text, folder, includes)
            options_add_include(project, options, target->folder, *folder);
        VEC_EACH (const Text, name, defines) {
            const char *plain = text_starts_with(*name, "-D") ? *name + 2 : *name;
            VEC_PUSH(arena, options->defines, i ? as_maybe(arena, plain) : plain);
        }
        options->other_options |= closure.items[i]->opaque;
    }
    map_free(&seen);
    /* Someone else's target brings folders, and may bring flags. */
    VEC_EACH (const Text, name, libraries) {
        bool foreign = text_contains(*name, "::") && !text_starts_with(*name, "CUDA::") &&
                       !text_starts_with(*name, "Threads::") && !text_starts_with(*name, "OpenMP::");
        options->other_options |= foreign;
        options->other_includes |= foreign || !is_known(*name);
    }
    options->other_includes |= options->other_options;
    if (!cuda) return options;
    const char *named =
        cmake_get(target->scope, target->by_find_cuda ? "CUDA_TOOLKIT_ROOT_DIR" : "CMAKE_CUDA_COMPILER");
    if (is_certain(named) && path_is_absolute(named))
        options_name_nvcc(project, options,
                          target->by_find_cuda ? path_join(arena, path_join(arena, named, "bin"),
                                                           machine_program_name(project->machine, "nvcc"))
                                               : named);
    else if (!target->by_find_cuda) options_name_nvcc(project, options, project->cmake_nvcc);
    add_architectures(cmake, target, options);
    Truth separable = cmake_constant(arena, text_or(target->properties[PROPERTY_SEPARABLE], ""));
    options->relocatable = truth_or(options->relocatable, separable);
    return options;
}

static Tool tool_for(const Cmake *cmake, const CmakeTarget *target, const char *path,
                     const CompilerOptions *host) {
    const char *language = map_get(&cmake->languages, cmake_source_key(cmake->arena, target->folder, path));
    if (language)
        return text_equals(language, "CUDA")  ? TOOL_NVCC
               : is_one_of(language, "C CXX") ? TOOL_HOST
                                              : TOOL_UNKNOWN;
    if (!text_equals(path_extension(cmake->arena, path), ".cu"))
        return cmake->any_language_unknown || target->opaque || host->language ||
                       cmake_get(target->scope, "CMAKE_CXX_COMPILER") ||
                       cmake_get(target->scope, "CMAKE_CUDA_SOURCE_FILE_EXTENSIONS")
                   ? TOOL_UNKNOWN
                   : TOOL_HOST;
    return target->by_find_cuda || cmake->cuda_enabled != TRUTH_NO ? TOOL_NVCC
           : target->opaque                                        ? TOOL_UNKNOWN
                                                                   : TOOL_NONE;
}

/* CMake adds the runtime to whatever links to a target with CUDA sources. */
static bool may_bring_runtime(Cmake *cmake, const CmakeTarget *target) {
    TextList sources = items_of(cmake, target->properties[PROPERTY_SOURCES]);
    VEC_EACH (const Text, source, sources) {
        const char *path = without_maybe(cmake->arena, *source);
        if (!is_known(path) ||
            map_get(&cmake->languages, cmake_source_key(cmake->arena, target->folder, path)) ||
            is_one_of(path_extension(cmake->arena, path), ".cu .o .obj"))
            return true;
    }
    return target->by_find_cuda || cmake->any_language_unknown;
}

static void add_product(Cmake *cmake, const CmakeTarget *target) {
    Arena *arena = cmake->arena;
    Product product = {is_known(target->name) ? target->name : "a target",
                       .system = SYSTEM_CMAKE,
                       .kind = target->kind,
                       .place = target->place,
                       .link_place = target->link_place,
                       .certain = !target->undecided_conditions && !target->excluded};
    TargetList closure = closure_of(cmake, target, &product.libraries);
    const CompilerOptions *host = options_for(cmake, closure, product.libraries, false), *cuda = NULL;
    TextList sources = items_of(cmake, target->properties[PROPERTY_SOURCES]);
    VEC_EACH (const Text, source, sources) {
        const char *path = is_source_name(arena, *source)
                               ? project_file(cmake->project, target->folder, *source, false)
                               : NULL;
        if (!path) continue;
        Tool tool = tool_for(cmake, target, path, host);
        if (tool == TOOL_NVCC && !cuda) cuda = options_for(cmake, closure, product.libraries, true);
        VEC_PUSH(arena, product.units,
                 ((Unit){path, target->place, tool, is_certain(*source), tool == TOOL_NVCC ? cuda : host}));
    }
    for (size_t i = 0; i < closure.len && !product.links_runtime; i++)
        product.links_runtime = may_bring_runtime(cmake, closure.items[i]);
    const char *flags =
        text_format(arena, "%s %s", text_or(cmake_get(target->scope, "CMAKE_EXE_LINKER_FLAGS"), ""),
                    text_or(cmake_get(target->scope, "CMAKE_CXX_FLAGS"), ""));
    if (text_contains(flags, "-l") || !is_known(flags) ||
        text_contains(cmake_get(target->scope, "CMAKE_CUDA_FLAGS"), "-lcu") ||
        !is_known(text_or(target->properties[PROPERTY_SOURCES], "")))
        VEC_PUSH(arena, product.libraries, UNKNOWN);
    VEC_PUSH(arena, cmake->project->result.products, product);
}

void cmake_add_products(Cmake *cmake) {
    for (size_t i = 0; i < cmake->targets.len && project_spend(cmake->project, 0); i++)
        if (cmake->targets.items[i]->built) add_product(cmake, cmake->targets.items[i]);
}

#include "facts/project/visual_studio.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* Stands for the toolkit's and the system's folders, in which a project's own headers are not. */
#define ELSEWHERE "/(elsewhere)"

void studio_set(Studio *studio, const char *name, const char *value) {
    map_set(&studio->properties, text_lower(studio->arena, name), value);
}

Studio studio_begin(ProjectReader *project, BuildSystem system, const char *configuration, Place place) {
    Arena *arena = project->arena;
    const char *file = path_name(place.file), *bar = strchr(configuration, '|'),
               *platform = bar ? bar + 1 : "";
    const char *name = slice_copy(arena, (Slice){file, strlen(file) - strlen(path_extension(arena, file))});
    Studio studio = {project,
                     arena,
                     path_parent(arena, place.file),
                     {.arena = arena},
                     {name, configuration, system, PRODUCT_PROGRAM, place, place, .certain = true}};
    if (text_equals_nocase(platform, "Win32")) studio.product.win32 = place;
    const char *kind = text_before(arena, configuration, "|"), *folder = path_join(arena, studio.folder, "");
    const char *const known[][2] = {{"Configuration", kind},
                                    {"ConfigurationName", kind},
                                    {"Platform", platform},
                                    {"PlatformName", platform},
                                    {"ProjectName", name},
                                    {"ProjectDir", folder},
                                    {"MSBuildProjectDirectory", studio.folder},
                                    {"MSBuildThisFileDirectory", folder},
                                    {"CUDAPropsPath", ""},
                                    {"NoInherit", ""},
                                    {"Inherit", ""}};
    for (size_t i = 0; i < COUNT_OF(known); i++) studio_set(&studio, known[i][0], known[i][1]);
    project_spend(project, 4096);
    return studio;
}

void studio_end(Studio *studio) {
    VEC_PUSH(studio->arena, studio->project->result.products, studio->product);
    map_free(&studio->properties);
}

const char *studio_expand(Studio *studio, const char *text) {
    Arena *arena = studio->arena;
    Buffer result = {.arena = arena};
    if (!text || !project_spend(studio->project, 2 * strlen(text))) return "";
    for (const char *open = NULL; (open = strstr(text, "$("));) {
        const char *end = open + 2;
        for (int depth = 1; *end && (depth += (*end == '(') - (*end == ')'));) end++;
        const char *name = text_lower(arena, text_between(arena, open + 2, end));
        const char *value = map_get(&studio->properties, name);
        if (!value && (text_starts_with(name, "cudatoolkit") || text_starts_with(name, "cuda_path") ||
                       text_starts_with(name, "vc") || text_starts_with(name, "windowssdk") ||
                       is_one_of(name, "includepath librarypath cuda_inc_path cuda_lib_path")))
            value = ELSEWHERE;
        if (!value && text_equals(name, "corelibrarydependencies")) value = "";
        buffer_add_slice(&result, (Slice){text, (size_t)(open - text)});
        buffer_add(&result, value && project_spend(studio->project, 2 * strlen(value)) ? value : UNKNOWN);
        text = end + (*end != 0);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

static TextList items_of(Studio *studio, const char *list, const char *separators) {
    TextList items =
        text_split(studio->arena, project_spend(studio->project, 16 * strlen(list)) ? list : "", separators);
    VEC_EACH (Text, item, items) *item = text_trim(studio->arena, *item);
    return items;
}

void studio_add_includes(Studio *studio, CompilerOptions *options, const char *list) {
    TextList folders = items_of(studio, list, ";,\"");
    VEC_EACH (const Text, folder, folders) {
        /* A drive that is not this system's cannot be looked into. */
        if (path_is_windows(*folder) && !studio->project->machine->env.windows)
            options->other_includes = true;
        else if (!text_contains(*folder, ELSEWHERE))
            options_add_include(studio->project, options, studio->folder, *folder);
    }
}

void studio_add_defines(Studio *studio, CompilerOptions *options, const char *list) {
    text_list_add_all(studio->arena, &options->defines, items_of(studio, list, ";,"));
}

void studio_add_flags(Studio *studio, CompilerOptions *options, const char *flags, Place place) {
    options->other_includes |= text_contains(flags, "/I");
    options->forced_include |= text_contains(flags, "/FI");
    options_read(studio->project, options, text_words(studio->arena, flags), studio->folder, place);
}

void studio_add_libraries(Studio *studio, const char *list) {
    TextList names = items_of(studio, list, "; \"\r\n\t");
    VEC_EACH (const Text, name, names)
        if (**name != '/' || text_contains(*name, ".lib"))
            VEC_PUSH(studio->arena, studio->product.libraries, *name);
}

void studio_note_bits(Studio *studio, int bits, const char *words, Place place) {
    Product *product = &studio->product;
    if (product->other_bitness.file ||
        !(bits == 64 ? product->win32.file != NULL : text_ends_with(product->configuration, "|x64")))
        return;
    product->other_bitness = place;
    product->other_bitness_words = words;
}

void studio_note_library_folders(Studio *studio, const char *list, Place place) {
    const char *first = pattern_capture(
        studio->arena,
        "(?i)(?:\\(elsewhere\\)|cuda[\\\\/v\\d.]*?)[\\\\/]*(lib(?:64|[\\\\/]x64|[\\\\/]win32))\\b", list);
    /* The linker takes the first cudart.lib that it finds, and $(CudaToolkitLibDir) is always right. */
    if (first && is_certain(list) && !text_starts_with(list, ELSEWHERE ";"))
        studio_note_bits(studio, text_ends_with(first, "64") ? 64 : 32,
                         text_format(studio->arena, "the linker searches the toolkit's %s", first), place);
}

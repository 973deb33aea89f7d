/* The commands that make targets and say things of them. */
#include "facts/project/cmake.h"

#include <string.h>

static const char KEYWORDS[] =
    "PUBLIC PRIVATE INTERFACE BEFORE AFTER SYSTEM LINK_PUBLIC LINK_PRIVATE debug optimized general "
    "STATIC SHARED MODULE OBJECT WIN32 MACOSX_BUNDLE EXCLUDE_FROM_ALL";

static const struct {
    const char *for_target, *for_folder, *properties;
} SAYINGS[PROPERTY_COUNT] = {
    [PROPERTY_SOURCES] = {"target_sources", "", "SOURCES"},
    [PROPERTY_INCLUDES] = {"target_include_directories", "include_directories cuda_include_directories",
                           "INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES"},
    [PROPERTY_OPTIONS] = {"target_compile_options", "add_compile_options add_definitions",
                          "COMPILE_OPTIONS COMPILE_FLAGS INTERFACE_COMPILE_OPTIONS"},
    [PROPERTY_DEFINES] = {"target_compile_definitions", "add_compile_definitions", "COMPILE_DEFINITIONS"},
    [PROPERTY_LIBRARIES] =
        {"target_link_libraries target_link_options cuda_add_cublas_to_target cuda_add_cufft_to_target",
         "link_libraries add_link_options",
         "LINK_LIBRARIES LINK_FLAGS LINK_OPTIONS INTERFACE_LINK_LIBRARIES"},
    [PROPERTY_ARCHITECTURES] = {"", "", "CUDA_ARCHITECTURES"},
    [PROPERTY_SEPARABLE] = {"", "", "CUDA_SEPARABLE_COMPILATION"},
};

/* Takes the wrappers off $<BUILD_INTERFACE:...> and $<$<COMPILE_LANGUAGE:CUDA>:...>. What any other
 * condition wraps is uncertain, and every other generator expression is unknown. */
static const char *without_generator_expressions(Arena *arena, const char *text, int nesting) {
    Buffer result = {.arena = arena};
    for (const char *open = NULL; (open = strstr(text, "$<"));) {
        const char *end = open + 2, *colon = NULL;
        for (int depth = 1; *end && (depth += text_starts_with(end, "$<") - (*end == '>')); end++)
            if (depth == 1 && *end == ':' && !colon) colon = end;
        buffer_add_slice(&result, (Slice){text, (size_t)(open - text)});
        bool plain = text_starts_with(open, "$<BUILD_INTERFACE:") ||
                     text_starts_with(open, "$<$<COMPILE_LANGUAGE:CUDA>:");
        if (colon && nesting < 8 && (plain || text_starts_with(open, "$<$<"))) {
            const char *inside =
                without_generator_expressions(arena, text_between(arena, colon + 1, end), nesting + 1);
            buffer_add(&result, plain ? inside : as_maybe(arena, inside));
        } else if (!text_starts_with(open, "$<INSTALL_INTERFACE:")) {
            buffer_add(&result, UNKNOWN);
        }
        text = end + (*end != 0);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

/* Of a target or, for NULL, of the folder. */
static void say(Cmake *cmake, CmakeTarget *target, Property what, const char *list, bool uncertain) {
    Arena *arena = cmake->arena;
    TextList items = text_split(arena, without_generator_expressions(arena, list, 0), ";"), kept = {0};
    if (what == PROPERTY_OPTIONS || what == PROPERTY_ARCHITECTURES)
        options_note_mention(cmake->project, what == PROPERTY_OPTIONS ? "" : "arch", list, cmake->place);
    VEC_EACH (const Text, item, items) {
        if (is_one_of(*item, KEYWORDS) || text_equals(*item, MAYBE)) continue;
        bool is_path = what == PROPERTY_SOURCES || what == PROPERTY_INCLUDES;
        const char *value =
            is_path ? text_or(project_resolve(cmake->project, cmake->folder, *item), UNKNOWN) : *item;
        if (!project_spend(cmake->project, 4 * strlen(value))) return;
        VEC_PUSH(arena, kept,
                 !uncertain && !text_contains(*item, MAYBE) ? value
                 : is_path                                  ? text_format(arena, MAYBE "%s", value)
                                                            : as_maybe(arena, value));
    }
    /* Targets share the folder's text, so only their own grows in place. */
    const char **said = target ? &target->properties[what] : &cmake->for_folder[what];
    Buffer *grown = target ? &target->grown[what] : &(Buffer){0};
    if (!*said || *said != grown->data) {
        *grown = (Buffer){.arena = arena};
        if (!project_spend(cmake->project, 2 * strlen(text_or(*said, "")))) return;
        buffer_add(grown, text_or(*said, ""));
    }
    VEC_EACH (const Text, value, kept) buffer_format(grown, "%s%s", grown->len ? ";" : "", *value);
    *said = grown->data;
}

static CmakeTarget *target_named(const Cmake *cmake, const char *name) {
    return map_get(&cmake->targets_by_name, without_maybe(cmake->arena, name));
}

static void add_target(Cmake *cmake, const char *command, TextList arguments) {
    Arena *arena = cmake->arena;
    CmakeTarget *target = ARENA_NEW(arena, CmakeTarget), *twin = target_named(cmake, arguments.items[0]);
    const char *type = arguments.len > 1 ? arguments.items[1] : "";
    *target =
        (CmakeTarget){without_maybe(arena, arguments.items[0]),
                      cmake->folder,
                      cmake->folder_scope,
                      .kind = text_ends_with(command, "executable") ? PRODUCT_PROGRAM
                              : is_one_of(type, "SHARED MODULE")    ? PRODUCT_SHARED
                              : text_equals(type, "OBJECT")         ? PRODUCT_OBJECTS
                                                                    : PRODUCT_ARCHIVE,
                      .built = !is_one_of(type, "ALIAS INTERFACE") && !text_list_has(arguments, "IMPORTED"),
                      .by_find_cuda = text_starts_with(command, "cuda_"),
                      .excluded = text_list_has(arguments, "EXCLUDE_FROM_ALL"),
                      .opaque = text_list_has(arguments, "IMPORTED") || !is_known(arguments.items[0]),
                      .undecided_conditions = cmake->undecided_conditions,
                      .place = cmake->place,
                      .link_place = cmake->place};
    /* Later commands reach only the second of two branches' targets. */
    if (twin) twin->opaque = true;
    memcpy((void *)target->properties, (const void *)cmake->for_folder, sizeof target->properties);
    target->properties[PROPERTY_ARCHITECTURES] =
        target->by_find_cuda ? NULL : cmake_copy(cmake, "CMAKE_CUDA_ARCHITECTURES");
    target->properties[PROPERTY_SEPARABLE] = cmake_copy(
        cmake, target->by_find_cuda ? "CUDA_SEPARABLE_COMPILATION" : "CMAKE_CUDA_SEPARABLE_COMPILATION");
    size_t end = 1;
    while (end < arguments.len && !text_equals(arguments.items[end], "OPTIONS")) end++;
    target->nvcc_flags = text_format(arena, "%s %s", text_or(cmake_get(cmake->scope, "CUDA_NVCC_FLAGS"), ""),
                                     cmake_list(arena, arguments, end + 1));
    if (target->built)
        say(cmake, target, PROPERTY_SOURCES, cmake_list(arena, (TextList){arguments.items, end, 0}, 1),
            false);
    if (text_equals(type, "ALIAS"))
        say(cmake, target, PROPERTY_LIBRARIES, cmake_list(arena, arguments, 2), false);
    map_set(&cmake->targets_by_name, target->name, target);
    VEC_PUSH(arena, cmake->targets, target);
}

static void set_target_property(Cmake *cmake, CmakeTarget *target, const char *name, const char *value) {
    bool uncertain = cmake->undecided_conditions > target->undecided_conditions;
    for (Property what = 0; what < PROPERTY_COUNT; what++) {
        if (!is_one_of(name, SAYINGS[what].properties)) continue;
        if (what >= PROPERTY_ARCHITECTURES && target->properties[what])
            target->properties[what] = uncertain ? as_maybe(cmake->arena, target->properties[what]) : NULL;
        say(cmake, target, what, value, uncertain);
    }
    target->opaque |=
        !is_certain(name) || is_one_of(name, "LINKER_LANGUAGE CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION "
                                             "CUDA_FATBIN_COMPILATION CUDA_OPTIX_COMPILATION");
    target->excluded |= text_equals(name, "EXCLUDE_FROM_ALL");
}

const char *cmake_source_key(Arena *arena, const char *folder, const char *path) {
    return text_format(arena, "%s;%s", folder, path);
}

/* The language is kept as "CUDA", "CXX" or unknown; a file with flags of its own is unknown. */
static void set_source_property(Cmake *cmake, const char *source, const char *name, const char *value) {
    bool language = is_one_of(name, "LANGUAGE CUDA_SOURCE_PROPERTY_FORMAT");
    if (!language && is_certain(name) &&
        !is_one_of(name,
                   "COMPILE_FLAGS COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES HEADER_FILE_ONLY"))
        return;
    TextList sources = text_split(cmake->arena, source, ";");
    VEC_EACH (const Text, each, sources) {
        const char *path = project_resolve(cmake->project, cmake->folder, *each);
        if (!path) {
            cmake->any_language_unknown |= language;
            continue;
        }
        path = cmake_source_key(cmake->arena, cmake->folder, path);
        bool sure = language && !cmake->undecided_conditions && is_certain(*each) &&
                    !map_get(&cmake->languages, path);
        map_set(&cmake->languages, path, !sure ? UNKNOWN : text_equals(value, "OBJ") ? "CUDA" : value);
    }
}

static void set_properties(Cmake *cmake, const char *command, TextList arguments) {
    bool single = text_equals(command, "set_property");
    bool of_sources = single ? text_equals(arguments.items[0], "SOURCE") : text_contains(command, "source");
    cmake->any_language_unknown |=
        of_sources && (text_list_has(arguments, "DIRECTORY") || text_list_has(arguments, "TARGET_DIRECTORY"));
    size_t end = 0;
    while (end < arguments.len && !is_one_of(arguments.items[end], "PROPERTY PROPERTIES")) end++;
    for (size_t i = end + 1; i < arguments.len; i += single ? arguments.len : 2) {
        const char *name = arguments.items[i];
        const char *value = single                  ? cmake_list(cmake->arena, arguments, i + 1)
                            : i + 1 < arguments.len ? arguments.items[i + 1]
                                                    : "";
        for (size_t subject = single; subject < end && project_spend(cmake->project, 4 * strlen(value) + 256);
             subject++) {
            CmakeTarget *target = target_named(cmake, arguments.items[subject]);
            if (of_sources) set_source_property(cmake, arguments.items[subject], name, value);
            else if (target) set_target_property(cmake, target, name, value);
            else if (!is_known(arguments.items[subject]))
                cmake_forget_arguments(cmake, (TextList){arguments.items + subject, 1, 0});
        }
    }
}

bool cmake_target_command(Cmake *cmake, const char *name, TextList arguments) {
    Arena *arena = cmake->arena;
    if (is_one_of(name, "add_executable add_library cuda_add_executable cuda_add_library")) {
        add_target(cmake, name, arguments);
        return true;
    }
    if (is_one_of(name, "set_property set_target_properties set_source_files_properties")) {
        set_properties(cmake, name, arguments);
        return true;
    }
    for (Property what = 0; what < PROPERTY_COUNT; what++) {
        CmakeTarget *target =
            is_one_of(name, SAYINGS[what].for_target) ? target_named(cmake, arguments.items[0]) : NULL;
        if (target) {
            say(cmake, target, what,
                text_starts_with(name, "cuda_") ? UNKNOWN : cmake_list(arena, arguments, 1),
                cmake->undecided_conditions > target->undecided_conditions);
            if (what == PROPERTY_LIBRARIES) target->link_place = cmake->place;
            return true;
        }
        if (!is_one_of(name, SAYINGS[what].for_folder)) continue;
        const char *list = cmake_list(arena, arguments, 0);
        bool uncertain = cmake->undecided_conditions > cmake->folder_scope->undecided_conditions;
        say(cmake, NULL, what, list, uncertain);
        /* These two reach the folder's earlier targets as well. */
        for (size_t i = 0; (what == PROPERTY_INCLUDES || text_ends_with(name, "definitions")) &&
                           i < cmake->targets.len && project_spend(cmake->project, 0);
             i++)
            if (cmake->targets.items[i]->scope == cmake->folder_scope)
                say(cmake, cmake->targets.items[i], what, list, uncertain);
        return true;
    }
    return false;
}

void cmake_forget_arguments(Cmake *cmake, TextList arguments) {
    VEC_EACH (const Text, argument, arguments) {
        CmakeTarget *target = target_named(cmake, *argument);
        if (target) target->opaque = true;
        if (cmake_get(cmake->scope, *argument)) cmake_define(cmake, *argument, UNKNOWN);
        if (is_known(*argument) && is_source_name(cmake->arena, *argument))
            set_source_property(cmake, *argument, UNKNOWN, "");
    }
}

void cmake_forget_settings(Cmake *cmake) {
    static const char *const NAMES[] = {"CMAKE_CUDA_FLAGS", "CUDA_NVCC_FLAGS", "CMAKE_CUDA_ARCHITECTURES"};
    cmake->cuda_enabled = truth_or(cmake->cuda_enabled, TRUTH_UNKNOWN);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *value = text_or(cmake_get(cmake->scope, NAMES[i]), "");
        if (is_known(value) && project_spend(cmake->project, strlen(value)))
            cmake_define(cmake, NAMES[i], text_format(cmake->arena, "%s;" UNKNOWN, value));
    }
}

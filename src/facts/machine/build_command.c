#include "facts/machine/build_command.h"

#include "base/path.h"
#include "base/pattern.h"
#include "formats/cmake_cache.h"
#include "formats/cmake_presets.h"

enum { MAX_PRESET_FILES = 32 };

/* The values of an option, as "-C x", "-Cx", "--directory x" or "--directory=x". What follows "--" is for
 * another program. */
static TextList values_of(Arena *arena, TextList argv, const char *names) {
    TextList values = {0};
    for (size_t i = 1; i < argv.len && !text_equals(argv.items[i], "--"); i++) {
        const char *value = pattern_capture(
            arena, text_format(arena, "(?s)\\A(?:%s)(?|=(.*)|(?<=\\A-.)(.*)|())\\z", names), argv.items[i]);
        if (value && !*value && i + 1 < argv.len && *argv.items[i + 1] != '-') value = argv.items[++i];
        if (value) VEC_PUSH(arena, values, value);
    }
    return values;
}

static const char *last_value_of(Arena *arena, TextList argv, const char *names) {
    TextList values = values_of(arena, argv, names);
    return values.len ? values.items[values.len - 1] : NULL;
}

static bool has_argument(TextList argv, const char *pattern) {
    VEC_EACH (const Text, argument, argv)
        if (pattern_matches(pattern, *argument)) return true;
    return false;
}

static const char *resolved_from(Arena *arena, const char *folder, const char *path) {
    return path_clean(arena, path_from(arena, folder, path));
}

static CmakePreset read_preset(const Machine *machine, const char *source, const char *section,
                               const char *name) {
    Arena *arena = machine->arena;
    TextList files = {0};
    json_t *documents = json_array();
    VEC_PUSH(arena, files, path_join(arena, source, "CMakeUserPresets.json"));
    VEC_PUSH(arena, files, path_join(arena, source, "CMakePresets.json"));
    for (size_t i = 0; i < files.len && i < MAX_PRESET_FILES; i++) {
        json_t *document = json_parse(slice_of(text_or(machine_text(machine, files.items[i]), "")), NULL);
        const json_t *included = json_object_get(document, "include");
        for (size_t j = 0; j < json_array_size(included) && j < MAX_PRESET_FILES; j++)
            text_list_add_new(arena, &files,
                              resolved_from(arena, path_parent(arena, files.items[i]),
                                            text_or(json_string_value(json_array_get(included, j)), ".")));
        json_array_append_new(documents, document);
    }
    CmakePreset preset = cmake_preset_find(arena, documents, section, name, source, &machine->env);
    json_decref(documents);
    if (preset.build_folder) preset.build_folder = resolved_from(arena, source, preset.build_folder);
    return preset;
}

/* With no -B, cmake configures the build folder that it is given, or else the working folder. */
static const char *folder_to_configure(const Machine *machine, TextList argv) {
    const char *folder = ".";
    for (size_t i = 1; i < argv.len; i++)
        if (machine_has_in(machine, machine_absolute(machine, argv.items[i]), CMAKE_CACHE_FILE))
            folder = argv.items[i];
    return folder;
}

static BuildCommand read_cmake(const Machine *machine, TextList argv) {
    Arena *arena = machine->arena;
    const char *built = last_value_of(arena, argv, "--build"), *name = last_value_of(arena, argv, "--preset");
    const char *source = machine_absolute(machine, text_or(last_value_of(arena, argv, "-S"), "."));
    const char *section = built                               ? "buildPresets"
                          : text_list_has(argv, "--workflow") ? "workflowPresets"
                                                              : "configurePresets";
    if (argv.len < 2 || has_argument(argv, "\\A(?:-[EPN]|--(?:version|help.*|install|list-presets.*))\\z"))
        return (BuildCommand){0};
    CmakePreset preset = name ? read_preset(machine, source, section, name) : (CmakePreset){0};
    const char *folder =
        text_or(built, text_or(last_value_of(arena, argv, "-B"),
                               name ? preset.build_folder : folder_to_configure(machine, argv)));
    BuildCommand command = {.folder = folder ? machine_absolute(machine, folder) : NULL};
    if (!folder ||
        has_argument(argv, "\\A(?:-[DU])?(?:CMAKE_CUDA_COMPILER|CUDA_TOOLKIT_ROOT_DIR)(?:[:=]|\\z)"))
        return command;
    if (!built && preset.nvcc)
        command.configured = (ConfiguredToolkit){text_format(arena, "the preset '%s'", name), preset.nvcc,
                                                 .by = CONFIGURED_BY_PRESET};
    else if (!text_list_has(argv, "--fresh"))
        command.configured = configured_in_cache(machine, command.folder);
    return command;
}

static BuildCommand read_make_or_ninja(const Machine *machine, TextList argv, bool is_make) {
    Arena *arena = machine->arena;
    const char *folder = machine_absolute(machine, ".");
    TextList moves = values_of(arena, argv, "-C|--directory");
    VEC_EACH (const Text, move, moves) folder = resolved_from(arena, folder, *move);
    /* CMake writes a Makefile into each folder of its build. */
    while (machine_has_in(machine, folder, "cmake_install.cmake") &&
           !machine_has_in(machine, folder, CMAKE_CACHE_FILE) &&
           !text_equals(folder, path_parent(arena, folder)))
        folder = path_parent(arena, folder);
    BuildCommand command = {folder, configured_in_cache(machine, folder)};
    ConfiguredToolkits others = configured_toolkits(machine, folder);
    VEC_EACH (const ConfiguredToolkit, other, others)
        if (!command.configured.path && is_make && other->by == CONFIGURED_FOR_MAKE &&
            !has_argument(argv, "\\ANVCC:?="))
            command.configured =
                (ConfiguredToolkit){path_join(arena, folder, other->file), other->path, .by = other->by};
    return command;
}

BuildCommand build_command_read(const Machine *machine, TextList argv) {
    const char *name = path_name(argv.items[0]);
    bool is_make = pattern_matches("(?i)\\A(?:g|n|mingw32-)?make(?:\\.exe)?\\z", name);
    if (pattern_matches("(?i)\\Acmake3?(?:\\.exe)?\\z", name)) return read_cmake(machine, argv);
    if (is_make || pattern_matches("(?i)\\Aninja(?:-build|\\.exe)?\\z", name))
        return read_make_or_ninja(machine, argv, is_make);
    return (BuildCommand){0};
}

#include "formats/cmake_presets.h"

#include "base/path.h"
#include "base/pattern.h"

static const json_t *preset_named(const json_t *documents, const char *section, const char *name) {
    for (size_t i = 0; i < json_array_size(documents); i++) {
        const json_t *presets = json_object_get(json_array_get(documents, i), section);
        for (size_t j = 0; j < json_array_size(presets); j++)
            if (text_equals(json_string_value(json_object_get(json_array_get(presets, j), "name")), name))
                return json_array_get(presets, j);
    }
    return NULL;
}

/* The preset and those that it inherits from, the strongest first. */
typedef struct {
    const json_t *presets[PRESETS_MAX_INHERITANCE];
    size_t count;
} PresetChain;

static void add_lineage(const json_t *documents, const char *section, const char *name, PresetChain *chain) {
    const json_t *preset = preset_named(documents, section, name),
                 *parents = json_object_get(preset, "inherits");
    if (!preset || chain->count == PRESETS_MAX_INHERITANCE) return;
    chain->presets[chain->count++] = preset;
    if (json_is_string(parents)) add_lineage(documents, section, json_string_value(parents), chain);
    for (size_t i = 0; i < json_array_size(parents); i++)
        add_lineage(documents, section, json_string_value(json_array_get(parents, i)), chain);
}

/* `group` is the object that holds the field, or NULL for the preset itself. */
static const char *inherited(const PresetChain *chain, const char *group, const char *field) {
    for (size_t i = 0; i < chain->count; i++) {
        const json_t *preset = chain->presets[i];
        const json_t *value = json_object_get(group ? json_object_get(preset, group) : preset, field);
        if (value) return json_string_value(json_is_object(value) ? json_object_get(value, "value") : value);
    }
    return NULL;
}

static const char *expanded(Arena *arena, const char *text, const PresetChain *chain,
                            const char *source_folder, const Environment *env) {
    const char *const macros[][2] = {{"${sourceDir}", source_folder},
                                     {"${sourceParentDir}", path_parent(arena, source_folder)},
                                     {"${sourceDirName}", path_name(source_folder)},
                                     {"${presetName}", inherited(chain, NULL, "name")},
                                     {"${generator}", inherited(chain, NULL, "generator")},
                                     {"${hostSystemName}", env->windows ? "Windows" : "Linux"}};
    TextList used = pattern_capture_all(arena, "\\$\\w*\\{[^}]*\\}", text);
    if (!text || used.len > PRESETS_MAX_MACROS) return NULL;
    VEC_EACH (const Text, macro, used) {
        const char *variable = pattern_capture(arena, "\\A\\$p?env\\{(.+)\\}", *macro), *value = NULL;
        if (variable)
            value = text_or(inherited(chain, "environment", variable),
                            text_or(environment_get(env, variable), ""));
        for (size_t i = 0; i < COUNT_OF(macros); i++)
            if (text_equals(*macro, macros[i][0])) value = macros[i][1];
        if (!value || text_contains(value, "{")) return NULL;
        text = text_replace(arena, text, *macro, value);
    }
    return text_copy(arena, text);
}

CmakePreset cmake_preset_find(Arena *arena, const json_t *documents, const char *section, const char *name,
                              const char *source_folder, const Environment *env) {
    PresetChain asked = {0}, chain = {0};
    add_lineage(documents, section, name, &asked);
    /* A workflow's first step is the one that configures. */
    const json_t *step = json_array_get(json_object_get(asked.presets[0], "steps"), 0);
    if (!text_equals(section, "configurePresets"))
        name = text_or(inherited(&asked, NULL, "configurePreset"),
                       json_string_value(json_object_get(step, "name")));
    add_lineage(documents, "configurePresets", name, &chain);
    return (CmakePreset){expanded(arena, inherited(&chain, NULL, "binaryDir"), &chain, source_folder, env),
                         expanded(arena, inherited(&chain, "cacheVariables", "CMAKE_CUDA_COMPILER"), &chain,
                                  source_folder, env)};
}

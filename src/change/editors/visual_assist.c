/* Visual Assist parses only the extensions that its registry key lists. */
#include "change/editors/parts.h"

#include "base/pattern.h"
#include "change/plan.h"
#include "platform/registry.h"

TextList visual_assist_keys(const Workspace *space) {
    TextList keys = {0}, names = registry_subkeys(space->arena, REGISTRY_USER, VISUAL_ASSIST_KEY);
    VEC_EACH (const Text, name, names)
        if (pattern_matches("(?i)^VANet\\d+", *name))
            text_list_format(space->arena, &keys, VISUAL_ASSIST_KEY "\\%s", *name);
    return keys;
}

static void plan_extension(Workspace *space, const char *key, const char *name, const char *extension) {
    Arena *arena = space->arena;
    RegistryValue list = registry_value(arena, REGISTRY_USER, key, name);
    /* A new value would replace its built-in list, .cpp and all. */
    if (!list.text)
        workspace_leave(space,
                        "Visual Assist has not yet saved its settings in HKCU\\%s. Start and close "
                        "Visual Studio once, and run 'cudaenv ide' again.",
                        key);
    else if (!text_list_has(text_split(arena, text_lower(arena, list.text), "; "), extension))
        plan_registry(arena, space->plan, text_format(arena, "HKCU\\%s", key), name, list.text,
                      text_format(arena, "%s%s%s;", list.text,
                                  !*list.text || text_ends_with(list.text, ";") ? "" : ";", extension),
                      list.type == REGISTRY_EXPANDABLE ? VALUE_EXPANDABLE : VALUE_TEXT);
}

void plan_visual_assist(Workspace *space) {
    TextList keys = visual_assist_keys(space);
    size_t before = space->plan->actions.len;
    if (!keys.len)
        workspace_leave(
            space,
            "Visual Assist was not found. If it is installed, start and close Visual Studio once, and run "
            "'cudaenv ide' again.");
    VEC_EACH (const Text, key, keys) {
        plan_extension(space, *key, "ExtSource", ".cu");
        plan_extension(space, *key, "ExtHeader", ".cuh");
    }
    if (space->plan->actions.len > before)
        workspace_note(space,
                       "Visual Assist saves its own lists as Visual Studio closes. If that is open now, "
                       "close it and run 'cudaenv ide' again.");
}

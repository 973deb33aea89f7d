/* CMake's presets, which CLion, Visual Studio and VS Code read too. They hold this machine's paths, so they
 * go in the file that CMake keeps for that. */
#include "change/editors/parts.h"

#include "base/pattern.h"
#include "formats/jsonc.h"

#include <stdlib.h>

/* The first in which a preset needs no generator. It came with CMake 3.21. */
enum { PRESETS_VERSION = 3 };

static const char *with_version_raised(Arena *arena, const char *text) {
    JsoncValue root;
    const JsoncValue *version = jsonc_scan(arena, text, &root, NULL) ? jsonc_member(&root, "version") : NULL;
    if (!version || strtol(text + version->start, NULL, 10) >= PRESETS_VERSION) return text;
    return text_format(arena, "%.*s%d%s", (int)version->start, text, PRESETS_VERSION, text + version->end);
}

/* CMake reads no preset at all when two have one name. */
static bool check_names_are_free(const Workspace *space, Error *why) {
    const char *shared = machine_text(&space->machine, project_path(space, "CMakePresets.json"));
    const char *name = pattern_capture(space->arena, "\"name\"\\s*:\\s*\"(cudaenv(?:-debug)?)\"", shared);
    return !name || error_set(why, ERR_EXISTS,
                              "CMakePresets.json has a preset named %s too, which CMake would refuse", name);
}

void plan_presets(Workspace *space) {
    FileState file = project_output(space, "CMakeUserPresets.json");
    Error why;
    project_set_studio_values(space);
    const char *msbuild = workspace_get(space, "generator");
    workspace_set(space, "preset_generator", text_or(msbuild, "Ninja"));
    workspace_set(space, "preset_toolset", msbuild ? workspace_get(space, "toolset") : "host=x64");
    workspace_set(space, "strategy", msbuild ? "set" : "external");
    const char *text = merge_template(space, file.text, "editors/cmake/presets.json", &why);
    if (text && space->machine.env.windows)
        text = merge_template(space, text, "editors/cmake/windows.json", &why);
    /* Visual Studio's generators take both compilers from the toolset. */
    if (text && !msbuild) text = merge_template(space, text, "editors/cmake/compilers.json", &why);
    if (!check_names_are_free(space, &why)) text = NULL;
    put_edit(space, &file, text ? with_version_raised(space->arena, text) : NULL, &why);
    architectures_note(space);
    project_note_stale_build(space);
    if (space->machine.env.windows && !msbuild)
        workspace_note(space, "CMake's presets use Ninja, so run them in a developer prompt for x64.");
}

#include "change/editors/workspace.h"

#include "base/path.h"
#include "change/journal/project_file.h"

void workspace_set(Workspace *space, const char *name, const char *value) {
    space->values = environment_with(space->arena, &space->values, name, value);
}

const char *workspace_get(const Workspace *space, const char *name) {
    return environment_get(&space->values, name);
}

void workspace_set_path(Workspace *space, const char *name, const char *path) {
    workspace_set(space, name,
                  path && space->machine.env.windows ? text_replace(space->arena, path, "\\", "/") : path);
}

void workspace_note(Workspace *space, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_list_add_new(space->arena, &space->notes, text_vformat(space->arena, format, args));
    va_end(args);
}

const char *project_path(const Workspace *space, const char *name) {
    return path_join(space->arena, space->folder, name);
}

FileState project_output(const Workspace *space, const char *name) {
    return project_file_read(space->arena, space->folder, project_path(space, name));
}

bool project_has(const Workspace *space, const char *name) {
    return space->folder && machine_has(&space->machine, project_path(space, name));
}

#include "change/editors/workspace.h"

#include "base/path.h"
#include "change/editors/template.h"
#include "change/journal/project_file.h"
#include "change/journal/user_file.h"
#include "change/plan.h"
#include "formats/jsonc_merge.h"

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

void architectures_note(Workspace *space) {
    if (space->architecture_note) workspace_note(space, "%s", space->architecture_note);
}

void workspace_leave(Workspace *space, const char *format, ...) {
    va_list args;
    va_start(args, format);
    plan_leave(space->arena, space->plan, false, text_vformat(space->arena, format, args), NULL);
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

static void leave_alone(Workspace *space, const char *path, const char *reason) {
    workspace_leave(space, "%s was left alone: %s. Fix that, and run 'cudaenv ide' again.", path, reason);
}

static void put_whole(Workspace *space, FileState file, const char *template) {
    const char *text = template_text(space->arena, template, &space->values);
    if (!plan_file(space->arena, space->plan, &file, text, true, NULL))
        leave_alone(space, file.path, file.problem);
}

void put_template(Workspace *space, const char *path, const char *template) {
    put_whole(space, user_file_read(space->arena, path), template);
}

void put_project_template(Workspace *space, const char *name, const char *template) {
    put_whole(space, project_output(space, name), template);
}

void put_edit(Workspace *space, const FileState *file, const char *text, const Error *why) {
    if (!text) leave_alone(space, file->path, why->cause);
    else if (!plan_file(space->arena, space->plan, file, text, !file->text, NULL))
        leave_alone(space, file->path, file->problem);
}

const char *merge_template(const Workspace *space, const char *text, const char *template, Error *err) {
    json_t *whole = template_json(space->arena, template, &space->values, false);
    json_t *values = template_json(space->arena, template, &space->values, true);
    text = jsonc_merge(space->arena, text, whole, MERGE_MISSING, err);
    if (text) text = jsonc_merge(space->arena, text, values, MERGE_OVER, err);
    json_decref(whole);
    json_decref(values);
    return text;
}

#include "change/editors/workspace.h"

#include "change/editors/template.h"
#include "change/journal/user_file.h"
#include "change/plan.h"
#include "formats/jsonc_merge.h"

static void leave_alone(Workspace *space, const char *path, const char *reason) {
    plan_leave(space->arena, space->plan, false,
               text_format(space->arena, "%s was left alone: %s. Fix that, and run 'cudaenv ide' again.",
                           path, reason),
               NULL);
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

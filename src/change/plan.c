#include "change/plan.h"

#include "model/finding.h"

bool plan_file(Arena *arena, Plan *plan, const FileState *file, const char *text, bool generated,
               Error *err) {
    if (text ? text_equals(file->text, text) : !file->text && !file->problem) return true;
    if (file->problem) {
        error_set(err, ERR_FAILED, "%s", file->problem);
        return error_context(err, "cannot change %s", file->path);
    }
    VEC_PUSH(arena, plan->actions,
             ((Action){ACTION_FILE, file->path, file->text, text, file->encoding, .generated = generated}));
    return true;
}

void plan_copy(Arena *arena, Plan *plan, const char *source, const char *target, bool target_exists) {
    VEC_PUSH(arena, plan->actions,
             ((Action){ACTION_COPY, target, target_exists ? "" : NULL, "", .source = source}));
}

void plan_registry(Arena *arena, Plan *plan, const char *key, const char *name, const char *before,
                   const char *after, ValueType type) {
    if (before == after || text_equals(before, after)) return;
    VEC_PUSH(arena, plan->actions,
             ((Action){ACTION_REGISTRY, name, before, after, .key = key, .type = type}));
}

void plan_leave(Arena *arena, Plan *plan, bool needs_admin, const char *sentence, const char *commands) {
    Buffer text = {.arena = arena};
    TextList lines = text_split(arena, commands, "\n");
    buffer_format(&text, "%s%s", needs_admin ? "Needs an administrator: " : "", sentence);
    VEC_EACH (const Text, line, lines) buffer_format(&text, "\n" FIX_COMMAND_INDENT "%s", *line);
    text_list_add_new(arena, &plan->left_to_user, buffer_text(&text));
    plan->needs_admin = plan->needs_admin || needs_admin;
}

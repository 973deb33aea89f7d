#include "cli/options.h"

#include "base/path.h"
#include "facts/home/own.h"
#include "report/plan.h"
#include "workflows/undo.h"

static const Option OPTIONS[] = {
    {"list", NULL, "show the changes that can be undone, newest first"},
    OPTION_SYSTEM,
    {"mirror", "URL|DIR", "for a toolkit that comes back: take NVIDIA's archives from here"},
    {"channel", "URL|DIR", "likewise, the conda channel"},
    {0},
};

static const char *nothing_to_undo(const Invocation *call) {
    const char *journal = path_join(call->arena, system_home(call->arena, &call->env), "journal");
    return option_value(call, "system") || fs_info(journal).kind == FILE_ABSENT
               ? "There is nothing to undo.\n"
               : "There is nothing of yours to undo. For the changes to all users, add --system.\n";
}

static Plan plan_of(Arena *arena, const Entry *entry) {
    Plan plan = {0};
    VEC_EACH (const Step, step, entry->steps)
        if (!step->undone && (step->before.exists || step->after.exists))
            VEC_PUSH(arena, plan.actions,
                     ((Action){step->target.kind, step->target.name, step->before.exists ? "" : NULL,
                               step->after.exists ? "" : NULL, .key = step->target.key}));
    return plan;
}

static int print_list(const Invocation *call, EntryList entries) {
    Arena *arena = call->arena;
    Page page = page_new(arena, output_style(call));
    json_t *changes = json_array();
    VEC_EACH (const Entry, entry, entries) {
        if (entry->damage) {
            print_notice("%s", entry->damage);
            continue;
        }
        Plan plan = plan_of(arena, entry);
        json_t *steps = report_plan_json(arena, &plan, true);
        json_array_append_new(changes,
                              json_pack("{s:o, s:o, s:O}", "command", json_from_text(arena, entry->command),
                                        "time", json_from_text(arena, entry->time), "actions",
                                        json_object_get(steps, "actions")));
        json_decref(steps);
        page_write(&page, INK_BOLD, "%s  cudaenv %s", entry->time, entry->command);
        page_end_line(&page);
        TextList lines = text_split(arena, report_plan(arena, page.style, &plan, true), "\n");
        VEC_EACH (const Text, line, lines) buffer_format(&page.text, "  %s\n", *line);
    }
    if (call->json)
        return print_json(call, json_pack("{s:i, s:o}", "schema", 1, "changes", changes), STATUS_OK);
    json_decref(changes);
    return print_text(entries.len ? buffer_text(&page.text) : nothing_to_undo(call), STATUS_OK);
}

static const char *conclusion(Arena *arena, const UndoResult *result, bool dry_run) {
    const Plan *plan = &result->plan;
    return text_format(
        arena,
        !plan->actions.len && !plan->left_to_user.len ? "Nothing of 'cudaenv %s' is left to take back.\n"
        : dry_run                                     ? "That would undo 'cudaenv %s'.\n"
        : plan->left_to_user.len                      ? "The rest of 'cudaenv %s' is undone.\n"
                                 : "Undid 'cudaenv %s'. Terminals that are open keep their variables.\n",
        text_printable(arena, text_or(result->entry->command, "")));
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Context context = context_of(call);
    InstallOptions sources;
    EntryList entries = {0};
    UndoResult result;
    Error err;
    if (!read_install_options(call, &sources, &err)) return print_error(arena, &err);
    if (option_value(call, "list"))
        return list_changes(&context, &entries, &err) ? print_list(call, entries) : print_error(arena, &err);
    bool ok = undo_last(&context, &sources, &result, &err);
    int status = !ok                                                ? print_error(arena, &err)
                 : result.plan.left_to_user.len && !context.dry_run ? STATUS_FAILED
                                                                    : STATUS_OK;
    if (!result.entry)
        return ok ? print_plan(call, &result.plan,
                               result.was_interrupted ? "The interrupted change is undone.\n"
                                                      : nothing_to_undo(call),
                               status)
                  : status;
    if (result.has_earlier)
        print_progress(
            "While that cannot be undone, the next 'cudaenv undo' takes back the change before it.\n");
    if (!call->json)
        return print_text(text_format(arena, "%s%s",
                                      report_plan(arena, output_style(call), &result.plan, !context.dry_run),
                                      ok ? conclusion(arena, &result, context.dry_run) : ""),
                          status);
    json_t *document = report_plan_json(arena, &result.plan, !context.dry_run);
    json_object_set_new(document, "command", json_from_text(arena, result.entry->command));
    return print_json(call, document, status);
}

const Command undo_command = {
    .name = "undo",
    .summary = "Take back the last change that cudaenv made",
    .details = "Run it again for the change before that. A file that you have edited since is never\n"
               "overwritten: only cudaenv's own lines are taken out, or else both versions are kept.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

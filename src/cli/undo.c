#include "cli/installing.h"
#include "cli/switching.h"

#include "base/path.h"
#include "change/journal/project_work.h"
#include "change/journal/undo.h"
#include "facts/home/own.h"
#include "platform/fs.h"
#include "report/plan.h"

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

/* Whether the project of an entry may be taken apart. Otherwise it has said why not. */
static int agree_to_remove_project(const Invocation *call, Entry *entry) {
    Arena *arena = call->arena;
    const char *work = option_value(call, "yes") ? NULL : project_work(arena, entry);
    if (!work) return STATUS_OK;
    print_progress(text_format(
        arena, "The project of 'cudaenv %s' has been worked on since (%s).\n%s\n",
        text_printable(arena, entry->command), text_printable(arena, work),
        entry->stuck
            ? "It stays whole, unless you add --yes."
            : "Undoing that removes each of its files that you have not edited, build files included."));
    if (entry->stuck) return STATUS_FAILED;
    return option_value(call, "dry-run") ? STATUS_OK : ask_to_go_ahead(call);
}

static int take_back(const Invocation *call, const Installer *installer, Entry *entry, Plan *shown) {
    Error err;
    if (entry->damage) {
        print_notice("%s", entry->damage);
        return STATUS_FAILED;
    }
    int answer = agree_to_remove_project(call, entry);
    if (answer != STATUS_OK || undo_entry(installer, entry, option_value(call, "dry-run"), shown, &err))
        return answer;
    print_error(call->arena, &err);
    return STATUS_FAILED;
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Installer installer;
    InstallRequest unused;
    Change change;
    EntryList entries = {0};
    Plan shown = {0};
    Error err;
    bool listing = option_value(call, "list"), dry_run = option_value(call, "dry-run");
    if (!installing_prepare(call, &installer, &unused, &err)) return print_error(arena, &err);
    const char *home = installer.settings.home;
    if (!listing && !change_begin(call, "undo", home, &change, &err)) return print_error(arena, &err);
    /* What was interrupted is the last change, and the user has not asked to lose the one before it too. */
    if (!listing && change.rolled_back)
        return carry_out(call, &change, shown, 0, "The interrupted change is undone.\n");
    if (!undo_list(arena, home, !listing, &entries, &err)) return print_error(arena, &err);
    if (listing) return print_list(call, entries);
    if (!entries.len) return carry_out(call, &change, shown, 0, nothing_to_undo(call));

    /* A stuck change is tried again, and passed by while it still fails. */
    Entry *entry = entries.items;
    int status = take_back(call, &installer, entry, &shown);
    while (status != STATUS_OK && entry->stuck && entry + 1 < entries.items + entries.len) {
        print_progress("That change stays, so this is the one before it.\n");
        status = take_back(call, &installer, ++entry, &shown);
    }
    bool ok = status == STATUS_OK;
    if (!ok && !dry_run && !entry->stuck) {
        journal_mark_stuck(arena, entry);
        if (journal_numbers(arena, home).len > entries.len)
            print_progress(
                "While that cannot be undone, the next 'cudaenv undo' takes back the change before it.\n");
    }
    if (ok && shown.left_to_user.len && !dry_run) status = STATUS_FAILED;
    const char *command = text_printable(arena, text_or(entry->command, ""));
    if (call->json) {
        json_t *document = report_plan_json(arena, &shown, !dry_run);
        json_object_set_new(document, "command", json_from_text(arena, entry->command));
        status = print_json(call, document, status);
    } else {
        const char *ending =
            !ok ? ""
                : text_format(arena,
                              !shown.actions.len && !shown.left_to_user.len
                                  ? "Nothing of 'cudaenv %s' is left to take back.\n"
                              : dry_run ? "That would undo 'cudaenv %s'.\n"
                              : shown.left_to_user.len
                                  ? "The rest of 'cudaenv %s' is undone.\n"
                                  : "Undid 'cudaenv %s'. Terminals that are open keep their variables.\n",
                              command);
        status = print_text(
            text_format(arena, "%s%s", report_plan(arena, output_style(call), &shown, !dry_run), ending),
            status);
    }
    return status;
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

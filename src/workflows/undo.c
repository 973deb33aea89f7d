#include "workflows/undo.h"

#include "change/journal/project_work.h"

static bool agree_to_remove_project(const Context *context, Entry *entry, Error *err) {
    const char *work = context->yes ? NULL : project_work(context->arena, entry);
    if (!work) return true;
    context->console.notice("the project of 'cudaenv %s' has been worked on since (%s)", entry->command,
                            work);
    if (entry->stuck) return error_set(err, ERR_FAILED, "it stays whole, unless you add --yes");
    context->console.notice(
        "undoing that removes each of its files that you have not edited, build files included");
    return context->dry_run || context_confirm(context, err);
}

static bool take_back(const Context *context, const Installer *installer, Entry *entry, Plan *shown,
                      Error *err) {
    if (entry->damage) return error_set(err, ERR_FAILED, "%s", entry->damage);
    if (!agree_to_remove_project(context, entry, err)) return false;
    PackageRunner packages = {context->arena, &context->manifests->frameworks, &context->env};
    if (undo_entry(installer, &packages, entry, context->dry_run, shown, err)) return true;
    err->kind = ERR_FAILED;
    return false;
}

bool undo_last(const Context *context, const InstallOptions *sources, UndoResult *result, Error *err) {
    Arena *arena = context->arena;
    Installer installer;
    Change change;
    EntryList entries = {0};
    *result = (UndoResult){0};
    if (!installer_for(context, sources, &installer, NULL, err)) return false;
    const char *home = installer.settings.home;
    if (!change_prepare(context, "undo", (TextList){0}, home, &change, err)) return false;
    /* What was interrupted is the last change, and the user has not asked to lose the one before it too. */
    result->was_interrupted = change.rolled_back;
    if (change.rolled_back) return true;
    if (!undo_list(arena, home, true, &entries, err)) return false;
    VEC_EACH (Entry, entry, entries) {
        result->entry = entry;
        if (take_back(context, &installer, entry, &result->plan, err)) return true;
        /* A stuck change is tried again, and passed by while it still fails. */
        if (entry->stuck && entry + 1 < entries.items + entries.len) {
            context_warn(context, err);
            context->console.notice("that change stays, so this is the one before it");
            continue;
        }
        if (context->dry_run || entry->stuck) return false;
        journal_mark_stuck(arena, entry);
        result->has_earlier = journal_numbers(arena, home).len > entries.len;
        return false;
    }
    return true;
}

bool list_changes(const Context *context, EntryList *entries, Error *err) {
    Settings settings;
    return context_settings(context, &settings, err) &&
           undo_list(context->arena, settings.home, false, entries, err);
}

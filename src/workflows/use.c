#include "workflows/use.h"

#include "base/path.h"
#include "change/journal/user_file.h"
#include "change/line_edit.h"
#include "change/shells/switch.h"
#include "facts/home/own.h"
#include "platform/system.h"
#include "workflows/default_toolkit.h"
#include "workflows/toolkit_warnings.h"

static bool pin_leads_back(const ToolkitLookup *lookup, Version version, const Choice *choice, Error *err) {
    Choice found;
    if (!lookup_toolkit(lookup, version.text, &found, err)) {
        error_set(err, ERR_FAILED, "a pin holds only the version %s, and cudaenv does not find %s by itself",
                  version.text, choice->path);
        return error_remedy(
            err, "make it your default by leaving out --local, or run 'cudaenv install %s' and pin that",
            version.text);
    }
    if (path_equals(lookup->arena, found.path, choice->path)) return true;
    error_set(err, ERR_FAILED, "a pin holds only the version %s, which means %s here and not %s",
              version.text, found.path, choice->path);
    return error_remedy(
        err, "make it your default by leaving out --local, or pin the other with 'cudaenv use --local %s'",
        version.text);
}

static bool plan_pin(const ToolkitLookup *lookup, const char *wanted, const Choice *choice, Plan *plan,
                     Error *err) {
    Arena *arena = lookup->arena;
    /* A pin travels to other machines, so it holds a version even when a path was given. */
    Version typed = version_parse(wanted),
            version = version_known(typed) ? version_prefix(typed, 3) : choice->name;
    const char *folder = system_working_folder(arena);
    if (!folder) return error_set(err, ERR_FAILED, "the working folder is gone");
    if (!version_known(version))
        return error_set(err, ERR_FAILED, "the version of %s is unknown, so it cannot be pinned",
                         choice->path);
    if (!pin_leads_back(lookup, version, choice, err)) return false;
    FileState pin = user_file_read(arena, path_join(arena, folder, PIN_FILE));
    return plan_file(arena, plan, &pin, pin_with_version(arena, pin.text, version), false, err);
}

bool use_toolkit(const Context *context, const char *wanted, bool local, UseResult *result, Error *err) {
    ToolkitLookup lookup;
    Change change;
    *result = (UseResult){0};
    Choice *choice = &result->choice;
    if (!context_lookup(context, &lookup, err)) return false;
    lookup.takes_over = true;
    if (!change_prepare(context, local ? "use --local" : "use", text_list_of(&wanted), lookup.settings->home,
                        &change, err) ||
        !lookup_toolkit(&lookup, wanted, choice, err) ||
        !(local ? plan_pin(&lookup, wanted, choice, &result->plan, err)
                : plan_default(context, &lookup, choice, &result->plan, err)))
        return false;
    result->planned = true;
    result->pin = local ? NULL : lookup_find_pin(&lookup);
    warn_of_caution(context, choice);
    warn_if_incompatible(context, choice);
    if (!result->pin) warn_of_other_toolkits(context, choice);
    TextList missing = lookup_missing_parts(&lookup, choice);
    if (missing.len)
        context->console.notice(
            "%s lacks %s%s; 'cudaenv doctor --toolkit' with that folder says how to fix it", choice->path,
            missing.items[0], missing.len > 1 ? " and more" : "");
    if (local || context->dry_run) return change_perform(context, &change, &result->plan, err);
    return apply_finish(
        &change, apply_default(context, &lookup, choice, &change, &result->plan, &result->overridden, err),
        err);
}

static bool explain_absence(const ToolkitLookup *lookup, const char *wanted, Error *err) {
    Snapshot snapshot;
    if (!lookup_survey(lookup, wanted, &snapshot, err)) {
        if (version_known(version_parse(wanted))) err->kind = ERR_NOT_FOUND;
        return error_context(err, "%s", "");
    }
    const Toolkit *toolkit = snapshot_active_toolkit(&snapshot);
    if (path_is_within(lookup->arena, toolkit->path, system_home(lookup->arena, &lookup->env)))
        return error_set(err, ERR_PERMISSION, "it was installed for all users") ||
               error_remedy(err, "add --system");
    if (version_known(toolkit->label))
        return error_set(err, ERR_USAGE, "name it by its version, as in 'cudaenv uninstall %s'",
                         toolkit->label.text);
    error_set(err, ERR_FAILED, "cudaenv did not install %s, and leaves it alone", toolkit->path);
    return error_remedy(err, "remove it with whatever put it there");
}

static bool find_own(const ToolkitLookup *lookup, const char *wanted, InstalledToolkit *found, Error *err) {
    Arena *arena = lookup->arena;
    Version version = version_parse(wanted);
    InstalledList installed = installed_list(arena, lookup->settings->home);
    TextList matches = {0};
    VEC_EACH (const InstalledToolkit, toolkit, installed) {
        if (!(version_known(version) ? installed_is_version(&toolkit->receipt, version)
                                     : fs_leads_to(arena, wanted, toolkit->path)))
            continue;
        *found = *toolkit;
        text_list_format(arena, &matches, "%s in %s", toolkit->receipt.label.text, toolkit->path);
    }
    if (matches.len <= 1) return matches.len || explain_absence(lookup, wanted, err);
    error_set(err, ERR_USAGE, "%s could mean %s", wanted, text_join(arena, matches, ", or "));
    return error_remedy(err, "give the full version, or the folder");
}

bool uninstall_toolkit(const Context *context, const char *wanted, UninstallResult *result, Error *err) {
    ToolkitLookup lookup;
    InstalledToolkit toolkit = {0};
    Change change;
    *result = (UninstallResult){0};
    if (!context_lookup(context, &lookup, err) ||
        !change_prepare(context, "uninstall", text_list_of(&wanted), lookup.settings->home, &change, err) ||
        !find_own(&lookup, wanted, &toolkit, err) ||
        !plan_removal(&lookup, toolkit.path, &result->was_default, &result->plan, err))
        return false;
    if (result->was_default && !context->env.windows) {
        ShellSetup shells = shell_setup_for(context, &lookup);
        result->marked_profiles = profiles_marked(context->arena, &shells);
    }
    result->in_this_terminal =
        fs_leads_to(context->arena, switch_current(context->arena, &context->env), toolkit.path);
    result->planned = true;
    return change_perform(context, &change, &result->plan, err);
}

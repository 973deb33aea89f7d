#include "cli/switching.h"

#include "base/path.h"
#include "change/line_edit.h"
#include "change/shells/switch.h"
#include "facts/home/installed.h"
#include "facts/home/own.h"

static bool explain_absence(const Chooser *chooser, const char *wanted, Error *err) {
    Snapshot snapshot;
    if (!choose_survey(chooser, wanted, &snapshot, err)) {
        if (version_known(version_parse(wanted))) err->kind = ERR_NOT_FOUND;
        return error_context(err, "%s", "");
    }
    if (path_is_within(chooser->arena, snapshot_active_toolkit(&snapshot)->path,
                       system_home(chooser->arena, &chooser->env)))
        return error_set(err, ERR_PERMISSION, "it was installed for all users") ||
               error_remedy(err, "add --system");
    if (version_known(snapshot_active_toolkit(&snapshot)->label))
        return error_set(err, ERR_USAGE, "name it by its version, as in 'cudaenv uninstall %s'",
                         snapshot_active_toolkit(&snapshot)->label.text);
    error_set(err, ERR_FAILED, "cudaenv did not install %s, and leaves it alone",
              snapshot_active_toolkit(&snapshot)->path);
    return error_remedy(err, "remove it with whatever put it there");
}

static bool find_own(const Chooser *chooser, const char *wanted, InstalledToolkit *found, Error *err) {
    Arena *arena = chooser->arena;
    Version version = version_parse(wanted);
    InstalledList installed = installed_list(arena, chooser->settings->home);
    TextList matches = {0};
    VEC_EACH (const InstalledToolkit, toolkit, installed) {
        if (!(version_known(version) ? installed_is_version(&toolkit->receipt, version)
                                     : path_leads_to(arena, wanted, toolkit->path)))
            continue;
        *found = *toolkit;
        VEC_PUSH(arena, matches, text_format(arena, "%s in %s", toolkit->receipt.label.text, toolkit->path));
    }
    if (matches.len <= 1) return matches.len || explain_absence(chooser, wanted, err);
    error_set(err, ERR_USAGE, "%s could mean %s", wanted, text_join(arena, matches, ", or "));
    return error_remedy(err, "give the full version, or the folder");
}

static void add_loss_of_default(const Invocation *call, const Chooser *chooser, Buffer *text) {
    Arena *arena = call->arena;
    buffer_add(text, "It was your default. Choose another with 'cudaenv use VERSION'.\n");
    if (call->env.windows) return;
    Wiring wiring = wiring_for(call, chooser);
    TextList profiles = profiles_marked(arena, &wiring);
    if (profiles.len)
        buffer_format(
            text, "The line marked '" PROFILE_MARK "' stays in %s. It is harmless, and you can delete it.\n",
            text_printable(arena, text_join(arena, profiles, ", ")));
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Chooser chooser;
    InstalledToolkit toolkit = {0};
    Change change;
    Plan plan = {0};
    bool was_default = false;
    Error err;
    if (call->operands.len != 1) {
        error_set(&err, ERR_USAGE, "uninstall takes one version or folder, as in 'cudaenv uninstall 12.4'");
        return print_error(arena, &err);
    }
    if (!chooser_for(call, &chooser, &err) ||
        !change_begin(call, "uninstall", chooser.settings->home, &change, &err) ||
        !find_own(&chooser, call->operands.items[0], &toolkit, &err) ||
        !plan_removal(&chooser, toolkit.path, &was_default, &plan, &err))
        return print_error(arena, &err);

    Buffer conclusion = {.arena = arena};
    if (was_default) add_loss_of_default(call, &chooser, &conclusion);
    if (path_leads_to(arena, switch_current(arena, &call->env), toolkit.path))
        buffer_add(&conclusion, "This terminal still names it: open a new one.\n");
    buffer_add(&conclusion, "Downloads stay in the cache until 'cudaenv cache clean'.\n");
    return carry_out(call, &change, plan, 0, buffer_text(&conclusion));
}

const Command uninstall_command = {
    .name = "uninstall",
    .operands = "VERSION|PATH",
    .summary = "Remove a toolkit that cudaenv installed",
    .details = "It never removes one that something else installed.",
    .options = (const Option[]){OPTION_SYSTEM, {0}},
    .run = run,
    .flags = CHANGES | REPORTS,
};

#include "cli/examination.h"
#include "cli/installing.h"
#include "cli/switching.h"

#include "report/toolkits.h"

static const Option OPTIONS[] = {
    {"available", NULL, "list the releases that can be installed"}, OPTIONS_SOURCE, {0}};

static int list_available(Invocation *call) {
    Arena *arena = call->arena;
    Installer installer;
    InstallRequest request;
    Diagnosis found = {0};
    VersionList releases = {0};
    Error err;
    if (!manifests_load(arena, &call->manifests, &err) ||
        !installing_prepare(call, &installer, &request, &err) ||
        !examine_as_asked(call, (ExamineOptions){.skip = "list runs none"}, &found, &err))
        return print_error(arena, &err);
    request.machine = &found.snapshot;
    if (!install_available_as_usual(&installer, &request, &releases, &err)) return print_error(arena, &err);
    if (call->json)
        return print_json(call, report_available_json(&call->manifests, &found.snapshot, releases),
                          STATUS_OK);
    return print_text(
        report_available(arena, output_style(call), &call->manifests, &found.snapshot, releases), STATUS_OK);
}

static int list_installed(Invocation *call) {
    Arena *arena = call->arena;
    Chooser chooser;
    Snapshot snapshot;
    Choice pinned;
    Error err;
    if (!chooser_for(call, &chooser, &err)) return print_error(arena, &err);
    /* A pin that cannot be met marks no toolkit, and doctor says why. */
    choose_pinned(&chooser, &pinned, &err);
    chooser.env = call->env;
    if (!choose_survey(&chooser, NULL, &snapshot, &err)) return print_error(arena, &err);
    if (call->json) return print_json(call, report_toolkits_json(arena, &snapshot, pinned.path), STATUS_OK);
    return print_text(report_toolkits(arena, output_style(call), &snapshot, pinned.path), STATUS_OK);
}

static int run(Invocation *call) {
    Error err;
    if (option_value(call, "available")) return list_available(call);
    for (const Option *option = OPTIONS; option->name; option++) {
        if (!option_value(call, option->name)) continue;
        error_set(&err, ERR_USAGE, "--%s goes with --available", option->name);
        return print_error(call->arena, &err);
    }
    return list_installed(call);
}

const Command list_command = {
    .name = "list",
    .summary = "List the toolkits that are installed, or that can be",
    .details = "It shows those that others installed too. A star marks the one that this shell builds with.",
    .options = OPTIONS,
    .run = run,
    .flags = REPORTS,
};

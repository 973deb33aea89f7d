#include "cli/options.h"

#include "report/toolkits.h"

static const Option OPTIONS[] = {
    {"available", NULL, "list the releases that can be installed"}, OPTIONS_SOURCE, {0}};

static int list_available(Invocation *call) {
    Arena *arena = call->arena;
    Context context = context_of(call);
    InstallOptions options;
    const Snapshot *machine = NULL;
    VersionList releases = {0};
    Error err;
    if (!manifests_load(arena, &call->manifests, &err) || !read_install_options(call, &options, &err) ||
        !list_releases(&context, &options, &releases, &machine, &err))
        return print_error(arena, &err);
    if (call->json)
        return print_json(call, report_available_json(call->arena, &call->manifests, machine, releases),
                          STATUS_OK);
    return print_text(report_available(arena, output_style(call), &call->manifests, machine, releases),
                      STATUS_OK);
}

static int list_installed(Invocation *call) {
    Arena *arena = call->arena;
    Context context = context_of(call);
    ToolkitLookup lookup;
    Snapshot snapshot;
    Choice pinned;
    Error err;
    if (!context_lookup(&context, &lookup, &err)) return print_error(arena, &err);
    /* A pin that cannot be met marks no toolkit, and doctor says why. */
    lookup_pinned(&lookup, &pinned, &err);
    lookup.env = call->env;
    if (!lookup_survey(&lookup, NULL, &snapshot, &err)) return print_error(arena, &err);
    if (call->json) return print_json(call, report_toolkits_json(arena, &snapshot, pinned.path), STATUS_OK);
    return print_text(report_toolkits(arena, output_style(call), &snapshot, pinned.path), STATUS_OK);
}

static int run(Invocation *call) {
    if (option_value(call, "available")) return list_available(call);
    for (const Option *option = OPTIONS; option->name; option++)
        if (option_value(call, option->name))
            return print_usage_error(call, "--%s goes with --available", option->name);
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

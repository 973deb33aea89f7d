#include "cli/installing.h"

#include "change/toolkits/mirror.h"

#include <stdio.h>

static const Option OPTIONS[] = {OPTIONS_CONTENTS, OPTIONS_SOURCE, OPTIONS_TARGET, {0}};

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Installer installer;
    InstallRequest request;
    Error err;
    if (call->operands.len < 2 || !*call->operands.items[0] ||
        version_known(version_parse(call->operands.items[0]))) {
        error_set(&err, ERR_USAGE, "mirror takes a folder and at least one version");
        error_remedy(&err, "as in: cudaenv mirror cuda-mirror 12.4 13.0");
        return print_error(arena, &err);
    }
    if (!installing_prepare(call, &installer, &request, &err)) return print_error(arena, &err);
    request.packages_only = true;
    const char *folder = call->operands.items[0];
    bool dry_run = option_value(call, "dry-run"), changed = false;
    VEC(InstallPlan) plans = {0};
    Receipt last = {0};
    PackageList packages = {0};
    Buffer text = {.arena = arena};
    for (size_t i = 1; i < call->operands.len; i++) {
        InstallPlan *plan = VEC_ADD(arena, plans);
        if (!installing_plan(call, &installer, &request, call->operands.items[i], plan, &err))
            return print_error(arena, &err);
        last = plan->receipt;
        plan->destination = folder;
        plan->disk_bytes = 0;
        plan->is_done = true;
        VEC_EACH (const Package, package, plan->packages) {
            plan->is_done = plan->is_done && mirror_has(arena, folder, package);
            VEC_PUSH(arena, packages, *package);
        }
        changed = changed || !plan->is_done;
        buffer_format(&text, "%s%s", install_describe(arena, plan),
                      dry_run ? installing_archives(arena, plan->packages) : "");
    }
    if (!dry_run) print_progress(buffer_text(&text));
    if (!dry_run && !mirror_add(&installer, folder, packages, &err)) return print_error(arena, &err);
    if (call->json) {
        json_t *releases = json_array();
        VEC_EACH (const InstallPlan, plan, plans)
            json_array_append_new(releases, install_plan_json(arena, plan));
        return print_json(call,
                          json_pack("{s:i,s:b,s:o}", "schema", 1, "changed", changed, "releases", releases),
                          STATUS_OK);
    }
    if (dry_run) return print_text(buffer_text(&text), STATUS_OK);
    return print_text(text_format(arena,
                                  "%s holds the mirror. Serve or carry it, and there run:\n  cudaenv install "
                                  "%s --profile %s%s%s %s PLACE\n",
                                  text_printable(arena, folder), last.label.text, PROFILE_NAMES[last.profile],
                                  last.with.len ? " --with " : "", text_join(arena, last.with, ","),
                                  last.source == SOURCE_CONDA ? "--source conda --channel" : "--mirror"),
                      STATUS_OK);
}

const Command mirror_command = {
    .name = "mirror",
    .operands = "DIR VERSION...",
    .summary = "Fill a folder from which machines with no internet can install",
    .details = "Any static web server can serve it. Run it again to add versions, components or platforms.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

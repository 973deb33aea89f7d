#include "cli/changing.h"
#include "cli/examination.h"
#include "cli/installing.h"
#include "cli/misfit.h"

#include "base/path.h"
#include "base/quote.h"

#include <stdio.h>

static const Option OPTIONS[] = {
    OPTIONS_CONTENTS,
    {"prefix", "DIR", "install into this folder, which is new or empty"},
    OPTIONS_SOURCE,
    OPTIONS_TARGET,
    {"for-python", NULL, "with auto: the toolkit that builds extensions for your PyTorch"},
    OPTION_PYTHON,
    OPTION_SYSTEM,
    {0},
};

static const char *headline(Arena *arena, const InstallPlan *plan, bool at_prefix) {
    const char *label = plan->receipt.label.text, *place = text_printable(arena, plan->destination);
    /* Another copy may have the same version. */
    const char *word = !at_prefix && !plan->is_others ? label
                       : path_is_windows(place)       ? quote_powershell(arena, place)
                                                      : quote_sh(arena, place);
    if (plan->is_others)
        return text_format(arena,
                           "CUDA %s is already installed in %s\nMake it the default with: cudaenv use %s\n",
                           label, place, word);
    if (plan->is_done)
        return text_format(arena, "CUDA %s (%s profile) is already installed in %s\n", label,
                           PROFILE_NAMES[plan->receipt.profile], place);
    if (plan->damage) return text_format(arena, "Repaired CUDA %s in %s\n", label, place);
    if (plan->is_foreign || plan->extends)
        return text_format(arena, "Installed CUDA %s in %s\n", label, place);
    return text_format(arena,
                       "Installed CUDA %s in %s\nMake it the default with: cudaenv use %s\n"
                       "Prove it with: cudaenv doctor --toolkit %s\n",
                       label, place, word, word);
}

static const char *outcome(Arena *arena, const InstallPlan *plan, bool at_prefix) {
    const Receipt *receipt = &plan->receipt;
    if (!receipt->lacking.len) return headline(arena, plan, at_prefix);
    return text_format(arena, "%sIt lacks %s. Add them from a fuller channel with --profile %s.\n",
                       headline(arena, plan, at_prefix),
                       text_printable(arena, text_join(arena, receipt->lacking, ", ")),
                       PROFILE_NAMES[receipt->profile]);
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Installer installer;
    InstallRequest request;
    InstallPlan plan;
    Change change;
    Error err;
    if (call->operands.len != 1) {
        error_set(&err, ERR_USAGE, "install takes one version");
        error_remedy(&err, "give one such as 12.4, or auto for the newest that suits this machine");
        return print_error(arena, &err);
    }
    if (option_value(call, "python") && !option_value(call, "for-python")) {
        error_set(&err, ERR_USAGE, "--python goes with --for-python");
        return print_error(arena, &err);
    }
    if (!options_exclude(call, "python", "for", &err) ||
        !installing_prepare(call, &installer, &request, &err) ||
        !change_begin(call, "install", installer.settings.home, &change, &err) ||
        !installing_plan(call, &installer, &request, call->operands.items[0], &plan, &err))
        return print_error(arena, &err);
    note_misfit(call, &request, &plan);
    const char *text = install_describe(arena, &plan);
    if (option_value(call, "dry-run")) {
        text = text_format(arena, "%s%s", text,
                           plan.is_done ? outcome(arena, &plan, request.prefix)
                                        : installing_archives(arena, plan.packages));
    } else if (plan.is_foreign && !request.prefix) {
        error_set(&err, ERR_USAGE, "a toolkit for %s cannot run on this machine", plan.receipt.platform);
        error_remedy(&err, "give it a --prefix, or carry it over with 'cudaenv mirror'");
        return print_error(arena, &err);
    } else {
        if (!plan.is_done || plan.reasons.len || plan.notes.len) print_progress(text);
        if (!apply_finish(&change, plan.is_others || apply_install(&change, &installer, &plan, &err), &err))
            return print_error(arena, &err);
        installing_remember_source(call, &installer, &plan);
        text = outcome(arena, &plan, request.prefix);
    }
    return call->json ? print_json(call, install_plan_json(arena, &plan), STATUS_OK)
                      : print_text(text, STATUS_OK);
}

const Command install_command = {
    .name = "install",
    .operands = "VERSION|latest|auto",
    .summary = "Install a toolkit, without root",
    .details =
        "A version is 12, 12.4 or 12.4.1; auto is the newest that suits the driver, GPUs and compiler.\n"
        "Run it again to finish after a failure, or to add a larger profile or a component.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

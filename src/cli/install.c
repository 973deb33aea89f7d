#include "cli/options.h"

#include "base/path.h"
#include "base/quote.h"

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
    Context context = context_of(call);
    InstallOptions options;
    InstallPlan plan;
    Error err;
    if (call->operands.len != 1)
        return print_usage_error(call, "install takes one version; give one such as 12.4, or auto for the "
                                       "newest that is compatible with this machine");
    if (option_value(call, "python") && !option_value(call, "for-python"))
        return print_usage_error(call, "--python goes with --for-python");
    if (!options_exclude(call, "python", "for", &err) || !read_install_options(call, &options, &err))
        return print_error(arena, &err);
    options.request.version = call->operands.items[0];
    if (!install_toolkit(&context, &options, &plan, &err)) return print_error(arena, &err);
    if (call->json) return print_json(call, install_plan_json(arena, &plan), STATUS_OK);
    const char *ending = context.dry_run && !plan.is_done ? install_list_archives(arena, plan.packages)
                                                          : outcome(arena, &plan, options.request.prefix);
    return print_text(
        text_format(arena, "%s%s", context.dry_run ? install_describe(arena, &plan) : "", ending), STATUS_OK);
}

const Command install_command = {
    .name = "install",
    .operands = "VERSION|latest|auto",
    .summary = "Install a toolkit, without root",
    .details = "A version is 12, 12.4 or 12.4.1; auto is the newest that is compatible with the driver, GPUs "
               "and compiler.\n"
               "Run it again to finish after a failure, or to add a larger profile or a component.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

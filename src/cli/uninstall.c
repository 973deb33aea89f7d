#include "cli/options.h"

#include "change/line_edit.h"
#include "workflows/use.h"

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Context context = context_of(call);
    UninstallResult result;
    Error err;
    if (call->operands.len != 1)
        return print_usage_error(call,
                                 "uninstall takes one version or folder, as in 'cudaenv uninstall 12.4'");
    if (!uninstall_toolkit(&context, call->operands.items[0], &result, &err))
        return result.planned ? print_plan_error(call, &result.plan, &err) : print_error(arena, &err);

    Buffer text = {.arena = arena};
    if (result.was_default)
        buffer_add(&text, "It was your default. Choose another with 'cudaenv use VERSION'.\n");
    if (result.marked_profiles.len)
        buffer_format(
            &text, "The line marked '" PROFILE_MARK "' stays in %s. It is harmless, and you can delete it.\n",
            text_printable(arena, text_join(arena, result.marked_profiles, ", ")));
    if (result.in_this_terminal) buffer_add(&text, "This terminal still names it: open a new one.\n");
    buffer_add(&text, "Downloads stay in the cache until 'cudaenv cache clean'.\n");
    return print_plan(call, &result.plan, buffer_text(&text), STATUS_OK);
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

#include "cli/options.h"

#include "change/shells/switch.h"
#include "workflows/default_toolkit.h"
#include "workflows/use.h"

static const Option OPTIONS[] = {
    {"local", NULL, "pin it for this folder and those below, in .cuda-version"},
    OPTION_NO_MODIFY_PATH,
    OPTION_SYSTEM,
    {0},
};

static const char *conclusion(const Invocation *call, const Choice *choice, const Pin *pin) {
    Arena *arena = call->arena;
    bool local = option_value(call, "local");
    Buffer text = {.arena = arena};
    buffer_format(&text, "CUDA %s in %s is %s.\n", choice->name.text, text_printable(arena, choice->path),
                  local                          ? "pinned here"
                  : option_value(call, "system") ? "the default for all users"
                                                 : "your default");
    if (pin) buffer_format(&text, "In this folder %s comes first.\n", text_printable(arena, pin->file));
    else if (!text_equals(switch_current(arena, &call->env), choice->path))
        buffer_format(&text, "To use it in this terminal, run: %s\n", refresh_command(&call->env));
    return buffer_text(&text);
}

static int run(Invocation *call) {
    Context context = context_of(call);
    UseResult result;
    Error err;
    if (call->operands.len != 1)
        return print_usage_error(call, "use takes one version or folder, as in 'cudaenv use 12.4'; 'cudaenv "
                                       "list' shows what is installed");
    if (!options_exclude(call, "local", "system", &err)) return print_error(call->arena, &err);
    if (!use_toolkit(&context, call->operands.items[0], option_value(call, "local") != NULL, &result, &err))
        return result.planned ? print_plan_error(call, &result.plan, &err) : print_error(call->arena, &err);
    return print_plan(call, &result.plan, conclusion(call, &result.choice, result.pin),
                      result.overridden ? STATUS_FAILED : STATUS_OK);
}

const Command use_command = {
    .name = "use",
    .operands = "VERSION|PATH",
    .summary = "Make an installed toolkit the default, or pin it for a project",
    .details = "Any toolkit of 'cudaenv list' will do, whoever installed it. New terminals get the\n"
               "default through one marked line in each shell profile or, on Windows, through your\n"
               "saved variables.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

#include "cli/options.h"

#include "workflows/environment.h"
#include "workflows/new_terminal.h"

static const Option OPTIONS[] = {
    {"shell", "NAME", "sh, fish, csh, powershell, cmd, github or modulefile"},
    OPTION_CHOOSE_TOOLKIT,
    OPTION_LIBRARY_PATH,
    {"clear", NULL, "take back what env did in this shell"},
    {"hook", NULL, "also follow the pin whenever the folder changes"},
    {"auto", NULL, "for profiles: keep a toolkit named earlier, and only warn of one that is missing"},
    {"if-changed", NULL, "print nothing when this shell has that toolkit already"},
    {0},
};

static bool read_shell(const Invocation *call, ShellKind *shell, const char **hook, Error *err) {
    const char *name = text_or(option_value(call, "shell"), call->env.windows ? "powershell" : "sh");
    if (!shell_named(call->arena, name, shell, err)) return false;
    *hook = option_value(call, "hook") ? shell_hook(call->arena, *shell, own_program(call->arena)) : "";
    if (!*hook) return error_set(err, ERR_USAGE, "--hook needs sh, fish, csh or powershell");
    if (*shell == SHELL_MODULEFILE &&
        (option_value(call, "clear") || option_value(call, "auto") || option_value(call, "if-changed")))
        return error_set(
            err, ERR_USAGE,
            "a modulefile is written once, so it takes no option but --toolkit and --library-path");
    return true;
}

static int run(Invocation *call) {
    Context context = context_of(call);
    EnvOptions options = {SHELL_SH, option_value(call, "toolkit"), .clear = option_value(call, "clear"),
                          .if_changed = option_value(call, "if-changed"),
                          .unattended = option_value(call, "auto") || option_value(call, "hook")};
    Error err;
    const char *hook = NULL;
    if (!read_shell(call, &options.shell, &hook, &err) || !options_exclude(call, "clear", "toolkit", &err) ||
        !options_exclude(call, "clear", "auto", &err) || !options_exclude(call, "clear", "hook", &err))
        return print_error(call->arena, &err);
    const char *code = environment_code(&context, &options, &err);
    return code ? print_exact(text_format(call->arena, "%s%s", code, hook), STATUS_OK)
                : print_error(call->arena, &err);
}

const Command env_command = {
    .name = "env",
    .summary = "Print the commands that give a shell the chosen toolkit",
    .details = "That is the one named by --toolkit, the project's .cuda-version, the default of\n"
               "'cudaenv use', or else the active one. Apply them with:\n"
               "  sh, bash, zsh  eval \"$(cudaenv env)\"\n"
               "  fish           cudaenv env --shell fish | source\n"
               "  tcsh           eval \"`cudaenv env --shell csh`\"\n"
               "  PowerShell     cudaenv env --shell powershell | Invoke-Expression\n"
               "  cmd            cudaenv env --shell cmd > cuda.cmd && call cuda.cmd\n"
               "  GitHub         cudaenv env --shell github >> \"$GITHUB_ENV\"",
    .options = OPTIONS,
    .run = run,
};

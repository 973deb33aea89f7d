#include "cli/switching.h"

#include "change/shells/shell_code.h"
#include "change/shells/variable_repairs.h"
#include "facts/choice/linker.h"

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

/* A shell that is starting gets the next best toolkit, or none, rather than an error. */
static void choose_unattended(const Chooser *chooser, const char **held, Choice *choice) {
    Error err;
    if (*held && choose_toolkit(chooser, *held, choice, &err)) return;
    *held = NULL;
    if (!choose_pinned(chooser, choice, &err)) print_error(chooser->arena, &err);
    if (!choice->path && !choose_keeps_activated(chooser) && !choose_default(chooser, choice, &err))
        print_error(chooser->arena, &err);
}

static const char *modulefile(const Chooser *chooser, Choice choice, Error *err) {
    Arena *arena = chooser->arena;
    VariableEdits edits;
    choice.linker_folder = choice.library_folder ? linker_folder_for_others(chooser, choice.path) : NULL;
    if (choice.library_folder && !choice.linker_folder)
        print_notice(
            "other users cannot read cudaenv's home, so only nvcc will give their programs a run path; "
            "write the modulefile as root, or with a CUDAENV_HOME that they can read");
    return switch_edits(arena, &choice, &(Environment){.windows = chooser->env.windows}, SWITCH_HOLD, &edits,
                        err)
               ? shell_modulefile(arena, &choice, edits, err)
               : NULL;
}

static const char *switch_code(const Invocation *call, const Chooser *chooser, ShellKind shell,
                               const Choice *choice, bool hold, Error *err) {
    Arena *arena = call->arena;
    Environment wanted = chooser->env;
    if (shell == SHELL_MODULEFILE) return modulefile(chooser, *choice, err);
    unsigned flags = (hold ? SWITCH_HOLD : 0U) | (shell == SHELL_GITHUB ? SWITCH_NO_UNSETTING : 0U);
    if (choice->path && !switch_enter(arena, choice, &chooser->env, flags, &wanted, err)) return NULL;
    return shell_assignments(arena, shell, environment_difference(arena, &call->env, &wanted), err);
}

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
    Arena *arena = call->arena;
    Chooser chooser;
    Choice choice = {0};
    ShellKind shell = SHELL_SH;
    Error err;
    const char *hook = NULL, *held = option_value(call, "toolkit");
    bool unattended = !held && (option_value(call, "auto") || option_value(call, "hook"));
    if (!read_shell(call, &shell, &hook, &err) || !options_exclude(call, "clear", "toolkit", &err) ||
        !options_exclude(call, "clear", "auto", &err) || !options_exclude(call, "clear", "hook", &err) ||
        !chooser_for(call, &chooser, &err))
        return print_error(arena, &err);
    if (unattended) {
        held = text_or(environment_get(&call->env, HELD_VARIABLE), NULL);
        choose_unattended(&chooser, &held, &choice);
    } else if (!option_value(call, "clear")) {
        if (!choose_in_order(&chooser, held, &choice, &err)) return print_error(arena, &err);
        print_caution(arena, &choice);
        if (shell != SHELL_MODULEFILE) print_other_ties(call, &choice);
    }
    bool unchanged = option_value(call, "if-changed") && !option_value(call, "library-path") &&
                     !repairs_needed(arena, &call->env, chooser.repairs).len &&
                     text_equals(switch_current(arena, &call->env), choice.path);
    const char *code = unchanged ? "" : switch_code(call, &chooser, shell, &choice, held != NULL, &err);
    return code ? print_exact(text_format(arena, "%s%s", code, hook), STATUS_OK) : print_error(arena, &err);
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

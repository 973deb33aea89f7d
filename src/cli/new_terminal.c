#include "cli/new_terminal.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "change/shells/shell_code.h"
#include "cli/switching.h"
#include "facts/machine/windows.h"
#include "platform/system.h"

enum { SHELL_TIMEOUT_MS = 15 * 1000 };

/* Profiles print greetings, so our part is framed. */
#define FRAME "=cudaenv="

int print_environment(const Invocation *call) {
    Buffer text = {.arena = call->arena};
    VEC_EACH (const Text, entry, call->env.entries)
        buffer_format(&text, "%s ", quote_percent(call->arena, *entry));
    return print_exact(text_format(call->arena, FRAME "%s" FRAME "\n", buffer_text(&text)), STATUS_OK);
}

static Environment from_registry(const Invocation *call) {
    Machine machine = {.arena = call->arena, .env = switch_leave(call->arena, &call->env)};
    TextList of_developer_prompt = text_split(call->arena, "INCLUDE LIB VSCMD_VER", " ");
    WindowsFacts unused = {0};
    VEC_EACH (const Text, name, of_developer_prompt)
        machine.env = environment_with(call->arena, &machine.env, *name, NULL);
    return windows_read_saved_variables(&machine, &unused);
}

static const char *ask_shell(const Invocation *call, const char *program, bool login, Environment *env) {
    Arena *arena = call->arena;
    ShellKind shell = SHELL_SH;
    if (!shell_named(arena, path_name(program), &shell, NULL) || shell > SHELL_CSH)
        return "is no shell that cudaenv can set up";
    TextList places = text_split(arena, "HOME ZDOTDIR XDG_CONFIG_HOME", " ");
    VEC_EACH (const Text, name, places)
        if (fs_unsafe_for_root(arena, text_or(environment_get(&call->env, *name), NULL)))
            return "would run another user's profile as root, so it was not started";
    /* Only a login sh or ksh reads .profile. */
    const char *mode = pattern_matches("\\A(?:da|k)?sh\\z", path_name(program)) ? "-l" : login ? "-li" : "-i";
    if (login && shell == SHELL_CSH) return "runs no command when it logs in";
    const char *command =
        text_format(arena, "%s " ENVIRONMENT_COMMAND, shell_quote(arena, shell, own_program(arena)));
    Environment inherited = switch_leave(arena, &call->env);
    ProcResult run = proc_run(arena, &(ProcSpec){(const char *[]){program, mode, "-c", command, NULL},
                                                 &inherited, system_working_folder(arena), SHELL_TIMEOUT_MS});
    TextList entries = text_split(arena, pattern_capture(arena, FRAME "([^=]*)" FRAME, run.output), " ");
    VEC_EACH (const Text, entry, entries) VEC_PUSH(arena, env->entries, unquote_percent(arena, *entry));
    if (entries.len) return NULL;
    return proc_succeeded(&run) ? "ended before it ran a command" : proc_describe(arena, &run);
}

static Environment as_if_wired(const Invocation *call) {
    Chooser chooser;
    Choice choice = {0};
    Environment env = call->env;
    Error err;
    if (!chooser_for(call, &chooser, &err)) return env;
    if ((!choose_pinned(&chooser, &choice, &err) || !choice.path) && !choose_keeps_activated(&chooser))
        choose_default(&chooser, &choice, &err);
    return choice.path && switch_enter(call->arena, &choice, &chooser.env, 0, &env, &err) ? env : chooser.env;
}

NewTerminal new_terminal(const Invocation *call, bool login) {
    if (call->env.windows) return (NewTerminal){.env = from_registry(call)};
    const char *program = text_or(environment_get(&call->env, "SHELL"), "/bin/bash");
    NewTerminal terminal = {.shell = path_name(program), .login = login};
    if (!path_is_absolute(program))
        program = text_or(machine_find_program(&(Machine){.arena = call->arena, .env = call->env},
                                               environment_list(call->arena, &call->env, "PATH"), program),
                          program);
    terminal.problem = ask_shell(call, program, login, &terminal.env);
    if (terminal.problem) terminal.env = as_if_wired(call);
    return terminal;
}

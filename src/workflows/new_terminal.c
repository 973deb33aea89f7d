#include "workflows/new_terminal.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "change/shells/shell_code.h"
#include "facts/machine/windows.h"
#include "platform/system.h"

enum { SHELL_TIMEOUT_MS = 15 * 1000 };

/* Profiles print greetings, so our part is framed. */
#define FRAME "=cudaenv="

const char *environment_command_output(Arena *arena, const Environment *env) {
    Buffer text = {.arena = arena};
    VEC_EACH (const Text, entry, env->entries) buffer_format(&text, "%s ", quote_percent(arena, *entry));
    return text_format(arena, FRAME "%s" FRAME "\n", buffer_text(&text));
}

const char *own_program(Arena *arena) {
    return text_or(fs_real_path(arena, system_own_program(arena)), "cudaenv");
}

static Environment from_registry(const Context *context) {
    Machine machine = {.arena = context->arena, .env = switch_leave(context->arena, &context->env)};
    TextList of_developer_prompt = text_split(context->arena, "INCLUDE LIB VSCMD_VER", " ");
    WindowsFacts unused = {0};
    VEC_EACH (const Text, name, of_developer_prompt)
        machine.env = environment_with(context->arena, &machine.env, *name, NULL);
    return windows_read_saved_variables(&machine, &unused);
}

static const char *ask_shell(const Context *context, const char *program, bool login, Environment *env) {
    Arena *arena = context->arena;
    ShellKind shell = SHELL_SH;
    if (!shell_named(arena, path_name(program), &shell, NULL) || shell > SHELL_CSH)
        return "is no shell that cudaenv can set up";
    TextList places = text_split(arena, "HOME ZDOTDIR XDG_CONFIG_HOME", " ");
    VEC_EACH (const Text, name, places)
        if (fs_unsafe_for_root(arena, text_or(environment_get(&context->env, *name), NULL)))
            return "would run another user's profile as root, so it was not started";
    /* Only a login sh or ksh reads .profile. */
    const char *mode = pattern_matches("\\A(?:da|k)?sh\\z", path_name(program)) ? "-l" : login ? "-li" : "-i";
    if (login && shell == SHELL_CSH) return "runs no command when it logs in";
    const char *command =
        text_format(arena, "%s " ENVIRONMENT_COMMAND, shell_quote(arena, shell, own_program(arena)));
    Environment inherited = switch_leave(arena, &context->env);
    ProcResult run =
        proc_run(arena, &(ProcSpec){(const char *[]){program, mode, "-c", command, NULL}, &inherited,
                                    system_working_folder(arena), .timeout_ms = SHELL_TIMEOUT_MS});
    TextList entries = text_split(arena, pattern_capture(arena, FRAME "([^=]*)" FRAME, run.output), " ");
    VEC_EACH (const Text, entry, entries) VEC_PUSH(arena, env->entries, unquote_percent(arena, *entry));
    if (entries.len) return NULL;
    return proc_succeeded(&run) ? "ended before it ran a command" : proc_describe(arena, &run);
}

static Environment as_after_env(const Context *context) {
    ToolkitLookup lookup;
    Choice choice = {0};
    Environment env = context->env;
    Error err;
    if (!context_lookup(context, &lookup, &err)) return env;
    if ((!lookup_pinned(&lookup, &choice, &err) || !choice.path) && !lookup_keeps_activated(&lookup))
        lookup_default(&lookup, &choice, &err);
    return choice.path && switch_enter(context->arena, &choice, &lookup.env, 0, &env, &err) ? env
                                                                                            : lookup.env;
}

NewTerminal new_terminal(const Context *context, bool login) {
    if (context->env.windows) return (NewTerminal){.env = from_registry(context)};
    const char *program = text_or(environment_get(&context->env, "SHELL"), "/bin/bash");
    NewTerminal terminal = {.shell = path_name(program), .login = login};
    if (!path_is_absolute(program))
        program =
            text_or(machine_find_program(&(Machine){.arena = context->arena, .env = context->env},
                                         environment_list(context->arena, &context->env, "PATH"), program),
                    program);
    terminal.problem = ask_shell(context, program, login, &terminal.env);
    if (terminal.problem) terminal.env = as_after_env(context);
    return terminal;
}

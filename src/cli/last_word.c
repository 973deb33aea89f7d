#include "cli/last_word.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/shells/startup_lines.h"
#include "change/shells/switch.h"
#include "cli/new_terminal.h"
#include "facts/machine/machine.h"

/* What was loaded or activated by hand in this terminal does not reach a new one. */
static Environment without_activations(Arena *arena, const Environment *env) {
    Environment left = switch_leave(arena, env), fresh = {.windows = env->windows};
    VEC_EACH (const Text, entry, left.entries)
        if (!pattern_matches("\\A(?:CONDA_(?:PREFIX|DEFAULT_ENV|SHLVL)|LOADEDMODULES|_LMFILES_|_ModuleTable|"
                             "__LMOD_|" HELD_VARIABLE ")",
                             *entry))
            VEC_PUSH(arena, fresh.entries, *entry);
    return fresh;
}

/* The other nvcc that a new shell, or a new login shell, finds first. NULL too when none can be asked. */
static const char *rival_nvcc(const Invocation *call, const Choice *choice) {
    Invocation asking = *call;
    asking.env = without_activations(call->arena, &call->env);
    for (int login = 0; login < 2; login++) {
        NewTerminal terminal = new_terminal(&asking, login);
        if (terminal.problem) break;
        Machine machine = {.arena = call->arena, .env = terminal.env};
        const char *nvcc = machine_find_program(&machine, machine_path(&machine), "nvcc");
        if (nvcc && !is_of_choice(call->arena, nvcc, choice)) return nvcc;
    }
    return NULL;
}

static const char *describe_defeat(Arena *arena, const Wiring *wiring, const char *nvcc) {
    const char *suspect = text_format(arena, "PATH=%s", path_parent(arena, nvcc));
    StartupLines lines = startup_lines_in(arena, wiring, profiles_all(arena, wiring));
    TextList naming = {0}, activating = {0};
    VEC_EACH (const StartupLine, line, lines) {
        const char *place = text_format(arena, "%s:%zu", line->file, line->number);
        if (startup_line_fits(arena, line, suspect)) text_list_add_new(arena, &naming, place);
        else if (startup_line_activates(line)) text_list_add_new(arena, &activating, place);
    }
    TextList culprits = naming.len ? naming : activating;
    if (!culprits.len)
        return text_format(arena, "New terminals still find %s first. Have cudaenv's line run last in %s.",
                           nvcc,
                           text_or(text_join(arena, profiles_marked(arena, wiring), ", "), "your profile"));
    return text_format(arena,
                       "New terminals still find %s first, because of %s. Take that out to get the default.",
                       nvcc, text_join(arena, culprits, " or "));
}

bool apply_default(const Invocation *call, const Chooser *chooser, const Choice *choice, Change *change,
                   Plan *plan, bool *defeated, Error *err) {
    Arena *arena = call->arena;
    Wiring wiring = wiring_for(call, chooser);
    Plan moves = {0};
    if (!apply_plan(change, plan, err)) return false;
    /* A shell that starts under a pin is meant to follow that. */
    if (call->env.windows || wiring.for_all_users || option_value(call, "no-modify-path") ||
        choose_find_pin(chooser))
        return true;
    const char *rival = rival_nvcc(call, choice);
    if (!rival) return true;
    wiring.last_word = true;
    if (!plan_wiring(arena, wiring, &moves, err) || !apply_plan(change, &moves, err)) return false;
    VEC_EACH (const Action, move, moves.actions) {
        Action *earlier = NULL;
        VEC_EACH (Action, action, plan->actions)
            if (text_equals(action->target, move->target)) earlier = action;
        if (earlier) earlier->after = move->after;
        else VEC_PUSH(arena, plan->actions, *move);
    }
    if (moves.actions.len) rival = rival_nvcc(call, choice);
    *defeated = rival != NULL;
    if (rival) plan_leave(arena, plan, false, describe_defeat(arena, &wiring, rival), NULL);
    return true;
}

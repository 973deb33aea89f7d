#include "workflows/default_toolkit.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/journal/saved_variables.h"
#include "change/journal/user_file.h"
#include "change/shells/startup_lines.h"
#include "change/shells/switch.h"
#include "facts/home/own.h"
#include "facts/machine/windows.h"
#include "workflows/new_terminal.h"
#include "workflows/toolkit_warnings.h"

const char *refresh_command(const Environment *env) {
    return env_command_for(environment_get(env, "SHELL"), env->windows);
}

ShellSetup shell_setup_for(const Context *context, const ToolkitLookup *lookup) {
    return (ShellSetup){&context->env,
                        lookup->settings->home,
                        settings_user_folder(&context->env),
                        settings_config_folder(context->arena, &context->env),
                        own_program(context->arena),
                        user_file_read,
                        fs_list,
                        .for_all_users = is_system_scope(context->arena, &context->env, lookup->settings),
                        .takes_over = lookup->takes_over};
}

/* Windows puts the machine's Path before the user's, so no change of ours can beat a toolkit there. */
static void note_nvcc_on_machine_path(const Context *context, const Choice *choice, Plan *plan) {
    Arena *arena = context->arena;
    Machine machine = {.arena = arena, .env = context->env};
    WindowsFacts saved = {0};
    windows_read_saved_variables(&machine, &saved);
    const char *path = environment_expand(arena, &context->env, text_or(saved.machine_path.value, ""));
    const char *nvcc =
        machine_find_program(&machine, text_split(arena, text_replace(arena, path, "\"", ""), ";"), "nvcc");
    if (!nvcc || path_is_within(arena, machine_resolve(&machine, nvcc), choice->path)) return;
    plan->needs_admin = true;
    text_list_format(arena, &plan->left_to_user,
                     "%s is on the machine's Path, which comes before yours, so new terminals still find "
                     "that nvcc. Add --system in an elevated prompt, or run this in each: %s",
                     path_parent(arena, nvcc), refresh_command(&context->env));
}

Choice choice_of_planned(Arena *arena, const char *place, const Receipt *receipt) {
    Choice choice = {place, receipt->label,
                     version_known(receipt->nvcc) ? receipt->nvcc : version_prefix(receipt->label, 2),
                     .home = place};
    VEC_PUSH(arena, choice.program_folders, path_join(arena, place, "bin"));
    return choice;
}

bool plan_removal(const ToolkitLookup *lookup, const char *toolkit, bool *was_default, Plan *plan,
                  Error *err) {
    Arena *arena = lookup->arena;
    const char *preferred = NULL;
    SavedVariables saved =
        saved_variables_read(arena, is_system_scope(arena, &lookup->env, lookup->settings));
    FileState record = user_file_read(arena, default_file(arena, lookup->settings->home));
    *was_default = default_read(arena, lookup->settings->home, &preferred, NULL) &&
                   fs_leads_to(arena, preferred, toolkit);
    if (!installed_is_all_ours(arena, toolkit, err) ||
        (*was_default && !plan_file(arena, plan, &record, NULL, true, err)) ||
        (fs_leads_to(arena, switch_current(arena, &saved.values), toolkit) &&
         !plan_saved_variables(arena, plan, &saved, NULL, err)))
        return false;
    VEC_PUSH(arena, plan->actions, ((Action){.kind = ACTION_TOOLKIT, .target = toolkit, .before = ""}));
    return true;
}

static bool only_root_can_change(Arena *arena, const char *path) {
    FileInfo info = fs_info(path);
    return info.owner == 0 && !(info.mode & 022) && (info.mode & 01) &&
           (text_equals(path, "/") || only_root_can_change(arena, path_parent(arena, path)));
}

/* Another copy of cudaenv may have set up the shells, and an older one must not stay. */
static bool serves_as_well(Arena *arena, const ShellSetup *shells, const char *other) {
    if (!path_is_absolute(other) || !fs_info(other).executable || fs_unsafe_for_root(arena, other))
        return false;
    if (shells->for_all_users && !only_root_can_change(arena, other)) return false;
    if (files_are_same(arena, shells->program, other)) return true;
    ProcResult run = proc_run(
        arena, &(ProcSpec){(const char *[]){other, "--version", NULL}, shells->env, .timeout_ms = 5000});
    Version version = pattern_version(arena, "\\Acudaenv (\\d[\\d.]*)", run.output);
    Version own = version_parse(CUDAENV_VERSION);
    return version_known(version) &&
           (shells->takes_over ? version_before(own, version) : !version_before(version, own));
}

bool plan_shell_setup(Arena *arena, ShellSetup shells, Plan *plan, Error *err) {
    const char *current = profiles_program(arena, &shells);
    if (current && !text_equals(current, shells.program) && serves_as_well(arena, &shells, current)) {
        shells.program = current;
    } else if (shells.for_all_users && !only_root_can_change(arena, shells.program)) {
        const char *copy = path_join(arena, shells.home, "bin/cudaenv");
        if (!files_are_same(arena, shells.program, copy))
            plan_copy(arena, plan, shells.program, copy, fs_info(copy).kind != FILE_ABSENT);
        shells.program = copy;
    }
    return plan_profiles(arena, plan, &shells, err);
}

bool plan_default_record(const ToolkitLookup *lookup, const Choice *choice, Plan *plan, Error *err) {
    Arena *arena = lookup->arena;
    const char *user_folder = settings_user_folder(&lookup->env);
    FileState record = user_file_read(arena, default_file(arena, lookup->settings->home));
    VariableEdits edits;
    if (is_system_scope(arena, &lookup->env, lookup->settings) && !text_equals(user_folder, "/") &&
        path_is_within(arena, choice->path, user_folder)) {
        error_set(err, ERR_FAILED, "%s is in your own folder, so it cannot be every user's toolkit",
                  choice->path);
        return error_remedy(err, "run 'cudaenv install %s --system' first", choice->name.text);
    }
    return switch_edits(arena, choice, &lookup->env, 0, &edits, err) &&
           plan_file(arena, plan, &record, default_file_text(arena, choice->path), true, err);
}

bool plan_default(const Context *context, const ToolkitLookup *lookup, const Choice *choice, Plan *plan,
                  Error *err) {
    Arena *arena = context->arena;
    ShellSetup shells = shell_setup_for(context, lookup);
    if (!plan_default_record(lookup, choice, plan, err)) return false;
    if (context->keeps_profiles) return true;
    if (!context->env.windows) return plan_shell_setup(arena, shells, plan, err);
    SavedVariables saved = saved_variables_read(arena, shells.for_all_users);
    if (!shells.for_all_users) note_nvcc_on_machine_path(context, choice, plan);
    return plan_saved_variables(arena, plan, &saved, choice, err);
}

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
static const char *other_nvcc_in_new_terminal(const Context *context, const Choice *choice) {
    Context asking = *context;
    asking.env = without_activations(context->arena, &context->env);
    for (int login = 0; login < 2; login++) {
        NewTerminal terminal = new_terminal(&asking, login);
        if (terminal.problem) break;
        Machine machine = {.arena = context->arena, .env = terminal.env};
        const char *nvcc = machine_find_program(&machine, machine_path(&machine), "nvcc");
        if (nvcc && !is_of_choice(context->arena, nvcc, choice)) return nvcc;
    }
    return NULL;
}

static const char *describe_override(Arena *arena, const ShellSetup *shells, const char *nvcc) {
    const char *suspect = text_format(arena, "PATH=%s", path_parent(arena, nvcc));
    StartupLines lines = startup_lines_in(arena, shells, profiles_all(arena, shells));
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
                           text_or(text_join(arena, profiles_marked(arena, shells), ", "), "your profile"));
    return text_format(arena,
                       "New terminals still find %s first, because of %s. Take that out to get the default.",
                       nvcc, text_join(arena, culprits, " or "));
}

bool apply_default(const Context *context, const ToolkitLookup *lookup, const Choice *choice, Change *change,
                   Plan *plan, bool *overridden, Error *err) {
    Arena *arena = context->arena;
    ShellSetup shells = shell_setup_for(context, lookup);
    Plan moves = {0};
    if (!apply_plan(change, plan, err)) return false;
    /* A shell that starts under a pin is meant to follow that. */
    if (context->env.windows || shells.for_all_users || context->keeps_profiles || lookup_find_pin(lookup))
        return true;
    const char *rival = other_nvcc_in_new_terminal(context, choice);
    if (!rival) return true;
    shells.runs_last = true;
    if (!plan_shell_setup(arena, shells, &moves, err) || !apply_plan(change, &moves, err)) return false;
    VEC_EACH (const Action, move, moves.actions) {
        Action *earlier = NULL;
        VEC_EACH (Action, action, plan->actions)
            if (text_equals(action->target, move->target)) earlier = action;
        if (earlier) earlier->after = move->after;
        else VEC_PUSH(arena, plan->actions, *move);
    }
    if (moves.actions.len) rival = other_nvcc_in_new_terminal(context, choice);
    *overridden = rival != NULL;
    if (rival) plan_leave(arena, plan, false, describe_override(arena, &shells, rival), NULL);
    return true;
}

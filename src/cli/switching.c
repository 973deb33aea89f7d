#include "cli/switching.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/journal/saved_variables.h"
#include "change/journal/user_file.h"
#include "change/shells/switch.h"
#include "change/shells/variable_repairs.h"
#include "facts/home/own.h"
#include "facts/home/repairs.h"
#include "facts/machine/configured.h"
#include "facts/machine/windows.h"
#include "platform/system.h"

bool chooser_for(const Invocation *call, Chooser *chooser, Error *err) {
    Settings *settings = ARENA_NEW(call->arena, Settings);
    *chooser = (Chooser){call->arena, settings, switch_leave(call->arena, &call->env),
                         .read_only = option_value(call, "dry-run") || option_value(call, "check") ||
                                      option_value(call, "system")};
    Error damage;
    if (!settings_in_scope(call, settings, err)) return false;
    if (option_value(call, "library-path")) settings->library_path = "1";
    if (!repairs_in_force(call->arena, &call->env, settings, &chooser->repairs, &damage))
        print_error(call->arena, &damage);
    chooser->env = environment_mended(call->arena, &chooser->env, chooser->repairs, NULL);
    return true;
}

void print_caution(Arena *arena, const Choice *choice) {
    if (choice->caution)
        print_notice("CUDA %s: %s", choice->name.text, text_printable(arena, choice->caution));
}

bool is_of_choice(Arena *arena, const char *path, const Choice *choice) {
    VEC_EACH (const Text, folder, choice->program_folders)
        if (path_leads_to(arena, path_parent(arena, path), *folder)) return true;
    return path_is_within(arena, text_or(fs_real_path(arena, path), path),
                          text_or(fs_real_path(arena, choice->path), choice->path));
}

void print_other_ties(const Invocation *call, const Choice *choice) {
    Arena *arena = call->arena;
    Machine machine = {.arena = arena, .env = call->env};
    ConfiguredToolkits ties = configured_toolkits(&machine, text_or(system_working_folder(arena), "."));
    VEC_EACH (const ConfiguredToolkit, tie, ties)
        if (!is_of_choice(arena, tie->path, choice))
            print_notice("%s ties the build here to %s; for CUDA %s, %s", tie->file,
                         text_printable(arena, tie->path), choice->name.text,
                         tie->is_cache
                             ? "delete that file and run CMake again"
                             : text_format(arena, "run 'cudaenv ide --toolkit %s'", choice->name.text));
}

const char *refresh_command(const Invocation *call) {
    return env_command_for(environment_get(&call->env, "SHELL"), call->env.windows);
}

const char *own_program(Arena *arena) {
    return text_or(fs_real_path(arena, system_own_program(arena)), "cudaenv");
}

Wiring wiring_for(const Invocation *call, const Chooser *chooser) {
    return (Wiring){&call->env,
                    chooser->settings->home,
                    settings_user_folder(&call->env),
                    settings_config_folder(call->arena, &call->env),
                    own_program(call->arena),
                    user_file_read,
                    fs_list,
                    .for_all_users = is_system_scope(call->arena, &call->env, chooser->settings),
                    .takes_over = chooser->takes_over};
}

/* Windows puts the machine's Path before the user's, so no change of ours can beat a toolkit there. */
static void note_rival_on_machine_path(const Invocation *call, const Choice *choice, Plan *plan) {
    Arena *arena = call->arena;
    Machine machine = {.arena = arena, .env = call->env};
    WindowsFacts saved = {0};
    windows_read_saved_variables(&machine, &saved);
    const char *path = environment_expand(arena, &call->env, text_or(saved.machine_path.value, ""));
    const char *nvcc =
        machine_find_program(&machine, text_split(arena, text_replace(arena, path, "\"", ""), ";"), "nvcc");
    if (!nvcc || path_is_within(arena, machine_resolve(&machine, nvcc), choice->path)) return;
    plan->needs_admin = true;
    VEC_PUSH(arena, plan->left_to_user,
             text_format(arena,
                         "%s is on the machine's Path, which comes before yours, so new terminals still find "
                         "that nvcc. Add --system in an elevated prompt, or run this in each: %s",
                         path_parent(arena, nvcc), refresh_command(call)));
}

Choice choice_foreseen(Arena *arena, const char *place, const Receipt *receipt) {
    Choice choice = {place, receipt->label,
                     version_known(receipt->nvcc) ? receipt->nvcc : version_prefix(receipt->label, 2),
                     .home = place};
    VEC_PUSH(arena, choice.program_folders, path_join(arena, place, "bin"));
    return choice;
}

bool path_leads_to(Arena *arena, const char *path, const char *toolkit) {
    return path && path_equals(arena, fs_real_path(arena, path), fs_real_path(arena, toolkit));
}

bool plan_removal(const Chooser *chooser, const char *toolkit, bool *was_default, Plan *plan, Error *err) {
    Arena *arena = chooser->arena;
    const char *preferred = NULL;
    SavedVariables saved =
        saved_variables_read(arena, is_system_scope(arena, &chooser->env, chooser->settings));
    FileState record = user_file_read(arena, default_file(arena, chooser->settings->home));
    *was_default = default_read(arena, chooser->settings->home, &preferred, NULL) &&
                   path_leads_to(arena, preferred, toolkit);
    if (!installed_is_all_ours(arena, toolkit, err) ||
        (*was_default && !plan_file(arena, plan, &record, NULL, true, err)) ||
        (path_leads_to(arena, switch_current(arena, &saved.values), toolkit) &&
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
static bool serves_as_well(Arena *arena, const Wiring *wiring, const char *other) {
    if (!path_is_absolute(other) || !fs_info(other).executable || fs_unsafe_for_root(arena, other))
        return false;
    if (wiring->for_all_users && !only_root_can_change(arena, other)) return false;
    if (files_are_same(arena, wiring->program, other)) return true;
    ProcResult run = proc_run(
        arena, &(ProcSpec){(const char *[]){other, "--version", NULL}, wiring->env, .timeout_ms = 5000});
    Version version = pattern_version(arena, "\\Acudaenv (\\d[\\d.]*)", run.output);
    Version own = version_parse(CUDAENV_VERSION);
    return version_known(version) &&
           (wiring->takes_over ? version_before(own, version) : !version_before(version, own));
}

bool plan_wiring(Arena *arena, Wiring wiring, Plan *plan, Error *err) {
    const char *wired = profiles_program(arena, &wiring);
    if (wired && !text_equals(wired, wiring.program) && serves_as_well(arena, &wiring, wired)) {
        wiring.program = wired;
    } else if (wiring.for_all_users && !only_root_can_change(arena, wiring.program)) {
        const char *copy = path_join(arena, wiring.home, "bin/cudaenv");
        if (!files_are_same(arena, wiring.program, copy))
            plan_copy(arena, plan, wiring.program, copy, fs_info(copy).kind != FILE_ABSENT);
        wiring.program = copy;
    }
    return plan_profiles(arena, plan, &wiring, err);
}

bool plan_default_record(const Chooser *chooser, const Choice *choice, Plan *plan, Error *err) {
    Arena *arena = chooser->arena;
    const char *user_folder = settings_user_folder(&chooser->env);
    FileState record = user_file_read(arena, default_file(arena, chooser->settings->home));
    VariableEdits edits;
    if (is_system_scope(arena, &chooser->env, chooser->settings) && !text_equals(user_folder, "/") &&
        path_is_within(arena, choice->path, user_folder)) {
        error_set(err, ERR_FAILED, "%s is in your own folder, so it cannot be every user's toolkit",
                  choice->path);
        return error_remedy(err, "run 'cudaenv install %s --system' first", choice->name.text);
    }
    return switch_edits(arena, choice, &chooser->env, 0, &edits, err) &&
           plan_file(arena, plan, &record, default_file_text(arena, choice->path), true, err);
}

bool plan_default(const Invocation *call, const Chooser *chooser, const Choice *choice, Plan *plan,
                  Error *err) {
    Arena *arena = call->arena;
    Wiring wiring = wiring_for(call, chooser);
    if (!plan_default_record(chooser, choice, plan, err)) return false;
    if (option_value(call, "no-modify-path")) return true;
    if (!call->env.windows) return plan_wiring(arena, wiring, plan, err);
    SavedVariables saved = saved_variables_read(arena, wiring.for_all_users);
    if (!wiring.for_all_users) note_rival_on_machine_path(call, choice, plan);
    return plan_saved_variables(arena, plan, &saved, choice, err);
}

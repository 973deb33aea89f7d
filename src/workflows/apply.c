#include "workflows/apply.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/editors/ide.h"
#include "change/journal/project_file.h"
#include "change/journal/user_file.h"
#include "change/shells/switch.h"
#include "platform/text_file.h"
#include "workflows/doctor.h"
#include "workflows/install.h"

#include <string.h>

/* `place` is where in the file, or "". */
static bool in_file(Arena *arena, const char *file, const char *place, Error *err) {
    err->kind = ERR_INPUT;
    return error_context(err, "%s%s%s", file, *place ? ", " : "", text_copy(arena, place));
}

static bool load(const Context *context, Provision *provision, const char *file, Error *err) {
    Arena *arena = context->arena;
    Slice text;
    if (!text_file_read(arena, file, STATE_MAX_BYTES, &text, err)) return in_file(arena, file, "", err);
    if (strlen(text.data) != text.len) {
        error_set(err, ERR_INPUT, "it holds NUL bytes, as UTF-16 without a byte order mark does");
        return error_remedy(err, "save it as UTF-8") || in_file(arena, file, "", err);
    }
    if (!state_parse(arena, text.data, &provision->state, err))
        return in_file(arena, file, err->context, err);
    if (!ide_check_names(arena, provision->state.editors, context->env.windows, &(bool){false}, err))
        return in_file(arena, file, "", err);
    FileState *lock = &provision->lock_file;
    const char *lock_path = lock_file_beside(arena, file), *state = fs_real_path(arena, file);
    /* A state that is linked from the user's dotfiles may have its lock linked from there too. */
    bool linked_together =
        state && path_equals(arena, fs_real_path(arena, lock_path), lock_file_beside(arena, state));
    *lock = linked_together ? user_file_read(arena, lock_path)
                            : project_file_read(arena, path_parent(arena, lock_path), lock_path);
    if (!lock->text && fs_info(lock->path).kind != FILE_ABSENT)
        return error_set(err, ERR_INPUT, "%s", lock->problem) || in_file(arena, lock->path, "", err);
    return lock_file_parse(arena, lock->text, &provision->lock, err) || in_file(arena, lock->path, "", err);
}

/* A folder in the state starts at the state's own. */
static const char *place_in(const Context *context, const char *file, const char *place) {
    Arena *arena = context->arena;
    const char *user = settings_user_folder(&context->env);
    if (user && text_starts_with(place, "~/")) return path_join(arena, user, place + 2);
    if (!place || path_is_absolute(place) || pattern_matches("\\A\\w+:", place)) return place;
    return path_join(arena, path_parent(arena, text_or(fs_real_path(arena, file), file)), place);
}

/* The state stands in for the flags of install and use. */
static bool prepare(Context *context, const ApplyOptions *options, Provision *provision, Error *err) {
    const DeclaredState *state = &provision->state;
    InstallOptions sources = {
        .mirror = text_or(options->mirror, place_in(context, options->file, state->mirror)),
        .channel = text_or(options->channel, place_in(context, options->file, state->channel))};
    context->system = state->system && !options->only_locks;
    context->keeps_profiles = state->keeps_profiles;
    context->dry_run = context->dry_run || options->check;
    /* Which profiles count must not depend on who asks. */
    context->env = environment_with(context->arena, &context->env, "SHELL", NULL);
    Installer *installer = &provision->installer;
    if (!installer_for(context, &sources, installer, NULL, err)) return false;
    /* A component that the lock does not pin yet is chosen for this machine's GPUs and driver. */
    VEC_EACH (const WantedToolkit, wanted, state->toolkits) {
        if (options->check || installer->machine ||
            !components_have_demands(context->arena, installer->catalogue, wanted->with))
            continue;
        installer->machine = snapshot_of_machine(context, (ExamineOptions){0}, err);
        if (!installer->machine) return false;
    }
    return context_lookup(context, &provision->lookup, err) &&
           change_prepare(context, "apply", text_list_of(&options->file), installer->settings.home,
                          &provision->change, err);
}

/* As a terminal with the default toolkit would find them. */
static bool find_unmet(Provision *provision, Error *err) {
    Context terminal = *provision->context;
    Arena *arena = terminal.arena;
    const Choice *choice = &provision->choice;
    DoctorOptions options = {.examine.skip = "apply runs none"};
    Diagnosis diagnosis;
    bool yet_to_come = choice->path && fs_info(choice->path).kind == FILE_ABSENT;
    VEC_EACH (const Requirement, one, provision->state.requirements)
        if (!yet_to_come || (one->kind != REQUIRE_NVCC && one->kind != REQUIRE_CUDA))
            VEC_PUSH(arena, options.requirements, *one);
    if (!options.requirements.len) return true;
    terminal.env = provision->lookup.env;
    if ((choice->path && !switch_enter(arena, choice, &provision->lookup.env, 0, &terminal.env, err)) ||
        !diagnose(&terminal, options, &diagnosis, err))
        return false;
    VEC_EACH (const Finding, finding, diagnosis.findings)
        if (text_equals(finding->id, "require.unmet")) VEC_PUSH(arena, provision->unmet, *finding);
    return true;
}

/* After a failure the files are rolled back, and the toolkits that arrived stay. */
static void keep_what_stands(Plan *plan) {
    bool removed = false;
    size_t kept = 0;
    VEC_EACH (const Action, action, plan->actions)
        removed = removed || (action->kind == ACTION_TOOLKIT && !action->after);
    VEC_EACH (const Action, action, plan->actions)
        if (removed || action->kind == ACTION_TOOLKIT) plan->actions.items[kept++] = *action;
    plan->actions.len = kept;
}

bool apply_state(const Context *context, const ApplyOptions *options, Provision *result, Error *err) {
    Context *declared = ARENA_NEW(context->arena, Context);
    *declared = *context;
    *result = (Provision){.offline = options->check, .locked = options->locked};
    if (!load(context, result, options->file, err) || !prepare(declared, options, result, err)) return false;
    result->context = declared;
    bool ok = options->only_locks ? provision_lock(result, options->platforms, err)
                                  : provision_machine(result, err);
    ok = apply_finish(&result->change, ok, err);
    if (!ok) keep_what_stands(&result->plan);
    return ok && (options->only_locks || find_unmet(result, err));
}

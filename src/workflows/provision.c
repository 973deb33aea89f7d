#include "workflows/provision.h"

#include "base/path.h"
#include "change/editors/ide.h"
#include "change/plan.h"
#include "platform/fs.h"
#include "workflows/default_toolkit.h"

typedef VEC(ToolkitGoal) Goals;

static void add_drift(Provision *provision, const char *sentence) {
    VEC_PUSH(provision->context->arena, provision->drift, sentence);
}

static bool perform(Provision *provision, const Plan *plan, Error *err) {
    Arena *arena = provision->context->arena;
    if (!provision->context->dry_run && !apply_plan(&provision->change, plan, err)) return false;
    VEC_EACH (const Action, action, plan->actions) VEC_PUSH(arena, provision->plan.actions, *action);
    VEC_EACH (const Text, step, plan->left_to_user) VEC_PUSH(arena, provision->plan.left_to_user, *step);
    provision->plan.needs_admin = provision->plan.needs_admin || plan->needs_admin;
    return true;
}

static bool write_lock(Provision *provision, Error *err) {
    Arena *arena = provision->context->arena;
    Plan plan = {0};
    return plan_file(arena, &plan, &provision->lock_file,
                     lock_file_text(arena, &provision->lock, &provision->state), true, err) &&
           perform(provision, &plan, err);
}

bool provision_lock(Provision *provision, TextList platforms, Error *err) {
    Arena *arena = provision->context->arena;
    if (!platforms.len) VEC_PUSH(arena, platforms, NULL);
    VEC_EACH (const Text, named, platforms) {
        const char *platform = install_platform(&provision->installer, *named, err);
        if (!platform) return false;
        VEC_EACH (const WantedToolkit, wanted, provision->state.toolkits) {
            Receipt receipt;
            if (lock_file_find(arena, &provision->lock, wanted, platform)) continue;
            if (!toolkit_resolve(&provision->installer, wanted, platform, &receipt, err)) return false;
            lock_file_add(arena, &provision->lock, wanted, receipt);
            add_drift(provision,
                      text_format(arena, "CUDA %s is not pinned for %s.", wanted->version.text, platform));
        }
    }
    return write_lock(provision, err);
}

/* Nothing is changed until every toolkit is known to be had. */
static bool find_goals(Provision *provision, Goals *goals, bool *pinned_more, Error *err) {
    const Context *context = provision->context;
    Arena *arena = context->arena;
    const char *platform = install_platform(&provision->installer, NULL, err);
    if (!platform) return false;
    VEC_EACH (const WantedToolkit, wanted, provision->state.toolkits) {
        const Receipt *locked = lock_file_find(arena, &provision->lock, wanted, platform);
        ToolkitGoal *goal = VEC_ADD(arena, *goals);
        if (!locked && provision->locked) {
            error_set(err, ERR_INPUT, "it does not pin '%s' for %s", wanted_toolkit_text(arena, wanted),
                      platform);
            error_remedy(err, "run 'cudaenv apply --lock --platform %s' on the state", platform);
            return error_context(err, "%s", provision->lock_file.path);
        }
        if (!toolkit_goal(&provision->installer, wanted, locked, !provision->offline, goal, err))
            return false;
        if (goal->drift)
            add_drift(provision, text_format(arena, "CUDA %s %s.", goal->receipt.label.text, goal->drift));
        if (locked || provision->context->dry_run) continue;
        if (goal->can_be_pinned && !provision->lock_file.problem &&
            fs_may_write_in(arena, path_parent(arena, provision->lock_file.path))) {
            lock_file_add(arena, &provision->lock, wanted, goal->receipt);
            *pinned_more = true;
        } else {
            VEC_PUSH(arena, provision->notes,
                     text_format(arena, "CUDA %s is not pinned. 'cudaenv apply --lock' pins it in %s.",
                                 wanted->version.text, provision->lock_file.path));
        }
    }
    return true;
}

static bool reach_goal(Provision *provision, const ToolkitGoal *goal, Error *err) {
    const Context *context = provision->context;
    if (!goal->drift) return true;
    if (!context->dry_run) {
        context->console.notice("installing CUDA %s in %s", goal->receipt.label.text, goal->place);
        if (!apply_receipt(&provision->change, &provision->installer, &goal->receipt, goal->place,
                           goal->replaces, err))
            return provision->lock_file.text && err->kind == ERR_CHECKSUM &&
                   error_remedy(err,
                                "%s pins other bytes than the source has; if the change is meant, delete it "
                                "and run --lock",
                                provision->lock_file.path);
    }
    VEC_PUSH(context->arena, provision->plan.actions,
             ((Action){ACTION_TOOLKIT, goal->place, goal->exists ? "" : NULL, .after = ""}));
    return true;
}

static const ToolkitGoal *goal_of_default(const Provision *provision, Goals goals) {
    Version version = version_parse(provision->state.preferred);
    const ToolkitGoal *found = NULL;
    VEC_EACH (const ToolkitGoal, goal, goals) {
        /* While only checking, a toolkit that is not installed has just the version that was declared. */
        bool fits = version_known(version) && (installed_is_version(&goal->receipt, version) ||
                                               version_matches(version, goal->receipt.label));
        if (fits && (!found || version_before(found->receipt.label, goal->receipt.label))) found = goal;
    }
    return found;
}

static bool choose_declared(Provision *provision, const ToolkitGoal *goal, Error *err) {
    if (!goal)
        return lookup_toolkit(&provision->lookup, provision->state.preferred, &provision->choice, err) ||
               error_context(err, "the default");
    if (!goal->drift || !provision->context->dry_run)
        return lookup_toolkit(&provision->lookup, goal->place, &provision->choice, err);
    provision->choice = choice_of_planned(provision->context->arena, goal->place, &goal->receipt);
    return true;
}

static bool reach_default(Provision *provision, Error *err) {
    Plan plan = {0};
    if (!plan_default(provision->context, &provision->lookup, &provision->choice, &plan, err)) return false;
    if (plan.actions.len || plan.left_to_user.len)
        add_drift(provision,
                  text_format(provision->context->arena, "CUDA %s is not the default of every new terminal.",
                              provision->choice.name.text));
    return perform(provision, &plan, err);
}

static bool reach_editors(Provision *provision, Error *err) {
    Arena *arena = provision->context->arena;
    Choice choice = provision->choice;
    IdeOutcome outcome;
    Plan plan = {0};
    if (!choice.path && !lookup_in_order(&provision->lookup, NULL, &choice, err))
        return error_context(err, "the editors");
    /* Their files are made from the toolkit's. */
    if (provision->context->dry_run && fs_info(choice.path).kind == FILE_ABSENT) return true;
    IdeRequest request = {provision->context->manifests, &provision->lookup, &choice,
                          .editors = provision->state.editors};
    if (!ide_plan(&request, &plan, &outcome, err)) return false;
    if (plan.actions.len || plan.left_to_user.len)
        add_drift(provision, text_format(arena, "Not all of these are set up: %s.",
                                         text_join(arena, request.editors, ", ")));
    VEC_EACH (const Text, note, outcome.notes) VEC_PUSH(arena, provision->notes, *note);
    return perform(provision, &plan, err);
}

static bool remove_absent(Provision *provision, Error *err) {
    Arena *arena = provision->context->arena;
    InstalledList installed = installed_list(arena, provision->installer.settings.home);
    VEC_EACH (const InstalledToolkit, toolkit, installed) {
        Plan plan = {0};
        bool unwanted = false, was_default = false;
        VEC_EACH (const Version, version, provision->state.absent)
            unwanted = unwanted || installed_is_version(&toolkit->receipt, *version);
        if (!unwanted || fs_leads_to(arena, provision->choice.path, toolkit->path)) continue;
        add_drift(provision, text_format(arena, "CUDA %s is still installed.", toolkit->receipt.label.text));
        if (!installed_is_idle(arena, toolkit->path, err)) {
            plan_leave(arena, &provision->plan, false,
                       text_format(arena, "CUDA %s stays for now, since %s.", toolkit->receipt.label.text,
                                   err->cause),
                       NULL);
            continue;
        }
        if (!plan_removal(&provision->lookup, toolkit->path, &was_default, &plan, err)) return false;
        /* By then the new default will have taken its place. */
        if (provision->context->dry_run && provision->choice.path)
            plan.actions.items += plan.actions.len - 1, plan.actions.len = 1;
        if (!perform(provision, &plan, err)) return false;
    }
    return true;
}

bool provision_machine(Provision *provision, Error *err) {
    const DeclaredState *state = &provision->state;
    Goals goals = {0};
    bool pinned_more = false;
    if (!find_goals(provision, &goals, &pinned_more, err)) return false;
    const ToolkitGoal *preferred = goal_of_default(provision, goals);
    if (state->preferred && !preferred && !choose_declared(provision, NULL, err)) return false;
    VEC_EACH (const ToolkitGoal, goal, goals)
        if (!reach_goal(provision, goal, err)) return false;
    return (!preferred || choose_declared(provision, preferred, err)) &&
           (!state->preferred || reach_default(provision, err)) &&
           (!state->editors.len || reach_editors(provision, err)) &&
           (!pinned_more || write_lock(provision, err)) && remove_absent(provision, err);
}

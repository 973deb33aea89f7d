#include "workflows/fix.h"

#include "base/pattern.h"
#include "change/shells/switch.h"
#include "workflows/doctor.h"
#include "workflows/fix_packages.h"
#include "workflows/repairs.h"

/* One repair can bring the next fault to light. */
enum { MOST_ROUNDS = 4 };

typedef struct {
    const Context *context;
    const FixOptions *options;
    FixResult *result;
    ToolkitLookup lookup;
    Change change;
    Environment env;    /* where the diagnosis was made */
    const char *python; /* the environment of this terminal, which a new one may not activate */
    TrialDepth trials;
} Fix;

static bool check_ids(const Context *context, TextList ids, Error *err) {
    TextList known = cause_ids(context->manifests);
    VEC_EACH (const Text, id, ids) {
        if (text_list_has(known, *id)) continue;
        const char *near = text_nearest(*id, known);
        error_set(err, ERR_USAGE, "there is no finding '%s'", text_shorten(context->arena, *id, 80));
        return near ? error_remedy(err, "did you mean %s?", near)
                    : error_remedy(err, "'cudaenv doctor' shows each finding's id in brackets");
    }
    return true;
}

static FindingList findings_to_repair(const Fix *fix) {
    TextList ids = fix->options->ids;
    FindingList wanted = {0};
    VEC_EACH (const Finding, finding, fix->result->diagnosis.findings)
        if (can_repair(fix->context, finding) && (!ids.len || text_list_has(ids, finding->id)))
            VEC_PUSH(fix->context->arena, wanted, *finding);
    return wanted;
}

static bool diagnose_in(Fix *fix, Environment env, Error *err) {
    Context terminal = *fix->context;
    DoctorOptions options = {{.skip = fix->options->quick ? "--quick runs none" : NULL,
                              .read_python = true,
                              .python = fix->python,
                              .trials = fix->trials},
                             .keeps_secrets = true};
    terminal.env = fix->env = env;
    if (!diagnose(&terminal, options, &fix->result->diagnosis, err)) return false;
    const Python *python = fix->result->diagnosis.snapshot.python;
    if (python && python->isolated && !python->untrusted) fix->python = text_or(python->path, python->prefix);
    name_culprits(fix->context, &fix->lookup, fix->result->diagnosis.findings);
    return true;
}

static void add_round(Arena *arena, FixResult *result, FindingList wanted, const Plan *plan) {
    VEC_EACH (const Finding, finding, wanted)
        if (!findings_find(result->tackled, finding->id) || plan->actions.len)
            VEC_PUSH(arena, result->tackled, *finding);
    VEC_EACH (const Action, action, plan->actions) VEC_PUSH(arena, result->plan.actions, *action);
    VEC_EACH (const Text, step, plan->left_to_user)
        text_list_add_new(arena, &result->plan.left_to_user, *step);
}

/* `changed` tells whether there was anything to do. */
static bool run_round(Fix *fix, bool *changed, Error *err) {
    const Context *context = fix->context;
    FixResult *result = fix->result;
    FindingList wanted = findings_to_repair(fix);
    Choice choice = {0};
    Plan plan = {0};
    if (!plan_repairs(context, &fix->lookup, &fix->env, wanted, &choice, &plan, err)) return false;
    *changed = plan.actions.len > 0;
    if (*changed) fix->options->show(context, wanted, choice.path ? &choice : NULL, &plan);
    if (*changed && (context->dry_run || !context_confirm(context, err))) {
        result->proposed_only = context->dry_run || !result->plan.actions.len;
        if (result->proposed_only) add_round(context->arena, result, wanted, &plan);
        return context->dry_run;
    }
    if (*changed && !apply_plan(&fix->change, &plan, err)) {
        result->plan = (Plan){0};
        return apply_finish(&fix->change, false, NULL);
    }
    add_round(context->arena, result, wanted, &plan);
    if (*changed) fix->options->show_done(context, &plan);
    return true;
}

/* A command that has been run is not run again, whatever is still wrong. */
static FindingList findings_for_packages(const Fix *fix) {
    TextList ids = fix->options->ids;
    FindingList wanted = {0};
    VEC_EACH (const Finding, finding, fix->result->diagnosis.findings) {
        bool is_new = finding->packages && (!ids.len || text_list_has(ids, finding->id));
        VEC_EACH (const Finding, earlier, fix->result->tackled)
            is_new = is_new && !text_equals(earlier->fix, finding->fix);
        if (is_new) VEC_PUSH(fix->context->arena, wanted, *finding);
    }
    return wanted;
}

/* Ends with a diagnosis in which each package has really been imported, if any was changed. */
static bool run_package_rounds(Fix *fix, Error *err) {
    const Context *context = fix->context;
    FixResult *result = fix->result;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const Python *python = result->diagnosis.snapshot.python;
        Plan plan = {0};
        FindingList wanted = plan_package_repairs(context, python, findings_for_packages(fix), &plan);
        Plan shown = {.actions = plan.actions};
        result->left_packages = plan.left_to_user;
        if (wanted.len) fix->options->show(context, wanted, NULL, &shown);
        if (!wanted.len || context->dry_run) {
            result->proposed_only = wanted.len;
            add_round(context->arena, result, wanted, &plan);
            break;
        }
        if (!context_confirm(context, err)) {
            result->proposed_only = !result->plan.actions.len;
            if (result->proposed_only) add_round(context->arena, result, wanted, &plan);
            return false;
        }
        if (!repair_packages(context, &fix->change, python, wanted, err)) {
            result->plan = (Plan){0};
            return false;
        }
        add_round(context->arena, result, wanted, &plan);
        fix->options->show_done(context, &shown);
        if (!diagnose_in(fix, context->env, err)) return false;
    }
    if (context->dry_run || !result->plan.actions.len) return true;
    fix->trials = fix->options->quick ? TRY_IMPORTS : TRY_ON_GPU;
    return diagnose_in(fix, context->env, err);
}

static bool differs_for_cuda(Arena *arena, const Environment *one, const Environment *other) {
    Assignments changes = environment_difference(arena, one, other);
    VEC_EACH (const Assignment, change, changes)
        if (pattern_matches("(?i)PATH|CUDA|NV|CONDA|VIRTUAL_ENV|MODULES|GCC|^LD_|T(?:E?MP)|^INCLUDE$|^LIB$",
                            change->name))
            return true;
    return false;
}

/* A login shell reads other profiles. It counts only where a line of one causes a fault of its own, since it
 * may also just have lost variables that every real terminal here is given. */
static bool check_login(Fix *fix, Error *err) {
    NewTerminal *terminal = fix->result->terminal;
    Context context = *fix->context;
    Diagnosis found;
    if (!terminal->shell || terminal->problem) return true;
    NewTerminal login = new_terminal(fix->context, true);
    if (login.problem || !differs_for_cuda(context.arena, &fix->env, &login.env)) return true;
    context.env = login.env;
    if (!diagnose(&context, (DoctorOptions){.examine.skip = "a first look"}, &found, err)) return false;
    FindingList caused = name_culprits(fix->context, &fix->lookup, found.findings);
    VEC_EACH (const Finding, finding, caused) {
        if (finding->severity == SEVERITY_INFO || findings_find(fix->result->diagnosis.findings, finding->id))
            continue;
        *terminal = login;
        return diagnose_in(fix, login.env, err);
    }
    return true;
}

static bool repair(Fix *fix, Error *err) {
    const Context *context = fix->context;
    if (!diagnose_in(fix, context->env, err) || (fix->options->packages && !run_package_rounds(fix, err)))
        return false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool changed = false;
        if (!run_round(fix, &changed, err)) return false;
        /* A shell that starts may write files of its own. */
        if (context->dry_run || (round && !changed)) break;
        NewTerminal *terminal = fix->result->terminal = ARENA_NEW(context->arena, NewTerminal);
        *terminal = new_terminal(context, false);
        bool is_news = changed || differs_for_cuda(context->arena, &fix->env, &terminal->env);
        if ((is_news && !diagnose_in(fix, terminal->env, err)) || !check_login(fix, err)) return false;
    }
    return true;
}

bool fix_machine(const Context *context, const FixOptions *options, FixResult *result, Error *err) {
    Fix fix = {context, options, .result = result, .python = options->python};
    *result = (FixResult){0};
    if (!check_ids(context, options->ids, err) || !context_lookup(context, &fix.lookup, err) ||
        !change_prepare(context, "fix", options->ids, fix.lookup.settings->home, &fix.change, err))
        return false;
    bool ok = repair(&fix, err);
    result->unrepaired = findings_to_repair(&fix);
    VEC_EACH (const Finding, finding, result->tackled)
        if (result->terminal && !findings_find(result->diagnosis.findings, finding->id))
            VEC_PUSH(context->arena, result->repaired, *finding);
    /* The rounds before one that was declined stand. */
    ok = apply_finish(&fix.change, true, err) && ok;
    /* A package that was only installed again leaves no entry. */
    result->can_be_undone = fix.change.entry.folder && fs_info(fix.change.entry.folder).kind == FILE_FOLDER;
    return ok;
}

#include "cli/examination.h"
#include "cli/new_terminal.h"
#include "cli/repairing.h"

#include "base/pattern.h"
#include "change/shells/switch.h"
#include "report/plan.h"
#include "report/report.h"
#include "rules/checks/judge.h"

/* One repair can bring the next fault to light. */
enum { MOST_ROUNDS = 4 };

static const Option OPTIONS[] = {
    {"quick", NULL, "compile nothing and start no CUDA context"}, OPTION_SYSTEM, OPTION_TIMEOUT, {0}};

typedef struct {
    Invocation *call;
    Chooser chooser;
    Change change;
    Environment env; /* where `diagnosis` was made */
    Diagnosis diagnosis;
    FindingList tackled;
    Choice choice; /* for new terminals, when this round is about one */
    Plan plan;     /* all that was done, or else proposed */
    bool proposed_only;
    NewTerminal *terminal; /* NULL until one has been asked */
} Fix;

static bool check_ids(const Invocation *call, Error *err) {
    TextList known = {0};
    VEC_EACH (const Cause, cause, call->manifests.causes) VEC_PUSH(call->arena, known, cause->id);
    VEC_EACH (const Text, id, call->operands) {
        if (text_list_has(known, *id)) continue;
        const char *near = text_nearest(*id, known);
        error_set(err, ERR_USAGE, "there is no finding '%s'", text_shorten(call->arena, *id, 80));
        return near ? error_remedy(err, "did you mean %s?", near)
                    : error_remedy(err, "'cudaenv doctor' shows each finding's id in brackets");
    }
    return true;
}

static bool was_named(const Invocation *call, const Finding *finding) {
    return text_list_has(call->operands, finding->id);
}

static bool is_wanted(const Invocation *call, const Finding *finding) {
    return can_repair(call, finding) && (!call->operands.len || was_named(call, finding));
}

static bool diagnose(Fix *fix, Environment env, Error *err) {
    Invocation doctor = *fix->call;
    ExamineOptions options = {.skip = option_value(&doctor, "quick") ? "--quick runs none" : NULL};
    doctor.keeps_secrets = true;
    doctor.env = fix->env = env;
    fix->diagnosis = (Diagnosis){0};
    if (!examine_as_asked(&doctor, options, &fix->diagnosis, err)) return false;
    judge(doctor.arena, &doctor.manifests, &fix->diagnosis);
    name_culprits(fix->call, &fix->chooser, fix->diagnosis.findings);
    return true;
}

static bool plan_round(Fix *fix, FindingList *wanted, Plan *plan, Error *err) {
    VEC_EACH (const Finding, finding, fix->diagnosis.findings)
        if (is_wanted(fix->call, finding)) VEC_PUSH(fix->call->arena, *wanted, *finding);
    fix->choice = (Choice){0};
    return plan_repairs(fix->call, &fix->chooser, &fix->env, *wanted, &fix->choice, plan, err);
}

static void add_round(Fix *fix, FindingList wanted, const Plan *plan) {
    Arena *arena = fix->call->arena;
    VEC_EACH (const Finding, finding, wanted)
        if (!findings_find(fix->tackled, finding->id) || plan->actions.len)
            VEC_PUSH(arena, fix->tackled, *finding);
    VEC_EACH (const Action, action, plan->actions) VEC_PUSH(arena, fix->plan.actions, *action);
    VEC_EACH (const Text, step, plan->left_to_user) text_list_add_new(arena, &fix->plan.left_to_user, *step);
}

static int perform_round(Fix *fix, FindingList wanted, const Plan *plan) {
    const Invocation *call = fix->call;
    Arena *arena = call->arena;
    Style style = output_style(call);
    bool dry_run = option_value(call, "dry-run");
    Error err;
    print_for_people(call, report_to_repair(arena, style, wanted, fix->choice.path ? &fix->choice : NULL),
                     STATUS_OK);
    if (dry_run || !option_value(call, "yes"))
        print_for_people(call, report_plan(arena, style, plan, false), STATUS_OK);
    int status = dry_run ? STATUS_OK : ask_to_go_ahead(call);
    if (dry_run || status != STATUS_OK) {
        fix->proposed_only = !fix->plan.actions.len;
        if (fix->proposed_only) add_round(fix, wanted, plan);
        return status;
    }
    if (!apply_plan(&fix->change, plan, &err)) {
        apply_finish(&fix->change, false, NULL);
        fix->plan = (Plan){0};
        print_error(arena, &err);
        return STATUS_FAILED;
    }
    add_round(fix, wanted, plan);
    return print_for_people(call, text_format(arena, "%s\n", report_plan(arena, style, plan, true)),
                            STATUS_OK);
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
    Invocation doctor = *fix->call;
    Diagnosis found = {0};
    if (!fix->terminal->shell || fix->terminal->problem) return true;
    NewTerminal login = new_terminal(fix->call, true);
    if (login.problem || !differs_for_cuda(doctor.arena, &fix->env, &login.env)) return true;
    doctor.env = login.env;
    if (!examine_as_asked(&doctor, (ExamineOptions){.skip = "a first look"}, &found, err)) return false;
    judge(doctor.arena, &doctor.manifests, &found);
    FindingList caused = name_culprits(fix->call, &fix->chooser, found.findings);
    VEC_EACH (const Finding, finding, caused) {
        if (finding->severity == SEVERITY_INFO || findings_find(fix->diagnosis.findings, finding->id))
            continue;
        *fix->terminal = login;
        return diagnose(fix, login.env, err);
    }
    return true;
}

/* Repairs what this terminal shows, and then what a new one does. */
static int repair(Fix *fix) {
    Invocation *call = fix->call;
    Error err;
    if (!diagnose(fix, call->env, &err)) return print_error(call->arena, &err);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        FindingList wanted = {0};
        Plan plan = {0};
        if (!plan_round(fix, &wanted, &plan, &err)) return print_error(call->arena, &err);
        int status = plan.actions.len ? perform_round(fix, wanted, &plan) : STATUS_OK;
        if (!plan.actions.len) add_round(fix, wanted, &plan);
        /* A shell that starts may write files of its own. */
        if (status != STATUS_OK || option_value(call, "dry-run") || (round && !plan.actions.len))
            return status;
        fix->terminal = ARENA_NEW(call->arena, NewTerminal);
        *fix->terminal = new_terminal(call, false);
        bool is_news = plan.actions.len || differs_for_cuda(call->arena, &fix->env, &fix->terminal->env);
        if ((is_news && !diagnose(fix, fix->terminal->env, &err)) || !check_login(fix, &err))
            return print_error(call->arena, &err);
    }
    return STATUS_OK;
}

static FindingList findings_repaired(const Fix *fix) {
    FindingList repaired = {0};
    VEC_EACH (const Finding, finding, fix->tackled)
        if (fix->terminal && !findings_find(fix->diagnosis.findings, finding->id))
            VEC_PUSH(fix->call->arena, repaired, *finding);
    return repaired;
}

static const char *where_checked(const Fix *fix) {
    const NewTerminal *terminal = fix->terminal;
    Arena *arena = fix->call->arena;
    if (!terminal->shell) return "Checked with the saved variables, which a new terminal gets:\n\n";
    const char *shell = text_printable(arena, terminal->shell);
    if (!terminal->problem)
        return text_format(arena, "Checked in a new %s%s:\n\n", terminal->login ? "login " : "", shell);
    return text_format(
        arena, "A new terminal could not be checked, since %s %s.\nChecked as if it ran 'cudaenv env':\n\n",
        shell, terminal->problem);
}

static const char *closing_words(const Fix *fix) {
    const Invocation *call = fix->call;
    Buffer text = {.arena = call->arena};
    bool needs_system = false, changed = fix->plan.actions.len;
    VEC_EACH (const Finding, finding, fix->diagnosis.findings)
        VEC_EACH (const Repair, each, finding->repairs) needs_system = needs_system || each->shared;
    if (needs_system && !option_value(call, "system"))
        buffer_add(&text, "The machine's own variables need an administrator. In an elevated prompt, "
                          "run:\n" FIX_COMMAND_INDENT "cudaenv fix --system\n");
    if (!fix->terminal) {
        buffer_add(&text,
                   changed ? "Nothing was changed, since this is a dry run.\n" : "Nothing would change.\n");
        return buffer_text(&text);
    }
    if (!changed)
        buffer_add(&text, fix->tackled.len
                              ? "Nothing was changed.\n"
                              : "Nothing was changed: no finding is one that cudaenv can repair.\n");
    if (findings_repaired(fix).len)
        buffer_add(&text, "This terminal keeps its old variables: open a new one.\n");
    if (findings_find(findings_repaired(fix), "env.pin-mismatch") && fix->diagnosis.snapshot.pin)
        buffer_format(&text, "A terminal follows the pin when it starts in this project. After cd, run: %s\n",
                      refresh_command(call));
    if (changed)
        buffer_format(&text, "To take it all back, run: cudaenv undo%s\n",
                      option_value(call, "system") ? " --system" : "");
    return buffer_text(&text);
}

static int status_of(const Fix *fix) {
    if (!fix->terminal) return STATUS_OK;
    VEC_EACH (const Finding, finding, fix->diagnosis.findings)
        if (was_named(fix->call, finding) ||
            (is_wanted(fix->call, finding) && finding->severity != SEVERITY_INFO))
            return STATUS_FAILED;
    return fix->diagnosis.verdict >= VERDICT_BROKEN ? STATUS_FAILED : STATUS_OK;
}

static int print_outcome(const Fix *fix) {
    const Invocation *call = fix->call;
    Arena *arena = call->arena;
    Style style = output_style(call);
    Buffer text = {.arena = arena};
    if (!fix->plan.actions.len) buffer_add(&text, report_plan(arena, style, &fix->plan, true));
    if (fix->terminal) {
        Diagnosis shown = fix->diagnosis;
        diagnosis_hide_secrets(arena, &shown);
        /* What it has just failed to repair is for the user after all. */
        shown.findings = findings_by_severity(arena, shown.findings);
        VEC_EACH (Finding, finding, shown.findings)
            finding->fixable = finding->fixable && !is_wanted(call, finding);
        buffer_format(&text, "%s%s", where_checked(fix), report_doctor(arena, style, &shown));
    } else {
        Page page = page_new(arena, style);
        FindingList left = {0};
        VEC_EACH (const Finding, finding, fix->diagnosis.findings)
            if (!finding->fixable && !is_wanted(call, finding)) VEC_PUSH(arena, left, *finding);
        page_findings(&page, left);
        buffer_add(&text, buffer_text(&page.text));
    }
    buffer_format(&text, "%s%s", text.len ? "\n" : "", closing_words(fix));
    return print_for_people(call, buffer_text(&text), status_of(fix));
}

static json_t *fix_json(const Fix *fix) {
    Arena *arena = fix->call->arena;
    json_t *document = diagnosis_to_json(arena, &fix->diagnosis),
           *plan = report_plan_json(arena, &fix->plan, !fix->proposed_only);
    json_object_update(document, plan);
    json_decref(plan);
    json_object_set_new(document, "repaired", findings_to_json(arena, findings_repaired(fix)));
    json_object_set_new(document, "new_terminal", json_boolean(fix->terminal && !fix->terminal->problem));
    return document;
}

static int run(Invocation *call) {
    Fix fix = {.call = call};
    Error err;
    if (!check_ids(call, &err) || !chooser_for(call, &fix.chooser, &err) ||
        !change_begin(call, "fix", fix.chooser.settings->home, &fix.change, &err))
        return print_error(call->arena, &err);
    int status = repair(&fix);
    if (!apply_finish(&fix.change, true, &err)) return print_error(call->arena, &err);
    if (status == STATUS_OK) status = print_outcome(&fix);
    return call->json && fix.diagnosis.snapshot.facts ? print_json(call, fix_json(&fix), status) : status;
}

const Command fix_command = {
    .name = "fix",
    .operands = "[ID...]",
    .summary = "Repair the paths, variables and compiler choice that doctor finds wrong",
    .details = "It shows its plan and asks, then checks again in a new terminal and says what is left.\n"
               "With no terminal and no --yes it changes nothing and exits 2. 'cudaenv undo' takes it back.\n"
               "What needs root or a restart is printed as a command, and never attempted.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

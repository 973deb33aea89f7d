#include "cli/options.h"

#include "report/plan.h"
#include "report/report.h"
#include "workflows/default_toolkit.h"
#include "workflows/fix.h"

static const Option OPTIONS[] = {
    {"quick", NULL, "compile nothing and start no CUDA context"},
    {"packages", NULL, "also repair the Python environment, with its own package manager"},
    OPTION_PYTHON,
    OPTION_SYSTEM,
    OPTION_TIMEOUT,
    {0}};

static void show(const Context *context, FindingList findings, const Choice *choice, const Plan *plan) {
    const Invocation *call = context->console.data;
    Style style = output_style(call);
    print_for_people(call, report_to_repair(call->arena, style, findings, choice), STATUS_OK);
    if (context->dry_run || !context->yes)
        print_for_people(call, report_plan(call->arena, style, plan, false), STATUS_OK);
}

static void show_done(const Context *context, const Plan *plan) {
    const Invocation *call = context->console.data;
    print_for_people(
        call, text_format(call->arena, "%s\n", report_plan(call->arena, output_style(call), plan, true)),
        STATUS_OK);
}

static const char *where_checked(Arena *arena, const NewTerminal *terminal) {
    if (!terminal->shell) return "Checked with the saved variables, which a new terminal gets:\n\n";
    const char *shell = text_printable(arena, terminal->shell);
    if (!terminal->problem)
        return text_format(arena, "Checked in a new %s%s:\n\n", terminal->login ? "login " : "", shell);
    return text_format(
        arena, "A new terminal could not be checked, since %s %s.\nChecked as if it ran 'cudaenv env':\n\n",
        shell, terminal->problem);
}

static const char *closing_words(const Invocation *call, const FixResult *fix) {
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
    bool changed_variables = false;
    VEC_EACH (const Finding, finding, fix->repaired) changed_variables |= finding->repairs.len > 0;
    if (changed_variables) buffer_add(&text, "This terminal keeps its old variables: open a new one.\n");
    if (findings_find(fix->repaired, "env.pin-mismatch") && fix->diagnosis.snapshot.pin)
        buffer_format(&text, "A terminal follows the pin when it starts in this project. After cd, run: %s\n",
                      refresh_command(&call->env));
    if (fix->can_be_undone)
        buffer_format(&text, "To take it all back, run: cudaenv undo%s\n",
                      option_value(call, "system") ? " --system" : "");
    return buffer_text(&text);
}

static int status_of(const Invocation *call, const FixResult *fix) {
    if (!fix->terminal) return STATUS_OK;
    VEC_EACH (const Text, id, call->operands)
        if (findings_find(fix->diagnosis.findings, *id)) return STATUS_FAILED;
    bool left = findings_count(fix->unrepaired, SEVERITY_INFO) < fix->unrepaired.len;
    return left || fix->diagnosis.verdict >= VERDICT_BROKEN ? STATUS_FAILED : STATUS_OK;
}

static const char *outcome_text(const Invocation *call, const FixResult *fix) {
    Arena *arena = call->arena;
    Page page = page_new(arena, output_style(call));
    Diagnosis shown = fix->diagnosis;
    shown.findings = (FindingList){0};
    diagnosis_hide_secrets(arena, &shown);
    VEC_EACH (const Finding, finding, fix->diagnosis.findings) {
        bool was_ours = findings_find(fix->unrepaired, finding->id) != NULL;
        bool is_planned =
            finding->packages && !finding->packages->obstacle && findings_find(fix->tackled, finding->id);
        if (!fix->terminal && (finding->fixable || was_ours || is_planned)) continue;
        VEC_PUSH(arena, shown.findings, *finding);
        /* What it has just failed to repair is for the user after all. */
        if (was_ours) shown.findings.items[shown.findings.len - 1].fixable = false;
        VEC_EACH (const Finding, earlier, fix->tackled)
            if (text_equals(earlier->fix, finding->fix))
                shown.findings.items[shown.findings.len - 1].packages = NULL;
    }
    if (fix->terminal)
        buffer_format(&page.text, "%s%s", where_checked(arena, fix->terminal),
                      report_doctor(arena, page.style, &shown));
    else page_findings(&page, shown.findings);
    Plan rest = {.left_to_user = fix->left_packages};
    const char *left = report_plan(arena, page.style, fix->plan.actions.len ? &rest : &fix->plan, true);
    return text_format(arena, "%s%s%s%s", left, buffer_text(&page.text), *left || page.text.len ? "\n" : "",
                       closing_words(call, fix));
}

static json_t *fix_json(Arena *arena, const FixResult *fix) {
    json_t *document = diagnosis_to_json(arena, &fix->diagnosis);
    json_object_update_new(document, report_plan_json(arena, &fix->plan, !fix->proposed_only));
    json_object_set_new(document, "repaired", findings_to_json(arena, fix->repaired));
    json_object_set_new(document, "new_terminal", json_boolean(fix->terminal && !fix->terminal->problem));
    return document;
}

static int run(Invocation *call) {
    Context context = context_of(call);
    FixOptions options = {call->operands,
                          option_value(call, "quick") != NULL,
                          option_value(call, "packages") != NULL,
                          option_value(call, "python"),
                          show,
                          show_done};
    FixResult result;
    Error err;
    int status = fix_machine(&context, &options, &result, &err)
                     ? print_for_people(call, outcome_text(call, &result), status_of(call, &result))
                     : print_error(call->arena, &err);
    return call->json && result.diagnosis.snapshot.facts
               ? print_json(call, fix_json(call->arena, &result), status)
               : status;
}

const Command fix_command = {
    .name = "fix",
    .operands = "[ID...]",
    .summary = "Repair the paths, variables and compiler choice that doctor finds wrong",
    .details = "It shows its plan and asks, then checks again in a new terminal and says what is left.\n"
               "With no terminal and no --yes it changes nothing and exits 2. 'cudaenv undo' takes it back.\n"
               "What needs root or a restart is printed as a command, and never attempted.\n"
               "It installs nothing unless it is given --packages.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

#include "cli/examination.h"
#include "cli/installing.h"
#include "cli/last_word.h"

#include "change/shells/switch.h"
#include "knowledge/fit.h"
#include "report/phrases.h"
#include "report/plan.h"
#include "report/report.h"
#include "rules/checks/judge.h"

static const Option OPTIONS[] = {OPTIONS_CONTENTS,
                                 {"prefix", "DIR", "install into this folder, which is new or empty"},
                                 OPTIONS_SOURCE,
                                 OPTION_NO_MODIFY_PATH,
                                 {0}};

/* What is planned, and then what was done. */
typedef struct {
    InstallPlan install;
    Plan wiring;
    Change change;
    FindingList foreseen; /* what the driver and the compiler lack */
    bool installed;
    bool defeated;    /* by a line of a profile */
    Diagnosis *proof; /* NULL until doctor has run */
} Setup;

static void foresee(const Invocation *call, Setup *setup, FindingList findings) {
    Page page = page_new(call->arena, output_style(call));
    page_findings(&page, findings);
    if (findings.len) page_end_line(&page);
    print_for_people(call, buffer_text(&page.text), STATUS_OK);
    VEC_EACH (const Finding, finding, findings) VEC_PUSH(call->arena, setup->foreseen, *finding);
}

/* Any update of the release will do, unless one was asked for. */
static void note_toolkit_at_hand(const Invocation *call, const Snapshot *machine, Version asked,
                                 InstallPlan *install) {
    Version wanted = asked.count > 2 ? asked : version_prefix(install->receipt.label, 2);
    if (install->is_done || install->extends) return;
    VEC_EACH (const Toolkit, toolkit, machine->toolkits) {
        if (toolkit->problem || toolkit->missing.len ||
            !toolkit_is_version(&call->manifests, toolkit, wanted))
            continue;
        VEC_PUSH(call->arena, install->notes,
                 text_format(call->arena,
                             "CUDA %s is in %s already: 'cudaenv use %s' would do, with no download",
                             toolkit_name(toolkit).text, toolkit->path, wanted.text));
        return;
    }
}

/* The version that was given, or else the project's, or else the newest that suits. */
static bool plan_install(Invocation *call, const Installer *installer, InstallRequest *request,
                         InstallPlan *install, Error *err) {
    const Pin *pin = call->operands.len ? NULL : request->machine->pin;
    const char *version = call->operands.len ? call->operands.items[0] : pin ? pin->version.text : "auto";
    if (!choose_check_pin(pin, err)) return false;
    if (!installing_plan(call, installer, request, version, install, err))
        return pin && error_context(err, "%s pins CUDA %s%s%s", pin->file, version, *err->context ? ": " : "",
                                    text_copy(call->arena, err->context));
    if (pin)
        VEC_PUSH(call->arena, install->reasons,
                 text_format(call->arena, "%s pins CUDA %s.", pin->file, version));
    note_toolkit_at_hand(call, request->machine, version_parse(version), install);
    return true;
}

static bool show_plan(const Invocation *call, const Chooser *chooser, const Snapshot *machine, Setup *setup,
                      Error *err) {
    Arena *arena = call->arena;
    const InstallPlan *install = &setup->install;
    const Receipt *receipt = &install->receipt;
    Choice choice = choice_foreseen(arena, install->destination, receipt);
    Toolkit planned = {choice.path, choice.nvcc, .label = choice.name};
    if (install->is_done && !choose_toolkit(chooser, planned.path, &choice, err)) return false;
    if (!plan_default(call, chooser, &choice, &setup->wiring, err)) return false;
    foresee(call, setup,
            judge_planned_toolkit(arena, &call->manifests, machine, planned, receipt->compiler != NULL));
    print_for_people(call, install_describe(arena, install), STATUS_OK);
    /* With --yes the same lines follow at once, as done. */
    if (option_value(call, "dry-run") || !option_value(call, "yes"))
        print_for_people(call, report_plan(arena, output_style(call), &setup->wiring, false), STATUS_OK);
    return true;
}

/* With the toolkit's environment, as a new terminal will have it. */
static int prove(const Invocation *call, const Chooser *chooser, const Choice *choice, Setup *setup) {
    Arena *arena = call->arena;
    Invocation doctor = {.arena = arena, .manifests = call->manifests};
    Diagnosis *diagnosis = ARENA_NEW(arena, Diagnosis);
    Error err;
    if (!switch_enter(arena, choice, &chooser->env, call->env.windows ? SWITCH_NO_COMPILER : 0, &doctor.env,
                      &err) ||
        !examine_as_asked(&doctor, (ExamineOptions){.libraries = LIBRARIES_OF_TOOLKIT}, diagnosis, &err))
        return print_error(arena, &err);
    judge(arena, &call->manifests, diagnosis);
    setup->proof = diagnosis;
    bool wired = !option_value(call, "no-modify-path") && !setup->wiring.left_to_user.len;
    const char *how = wired ? "New terminals have it. For this one" : "To use it in a terminal";
    const char *text = text_format(arena, "\n%s\nCUDA %s is your default. %s, run: %s\n",
                                   report_doctor(arena, output_style(call), diagnosis), choice->name.text,
                                   how, refresh_command(call));
    return print_for_people(
        call, text, diagnosis->verdict >= VERDICT_BROKEN || setup->defeated ? STATUS_FAILED : STATUS_OK);
}

/* Leaves in `setup->wiring` only what was done. */
static int wire_and_prove(const Invocation *call, const Chooser *chooser, Setup *setup) {
    Arena *arena = call->arena;
    Choice choice;
    Error err;
    setup->wiring = (Plan){0};
    bool ok = choose_toolkit(chooser, setup->install.destination, &choice, &err) &&
              plan_default(call, chooser, &choice, &setup->wiring, &err) &&
              apply_default(call, chooser, &choice, &setup->change, &setup->wiring, &setup->defeated, &err);
    ok = apply_finish(&setup->change, ok, &err);
    if (!ok) setup->wiring = (Plan){0};
    int status =
        print_for_people(call, report_plan(arena, output_style(call), &setup->wiring, true), STATUS_OK);
    if (ok) return status == STATUS_OK ? prove(call, chooser, &choice, setup) : status;
    print_error(arena, &err);
    return STATUS_FAILED;
}

static json_t *setup_json(Arena *arena, const Setup *setup) {
    json_t *document = report_plan_json(arena, &setup->wiring, setup->installed);
    if (setup->installed && !setup->install.is_done) json_object_set_new(document, "changed", json_true());
    json_object_set_new(document, "install", install_plan_json(arena, &setup->install));
    json_t *report = setup->proof ? diagnosis_to_json(arena, setup->proof)
                                  : json_pack("{s:o}", "findings", findings_to_json(arena, setup->foreseen));
    json_object_update(document, report);
    json_decref(report);
    return document;
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Chooser chooser;
    Installer installer;
    InstallRequest request;
    Setup setup = {0};
    Diagnosis before = {0};
    Error err;
    if (call->operands.len > 1) {
        error_set(&err, ERR_USAGE, "setup takes at most one version");
        return print_error(arena, &err);
    }
    if (!chooser_for(call, &chooser, &err) || !installing_prepare(call, &installer, &request, &err) ||
        !change_begin(call, "setup", chooser.settings->home, &setup.change, &err))
        return print_error(arena, &err);
    chooser.takes_over = true;
    Invocation survey = {.arena = arena, .env = chooser.env, .manifests = call->manifests};
    if (!examine_as_asked(&survey, (ExamineOptions){.skip = "setup runs them last"}, &before, &err))
        return print_error(arena, &err);
    print_for_people(
        call, text_format(arena, "%s\n", text_printable(arena, phrase_host(arena, &before.snapshot.host))),
        STATUS_OK);
    foresee(call, &setup, judge_driver_before_setup(arena, &call->manifests, &before.snapshot));

    request.machine = &before.snapshot;
    request.alternatives = MAY_ADD_GCC | (option_value(call, "yes") ? 0U : MAY_SWITCH_SOURCE);
    if (!plan_install(call, &installer, &request, &setup.install, &err) ||
        !show_plan(call, &chooser, &before.snapshot, &setup, &err))
        return print_error(arena, &err);
    bool acts = !option_value(call, "dry-run");
    int status = acts ? ask_to_go_ahead(call) : STATUS_OK;
    if (acts && status == STATUS_OK) {
        if (!apply_install(&setup.change, &installer, &setup.install, &err)) {
            apply_finish(&setup.change, false, NULL);
            return print_error(arena, &err);
        }
        setup.installed = true;
        installing_remember_source(call, &installer, &setup.install);
        status = wire_and_prove(call, &chooser, &setup);
    }
    return call->json ? print_json(call, setup_json(arena, &setup), status) : status;
}

const Command setup_command = {
    .name = "setup",
    .operands = "[VERSION]",
    .summary = "Choose a toolkit for this machine, install it, wire it in and prove it",
    .details = "Given no version it takes the project's .cuda-version, or else the newest that suits the\n"
               "GPU, the driver and the compiler. It needs no root.\n"
               "It shows its plan and asks; with no terminal and no --yes it changes nothing and exits 2.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

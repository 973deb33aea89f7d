#include "cli/options.h"

#include "report/phrases.h"
#include "report/plan.h"
#include "report/report.h"
#include "workflows/default_toolkit.h"
#include "workflows/setup.h"

static const Option OPTIONS[] = {OPTIONS_CONTENTS,
                                 {"prefix", "DIR", "install into this folder, which is new or empty"},
                                 OPTIONS_SOURCE,
                                 OPTION_NO_MODIFY_PATH,
                                 {0}};

static void show(const Context *context, const SetupResult *so_far) {
    const Invocation *call = context->console.data;
    Arena *arena = call->arena;
    Page page = page_new(arena, output_style(call));
    bool planned = so_far->stage == SETUP_PLANNED;
    FindingList faults = planned ? so_far->toolkit_faults : so_far->driver_faults;
    if (!planned)
        print_for_people(
            call,
            text_format(arena, "%s\n", text_printable(arena, phrase_host(arena, &so_far->machine->host))),
            STATUS_OK);
    page_findings(&page, faults);
    if (faults.len) page_end_line(&page);
    if (planned) buffer_add(&page.text, install_describe(arena, &so_far->install));
    /* With --yes the same lines follow, as done. */
    if (planned && (context->dry_run || !context->yes))
        buffer_add(&page.text, report_plan(arena, page.style, &so_far->profiles, false));
    print_for_people(call, buffer_text(&page.text), STATUS_OK);
}

static const char *proof_text(const Invocation *call, const SetupResult *result) {
    Arena *arena = call->arena;
    Style style = output_style(call);
    bool in_new_terminals = !option_value(call, "no-modify-path") && !result->profiles.left_to_user.len;
    return text_format(arena, "%s\n%s\nCUDA %s is your default. %s, run: %s\n",
                       report_plan(arena, style, &result->profiles, true),
                       report_doctor(arena, style, &result->proof), result->choice.name.text,
                       in_new_terminals ? "New terminals have it. For this one" : "To use it in a terminal",
                       refresh_command(&call->env));
}

static json_t *setup_json(Arena *arena, const SetupResult *result) {
    bool installed = result->stage >= SETUP_INSTALLED;
    FindingList faults = findings_by_severity(arena, result->driver_faults);
    VEC_EACH (const Finding, finding, result->toolkit_faults) VEC_PUSH(arena, faults, *finding);
    json_t *document = report_plan_json(arena, &result->profiles, installed);
    if (installed && !result->install.is_done) json_object_set_new(document, "changed", json_true());
    json_object_set_new(document, "install", install_plan_json(arena, &result->install));
    json_object_update_new(document, result->stage == SETUP_PROVED
                                         ? diagnosis_to_json(arena, &result->proof)
                                         : json_pack("{s:o}", "findings", findings_to_json(arena, faults)));
    return document;
}

static int run(Invocation *call) {
    Context context = context_of(call);
    SetupOptions options = {.show = show};
    SetupResult result;
    Error err;
    if (call->operands.len > 1) return print_usage_error(call, "setup takes at most one version");
    if (!read_install_options(call, &options.install, &err)) return print_error(call->arena, &err);
    options.install.request.version = call->operands.len ? call->operands.items[0] : NULL;

    int status = set_up(&context, &options, &result, &err) ? STATUS_OK : print_error(call->arena, &err);
    if (result.stage == SETUP_PROVED)
        status = print_for_people(call, proof_text(call, &result),
                                  result.proof.verdict >= VERDICT_BROKEN || result.overridden ? STATUS_FAILED
                                                                                              : STATUS_OK);
    bool has_result = result.stage == SETUP_PLANNED || result.stage >= SETUP_INSTALLED;
    return call->json && has_result ? print_json(call, setup_json(call->arena, &result), status) : status;
}

const Command setup_command = {
    .name = "setup",
    .operands = "[VERSION]",
    .summary = "Choose a toolkit for this machine, install it, add it to PATH and prove it",
    .details = "Given no version it takes the project's .cuda-version, or else the newest that is\n"
               "compatible with the GPU, the driver and the compiler. It needs no root.\n"
               "It shows its plan and asks; with no terminal and no --yes it changes nothing and exits 2.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

#include "cli/examination.h"

#include "report/report.h"

static const Option OPTIONS[] = {OPTION_PYTHON, OPTION_ROOT, OPTION_TIMEOUT, {0}};

static int run(Invocation *call) {
    Diagnosis found = {0};
    Error err;
    if (!examine_as_asked(call, (ExamineOptions){.skip = "detect runs none", .read_python = true}, &found,
                          &err))
        return print_error(call->arena, &err);
    if (call->json) return print_json(call, snapshot_to_json(call->arena, &found.snapshot), STATUS_OK);
    return print_text(report_snapshot(call->arena, output_style(call), &found.snapshot), STATUS_OK);
}

const Command detect_command = {
    .name = "detect",
    .summary = "List what is installed, without judging it",
    .details = "With --json this is a snapshot, which 'cudaenv doctor --from' can judge elsewhere.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

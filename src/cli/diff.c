#include "cli/options.h"

#include "platform/text_file.h"
#include "report/fleet/comparison.h"
#include "rules/fleet/saved_report.h"

static const Option OPTIONS[] = {OPTION_REDACT, {0}};

static bool load(const Invocation *call, const char *path, Diagnosis *diagnosis, Error *err) {
    Arena *arena = call->arena;
    bool from_input = text_equals(path, "-");
    Slice text;
    if (text_file_read(arena, from_input ? NULL : path, REPORT_MAX_BYTES, &text, err) &&
        saved_report_judge(arena, &call->manifests, text, diagnosis, err))
        return true;
    err->kind = ERR_INPUT;
    return error_context(err, "cannot read %s",
                         from_input ? "standard input" : text_format(arena, "'%s'", path));
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Diagnosis machines[2] = {0};
    Error err;
    if (call->operands.len != 2)
        return print_usage_error(
            call, "diff takes two files; save one on each machine with 'cudaenv doctor --json > NAME.json'");
    const Text *files = call->operands.items;
    if (text_equals(files[0], "-") && text_equals(files[1], "-"))
        return print_usage_error(call, "only one of the two can be standard input");
    if (!load(call, files[0], &machines[0], &err) || !load(call, files[1], &machines[1], &err))
        return print_error(arena, &err);
    Comparison comparison = {{machines[0].snapshot.host.name, machines[1].snapshot.host.name},
                             .machines = {&machines[0], &machines[1]}};
    /* As when one machine is compared before and after a change. */
    bool by_file = !text_or(comparison.names[0], NULL) || !text_or(comparison.names[1], NULL) ||
                   text_equals(comparison.names[0], comparison.names[1]);
    for (int side = 0; side < 2; side++) {
        if (by_file) comparison.names[side] = files[side];
        if (option_value(call, "redact")) comparison.names[side] = side ? "B" : "A";
    }
    if (option_value(call, "redact")) redact_diagnoses(arena, machines, 2);
    compare(arena, &comparison);
    int status = comparison_differs(&comparison) ? STATUS_FAILED : STATUS_OK;
    if (call->json) return print_json(call, comparison_to_json(arena, &comparison), status);
    Outlet out = output_open();
    Document document = output_document(call, &out);
    comparison_write_document(&document, &comparison);
    return output_close(&out, status);
}

const Command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Say why CUDA works on one machine and not on another",
    .details = "A and B are what 'cudaenv doctor --json' saved on each; - is standard input, as in\n"
               "  cudaenv doctor --json | cudaenv diff theirs.json -\n"
               "The likeliest cause comes first. It exits 1 when they differ.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

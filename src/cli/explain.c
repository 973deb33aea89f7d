#include "cli/options.h"

#include "platform/system.h"
#include "report/explain.h"
#include "workflows/explain.h"

static const Option OPTIONS[] = {
    {"no-detect", NULL, "the log is from another machine, so do not look at this one"},
    OPTION_PYTHON,
    OPTION_TIMEOUT,
    {0},
};

/* Standard output is the command's, unless JSON goes there. */
static int run_command(Invocation *call, const Context *context, ExplainOptions options) {
    Explanation explanation;
    Error err;
    int status = 0;
    if (call->after_dashes != call->operands.len)
        return print_usage_error(call, "explain takes a log or a command after --, and not both");
    options.command = call->operands;
    options.show_output = call->json ? print_passed_on : print_as_own;
    if (!explain_failure_of(context, &options, &status, &explanation, &err))
        return print_error(call->arena, &err);
    if (call->json) return print_json(call, explanation_json(call->arena, &explanation), status);
    if (status)
        print_progress(explanation.lines ? explanation_text(call->arena, output_style(call), &explanation)
                                         : "The command failed, and printed nothing.\n");
    return status;
}

static int run(Invocation *call) {
    Context context = context_of(call);
    TextList words = call->operands;
    ExplainOptions options = {words.len ? text_join(call->arena, words, " ") : "-",
                              .from_elsewhere = option_value(call, "no-detect"),
                              .python = option_value(call, "python")};
    Explanation explanation;
    Error err;
    if (call->after_dashes) return run_command(call, &context, options);
    if (!words.len && system_is_terminal(stdin))
        return print_usage_error(call, "explain needs a log, a CUDA error, an Xid or a finding id; try 'make "
                                       "2>&1 | cudaenv explain -' or 'cudaenv explain 209'");
    if (words.len > 1 && fs_info(options.words).kind == FILE_ABSENT &&
        fs_info(words.items[0]).kind == FILE_REGULAR)
        return print_usage_error(call,
                                 "explain reads one log at a time; to read several as one, pipe them in");
    if (!explain(&context, &options, &explanation, &err)) return print_error(call->arena, &err);
    int status = !explanation.understood                                ? STATUS_UNVERIFIED
                 : findings_count(explanation.findings, SEVERITY_ERROR) ? STATUS_FAILED
                                                                        : STATUS_OK;
    if (call->json) return print_json(call, explanation_json(call->arena, &explanation), status);
    return print_for_people(call, explanation_text(call->arena, output_style(call), &explanation), status);
}

const Command explain_command = {
    .name = "explain",
    .operands = "LOG|-|CODE|ID|-- COMMAND...",
    .summary = "Find the cause of an error in a build or run log, and say how to fix it",
    .details = "Takes a log, a pipe (make 2>&1 | cudaenv explain -), a pasted message, a CUDA\n"
               "error (209, cudaErrorNoDevice), an Xid (xid 79) or a finding id.\n"
               "Exits 1 when it finds an error's cause, and 3 when it recognises nothing.\n"
               "After --, it runs that command, explains its failure, and exits with its status.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

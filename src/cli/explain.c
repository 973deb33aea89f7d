#include "cli/examination.h"

#include "base/pattern.h"
#include "base/secrets.h"
#include "facts/home/own.h"
#include "facts/loader/needed_libraries.h"
#include "facts/log/log_file.h"
#include "platform/system.h"
#include "report/explain.h"
#include "rules/checks/judge.h"

#include <string.h>

static const Option OPTIONS[] = {
    {"no-detect", NULL, "the log is from another machine, so do not look at this one"},
    OPTION_PYTHON,
    OPTION_TIMEOUT,
    {0},
};

static bool no_such_thing(const Invocation *call, const char *word, Error *err) {
    TextList ids = {0};
    VEC_EACH (const Cause, cause, call->manifests.causes) VEC_PUSH(call->arena, ids, cause->id);
    const char *near = text_nearest(word, ids);
    error_set(err, ERR_USAGE, "'%s' is no file, CUDA error, Xid or finding id",
              text_shorten(call->arena, secrets_hide(call->arena, word), 200));
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "see 'cudaenv explain --help'");
}

static bool scan_file(const Invocation *call, const char *path, Scanner *scanner, Error *err) {
    if (log_file_feed(call->arena, path, scanner, err)) return true;
    err->kind = ERR_INPUT;
    return error_context(err, "cannot read %s",
                         path ? text_format(call->arena, "'%s'", path) : "standard input");
}

static bool looks_like_a_file(const char *words) {
    static const char CODE[] = "\\A(?:[A-Z]{1,3}\\d{4}|[A-Z]+_(?:STATUS|ERROR)_[A-Z_]+)\\z";
    if (text_ends_with(words, ".log") || text_ends_with(words, ".txt")) return true;
    return !strchr(words, ' ') && !pattern_matches(CODE, words);
}

static const char *find_library(const void *machine, const char *name) {
    return library_in_toolkits(machine, name);
}

/* Words that are no file are taken for a pasted message, unless they look like a file's name and say nothing.
 */
static bool explain_as_log(Invocation *call, Explainer explainer, const char *words, bool is_file,
                           Explanation *explanation, Error *err) {
    Scanner *scanner = scanner_new(call->arena, explainer.rules);
    bool ok = !is_file || scan_file(call, text_equals(words, "-") ? NULL : words, scanner, err);
    if (!is_file) scanner_feed(scanner, slice_of(words));
    LogMatches matches = scanner_finish(scanner);
    if (!ok) return false;
    *explanation = explain_log(&explainer, matches);
    if (!is_file && !explanation->understood && looks_like_a_file(words))
        return no_such_thing(call, words, err);
    if (!explanation->understood || option_value(call, "no-detect")) return true;

    Diagnosis machine = {0};
    if (!examine_as_asked(call, (ExamineOptions){.skip = "explain runs none", .read_python = true}, &machine,
                          err))
        return false;
    judge(call->arena, &call->manifests, &machine);
    Machine here = {call->arena, &call->manifests, .env = call->env};
    VEC_EACH (const Toolkit, toolkit, machine.snapshot.toolkits)
        VEC_PUSH(call->arena, here.own_toolkits, ((OwnToolkit){.path = toolkit->path}));
    explainer.machine = &machine;
    explainer.find_library = find_library;
    explainer.data = &here;
    *explanation = explain_log(&explainer, matches);
    return true;
}

static bool explain_operands(Invocation *call, LogRules *rules, Explanation *explanation, Error *err) {
    Explainer explainer = {call->arena, &call->manifests, rules, .on_windows = call->env.windows};
    const char *words = call->operands.len ? text_join(call->arena, call->operands, " ") : "-";
    if (!call->operands.len && system_is_terminal(stdin)) {
        error_set(err, ERR_USAGE, "explain needs a log, a CUDA error, an Xid or a finding id");
        return error_remedy(err, "try 'make 2>&1 | cudaenv explain -' or 'cudaenv explain 209'");
    }
    bool is_file = text_equals(words, "-") || fs_info(words).kind != FILE_ABSENT;
    if (!is_file && call->operands.len > 1 && fs_info(call->operands.items[0]).kind == FILE_REGULAR) {
        error_set(err, ERR_USAGE, "explain reads one log at a time");
        return error_remedy(err, "to read several as one, pipe them in");
    }
    if (!is_file && explain_words(&explainer, words, explanation)) return true;
    log_rules_add_messages(call->arena, &call->manifests, rules);
    return explain_as_log(call, explainer, words, is_file, explanation, err);
}

static int run(Invocation *call) {
    LogRules rules;
    Explanation explanation = {0};
    Error err;
    if (!log_rules_load(call->arena, &rules, &err) || !explain_operands(call, &rules, &explanation, &err))
        return print_error(call->arena, &err);
    int status = !explanation.understood                                ? STATUS_UNVERIFIED
                 : findings_count(explanation.findings, SEVERITY_ERROR) ? STATUS_FAILED
                                                                        : STATUS_OK;
    if (call->json) return print_json(call, explanation_json(call->arena, &explanation), status);
    return print_for_people(call, explanation_text(call->arena, output_style(call), &explanation), status);
}

const Command explain_command = {
    .name = "explain",
    .operands = "LOG|-|CODE|ID",
    .summary = "Find the cause of an error in a build or run log, and say how to fix it",
    .details = "Takes a log, a pipe (make 2>&1 | cudaenv explain -), a pasted message, a CUDA\n"
               "error (209, cudaErrorNoDevice), an Xid (xid 79) or a finding id.\n"
               "Exits 1 when it finds an error's cause, and 3 when it recognises nothing.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

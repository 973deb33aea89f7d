#include "workflows/explain.h"

#include "base/pattern.h"
#include "base/secrets.h"
#include "facts/loader/needed_libraries.h"
#include "facts/log/log_file.h"
#include "workflows/doctor.h"

#include <string.h>

static bool no_such_thing(const Context *context, const char *word, Error *err) {
    const char *near = text_nearest(word, cause_ids(context->manifests));
    error_set(err, ERR_USAGE, "'%s' is no file, CUDA error, Xid or finding id",
              text_shorten(context->arena, secrets_hide(context->arena, word), 200));
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "see 'cudaenv explain --help'");
}

static bool scan_file(const Context *context, const char *path, Scanner *scanner, Error *err) {
    if (log_file_feed(context->arena, path, scanner, err)) return true;
    err->kind = ERR_INPUT;
    return error_context(err, "cannot read %s",
                         path ? text_format(context->arena, "'%s'", path) : "standard input");
}

static bool looks_like_a_file(const char *words) {
    static const char CODE[] = "\\A(?:[A-Z]{1,3}\\d{4}|[A-Z]+_(?:STATUS|ERROR)_[A-Z_]+)\\z";
    if (text_ends_with(words, ".log") || text_ends_with(words, ".txt")) return true;
    return !strchr(words, ' ') && !pattern_matches(CODE, words);
}

static const char *find_library(const void *machine, const char *name) {
    return library_in_toolkits(machine, name);
}

static bool explain_for_machine(const Context *context, const char *python, Explainer explainer,
                                LogMatches matches, Explanation *explanation, Error *err) {
    DoctorOptions options = {.examine = {.skip = "explain runs none", .read_python = true, .python = python}};
    Diagnosis diagnosis;
    Machine machine = {context->arena, context->manifests, .env = context->env};
    if (!diagnose(context, options, &diagnosis, err)) return false;
    VEC_EACH (const Toolkit, toolkit, diagnosis.snapshot.toolkits)
        VEC_PUSH(context->arena, machine.own_toolkits, ((OwnToolkit){.path = toolkit->path}));
    explainer.machine = &diagnosis;
    explainer.find_library = find_library;
    explainer.data = &machine;
    *explanation = explain_log(&explainer, matches);
    return true;
}

bool explain(const Context *context, const ExplainOptions *options, Explanation *explanation, Error *err) {
    const char *words = options->words;
    LogRules *rules = ARENA_NEW(context->arena, LogRules);
    Explainer explainer = {context->arena, context->manifests, rules, .on_windows = context->env.windows};
    bool is_file = text_equals(words, "-") || fs_info(words).kind != FILE_ABSENT;
    if (!log_rules_load(context->arena, rules, err)) return false;
    if (!is_file && explain_words(&explainer, words, explanation)) return true;

    log_rules_add_messages(context->arena, context->manifests, rules);
    Scanner *scanner = scanner_new(context->arena, rules);
    bool ok = !is_file || scan_file(context, text_equals(words, "-") ? NULL : words, scanner, err);
    if (!is_file) scanner_feed(scanner, slice_of(words));
    LogMatches matches = scanner_finish(scanner);
    if (!ok) return false;
    *explanation = explain_log(&explainer, matches);
    /* Words are taken for a pasted message, unless they look like a file's name and say nothing. */
    if (!is_file && !explanation->understood && looks_like_a_file(words))
        return no_such_thing(context, words, err);
    return !explanation->understood || options->from_elsewhere ||
           explain_for_machine(context, options->python, explainer, matches, explanation, err);
}

bool explain_text(const Context *context, const char *log, Explanation *explanation, Error *err) {
    LogRules *rules = ARENA_NEW(context->arena, LogRules);
    Explainer explainer = {context->arena, context->manifests, rules, .on_windows = context->env.windows};
    if (!log_rules_load(context->arena, rules, err)) return false;
    log_rules_add_messages(context->arena, context->manifests, rules);
    Scanner *scanner = scanner_new(context->arena, rules);
    scanner_feed(scanner, slice_of(log));
    *explanation = explain_log(&explainer, scanner_finish(scanner));
    return true;
}

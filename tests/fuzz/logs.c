/* `explain`: any bytes are explained, and alike however they are cut into pieces. */
#include "report/explain.h"
#include "rules/finding.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *explained(const Explainer *explainer, Slice log, size_t cut) {
    Scanner *scanner = scanner_new(explainer->arena, explainer->rules);
    scanner_feed(scanner, (Slice){log.data, cut});
    scanner_feed(scanner, (Slice){log.data + cut, log.len - cut});
    Explanation explanation = explain_log(explainer, scanner_finish(scanner));
    explanation_text(explainer->arena, (Style){.width = 60}, &explanation);
    return json_render(explainer->arena, explanation_json(explainer->arena, &explanation));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Manifests manifests;
    static LogRules rules;
    static Arena *lasting;
    if (!lasting) {
        lasting = arena_new();
        if (!manifests_load(lasting, &manifests, NULL) || !log_rules_load(lasting, &rules, NULL)) abort();
        log_rules_add_messages(lasting, &manifests, &rules);
    }
    Explainer explainer = {arena_new(), &manifests, &rules, .on_windows = size % 2 == 0};
    Slice log = {(const char *)data, size};
    /* A bundle's advice may be any text too. */
    const char *advice = slice_copy(explainer.arena, log);
    raise_worded(finding_writer(explainer.arena, &manifests, NULL, explainer.on_windows), "gpu.none",
                 (Wording){.summary = advice, .fix = advice}, SEVERITY_INFO);
    Explanation looked_up;
    if (explain_words(&explainer, slice_copy(explainer.arena, log), &looked_up))
        explanation_text(explainer.arena, (Style){0}, &looked_up);
    if (!text_equals(explained(&explainer, log, 0), explained(&explainer, log, size / 2))) abort();
    arena_free(explainer.arena);
    return 0;
}

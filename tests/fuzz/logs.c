/* `explain`: any bytes are explained, and alike however they are cut into pieces. */
#include "rules/log/explain.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *explained(const Explainer *explainer, Slice log, size_t cut) {
    Scanner *scanner = scanner_new(explainer->arena, explainer->knowledge);
    scanner_feed(scanner, (Slice){log.data, cut});
    scanner_feed(scanner, (Slice){log.data + cut, log.len - cut});
    Explanation explanation = explain_log(explainer, scanner_finish(scanner));
    explanation_text(explainer->arena, (Style){.width = 60}, &explanation);
    return json_render(explainer->arena, explanation_json(explainer->arena, &explanation));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Manifests manifests;
    static Knowledge knowledge;
    static Arena *lasting;
    if (!lasting && !(manifests_load(lasting = arena_new(), &manifests, NULL) &&
                      knowledge_load(lasting, &knowledge, NULL)))
        abort();
    Explainer explainer = {arena_new(), &manifests, &knowledge, NULL, size % 2 == 0};
    Slice log = {(const char *)data, size};
    Explanation looked_up;
    if (explain_words(&explainer, slice_copy(explainer.arena, log), &looked_up))
        explanation_text(explainer.arena, (Style){0}, &looked_up);
    if (!text_equals(explained(&explainer, log, 0), explained(&explainer, log, size / 2))) abort();
    arena_free(explainer.arena);
    return 0;
}

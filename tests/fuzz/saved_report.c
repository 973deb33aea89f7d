/* `doctor --from`: whatever parses is judged and shown, and reads back as itself. */
#include "report/report.h"
#include "rules/checks/judge.h"
#include "rules/checks/require.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *judged(Arena *arena, Slice text) {
    static Manifests manifests;
    static Arena *lasting;
    Diagnosis diagnosis;
    RequirementList requirements = {0};
    if (!lasting) manifests_load(lasting = arena_new(), &manifests, NULL);
    requirements_parse(arena, slice_copy(arena, text), &requirements, NULL);
    if (!diagnosis_parse(arena, text, &diagnosis, NULL)) return NULL;
    judge(arena, &manifests, &diagnosis);
    requirements.len = 0;
    requirements_parse(arena, "gpus:2+,nvcc,cuda:12+,driver:550+,sm:80+", &requirements, NULL);
    requirements_check(arena, &manifests, requirements, &diagnosis);
    report_doctor(arena, (Style){.width = 60}, &diagnosis);
    report_probes(arena, (Style){0}, &diagnosis);
    report_snapshot(arena, (Style){0}, &diagnosis.snapshot);
    return json_render(arena, diagnosis_to_json(arena, &diagnosis));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *report = judged(arena, (Slice){(const char *)data, size});
    if (report && !judged(arena, slice_of(report))) abort();
    arena_free(arena);
    return 0;
}

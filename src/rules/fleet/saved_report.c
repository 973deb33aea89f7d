#include "rules/fleet/saved_report.h"

#include "base/secrets.h"
#include "rules/checks/judge.h"

static void keep_own_findings(Arena *arena, const Manifests *manifests, FindingList own,
                              Diagnosis *diagnosis) {
    bool seems_sound = diagnosis->verdict < VERDICT_BROKEN;
    VEC_EACH (Finding, finding, own) {
        bool error = finding->severity == SEVERITY_ERROR;
        /* That one answered the host's own question, and not the one asked now. */
        if (text_equals(finding->id, "require.unmet")) continue;
        if (!(error && seems_sound) && manifests_cause(manifests, finding->id)) continue;
        VEC_PUSH(arena, finding->evidence,
                 "the host's own cudaenv found this, and this one cannot confirm it");
        VEC_PUSH(arena, diagnosis->findings, *finding);
        if (error && seems_sound) diagnosis->verdict = VERDICT_BROKEN;
    }
    diagnosis->findings = findings_by_severity(arena, diagnosis->findings);
}

/* Whatever took the findings out of the file, the host must not pass for sound. */
static bool check_own_verdict(const json_t *document, FindingList own, const Diagnosis *diagnosis,
                              Error *err) {
    const char *verdict = json_string_value(json_object_get(document, "verdict"));
    if (diagnosis->verdict >= VERDICT_BROKEN || findings_count(own, SEVERITY_ERROR) ||
        !text_equals(verdict, VERDICT_NAMES[VERDICT_BROKEN]))
        return true;
    error_set(err, ERR_INPUT, "it says that the host is broken, and holds no error");
    return error_remedy(err, "save it again with 'cudaenv doctor --json'");
}

bool saved_report_judge(Arena *arena, const Manifests *manifests, Slice text, Diagnosis *diagnosis,
                        Error *err) {
    json_t *document = diagnosis_document(text, err);
    if (!document) return false;
    json_edit(arena, (TextEdit){secrets_hide_field, NULL}, document);
    bool ok = diagnosis_from_json(arena, document, diagnosis, err);
    if (ok) {
        judge(arena, manifests, diagnosis);
        FindingList own = findings_from_json(arena, json_object_get(document, "findings"));
        keep_own_findings(arena, manifests, own, diagnosis);
        ok = check_own_verdict(document, own, diagnosis, err);
    }
    json_decref(document);
    return ok;
}

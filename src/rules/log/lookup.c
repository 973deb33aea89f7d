/* A CUDA error by its number or name, an Xid, another tool's code, or a finding id. */
#include "rules/log/explain.h"

#include "base/pattern.h"

static Explanation of_code(const Explainer *explainer, const ErrorCode *code, const char *heading) {
    Explanation explanation = {.heading = heading, .code = code, .understood = code->cause || !code->number};
    if (!code->cause) {
        if (code->number)
            explanation.aside =
                "It points to no one cause, and to no fault of the set-up that cudaenv knows.";
        return explanation;
    }
    Finding finding = explain_cause(explainer, code->cause, code->summary, (TextList){0});
    VEC_PUSH(explainer->arena, explanation.findings, finding);
    return explanation;
}

static Explanation of_xid(const Explainer *explainer, int number) {
    Arena *arena = explainer->arena;
    const ErrorCode *xid = code_by_number(explainer->rules->xids, number);
    if (!xid)
        return (Explanation){
            .heading = text_format(
                arena, "Xid %d is not one that cudaenv knows. NVIDIA's Xid catalogue has all.", number)};
    return of_code(
        explainer, xid,
        text_format(arena, "Xid %d%s%s", number, xid->cause ? "" : ": ", xid->cause ? "" : xid->summary));
}

static Explanation of_error(const Explainer *explainer, const ErrorCode *code) {
    Arena *arena = explainer->arena;
    TextList names = {0};
    text_list_add_new(arena, &names, code->runtime);
    text_list_add_new(arena, &names, code->driver);
    return of_code(explainer, code,
                   text_format(arena, "CUDA error %d (%s)%s%s", code->number, text_join(arena, names, ", "),
                               code->message ? ": " : "", text_or(code->message, "")));
}

static Explanation of_number(const Explainer *explainer, int number) {
    Arena *arena = explainer->arena;
    const ErrorCode *code = code_by_number(explainer->rules->errors, number);
    bool also_xid = code_by_number(explainer->rules->xids, number);
    if (!code && also_xid) return of_xid(explainer, number);
    if (!code)
        return (Explanation){
            .heading = text_format(arena, "No CUDA error that cudaenv knows has the number %d.", number)};
    Explanation explanation = of_error(explainer, code);
    if (code->number != number)
        explanation.heading =
            text_format(arena, "Before CUDA 10.1, %d was today's %s", number, explanation.heading);
    if (also_xid)
        explanation.aside =
            text_format(arena, "If it came from the kernel's log, ask for 'cudaenv explain xid %d'.", number);
    return explanation;
}

static Explanation of_unknown_name(const Explainer *explainer, const char *name) {
    TextList names = {0};
    VEC_EACH (const ErrorCode, code, explainer->rules->errors) {
        if (code->runtime) VEC_PUSH(explainer->arena, names, code->runtime);
        if (code->driver) VEC_PUSH(explainer->arena, names, code->driver);
    }
    const char *near = text_nearest(name, names);
    return (Explanation){
        .heading = text_format(explainer->arena, "No CUDA error that cudaenv knows is called %s.", name),
        .aside = near ? text_format(explainer->arena, "Did you mean %s?", near) : NULL};
}

static bool of_other_code(const Explainer *explainer, const char *name, Explanation *explanation) {
    static const char ADVICE[] = "The code alone does not tell the cause. Give cudaenv the whole log.";
    Arena *arena = explainer->arena;
    VEC_EACH (const OtherCode, code, explainer->rules->others) {
        if (!text_equals_nocase(code->name, name)) continue;
        *explanation = (Explanation){.heading = code->name, .aside = ADVICE, .understood = true};
        if (code->cause) {
            Finding finding = explain_cause(explainer, code->cause, code->summary, code->clues);
            VEC_PUSH(arena, explanation->findings, finding);
        } else {
            explanation->aside = text_format(arena, "%s %s", code->summary, ADVICE);
        }
        return true;
    }
    return false;
}

bool explain_words(const Explainer *explainer, const char *words, Explanation *explanation) {
    Arena *arena = explainer->arena;
    const Cause *cause = manifests_cause(explainer->manifests, text_lower(arena, words));
    const ErrorCode *named = code_by_name(explainer->rules->errors, words);
    int xid = pattern_int(arena, "(?i)\\Axid[\\s:=_-]*(\\d+)\\z", words, -1),
        number = pattern_int(arena, "(?i)\\A(?:cuda[\\s_-]*)?(?:error[\\s:=_-]*)?(?:code\\s*)?(\\d+)\\z",
                             words, -1);
    if (cause) {
        *explanation = (Explanation){.understood = true};
        Finding finding = explain_cause(explainer, cause->id, NULL, (TextList){0});
        VEC_PUSH(arena, explanation->findings, finding);
    } else if (named) *explanation = of_error(explainer, named);
    else if (xid >= 0) *explanation = of_xid(explainer, xid);
    else if (number >= 0) *explanation = of_number(explainer, number);
    else if (pattern_matches("(?i)\\Acuda_?error\\w+\\z", words))
        *explanation = of_unknown_name(explainer, words);
    else return of_other_code(explainer, words, explanation);
    return true;
}

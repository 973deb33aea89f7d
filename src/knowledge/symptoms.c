#include "knowledge/symptoms.h"

#include "knowledge/manifests.h"

static const char *const DECISION_NAMES[] = {"", "architecture", "code", "xid", NULL};

static const Field TERM_FIELDS[] = {
    {FIELD(Term, name, FIELD_TEXT), .required = true},
    {FIELD(Term, pattern, FIELD_TEXT), .required = true},
};
static const RecordType term_type = RECORD_TYPE(Term, TERM_FIELDS);

static const Field CLUE_FIELDS[] = {
    {FIELD(Clue, name, FIELD_TEXT), .required = true},
    {FIELD_AS("keys", Clue, sign.keys, FIELD_TEXTS)},
    {FIELD_AS("pattern", Clue, sign.pattern, FIELD_TEXT)},
};
static const RecordType clue_type = RECORD_TYPE(Clue, CLUE_FIELDS);

static const Field SYMPTOM_FIELDS[] = {
    {FIELD(Symptom, cause, FIELD_TEXT), .required = true},
    {FIELD(Symptom, weight, FIELD_INT), .required = true},
    {FIELD_AS("keys", Symptom, sign.keys, FIELD_TEXTS)},
    {FIELD_AS("pattern", Symptom, sign.pattern, FIELD_TEXT)},
    {FIELD(Symptom, when, FIELD_TEXTS)},
    {FIELD(Symptom, unless, FIELD_TEXTS)},
    {FIELD(Symptom, decide, FIELD_ENUM), .names = DECISION_NAMES},
    {FIELD(Symptom, summary, FIELD_TEXT)},
    {FIELD(Symptom, fix, FIELD_TEXTS)},
};
static const RecordType symptom_type = RECORD_TYPE(Symptom, SYMPTOM_FIELDS);

static const Field REFINEMENT_FIELDS[] = {
    {FIELD(Refinement, from, FIELD_TEXT), .required = true},
    {FIELD(Refinement, when, FIELD_TEXT), .required = true},
    {FIELD(Refinement, cause, FIELD_TEXT), .required = true},
    {FIELD(Refinement, summary, FIELD_TEXT), .required = true},
};
static const RecordType refinement_type = RECORD_TYPE(Refinement, REFINEMENT_FIELDS);

static const Field REMEDY_FIELDS[] = {
    {FIELD(Remedy, cause, FIELD_TEXT), .required = true},
    {FIELD(Remedy, warning, FIELD_BOOL)},
    {FIELD(Remedy, notes, FIELD_TEXTS)},
    {FIELD(Remedy, fix, FIELD_TEXTS)},
    {FIELD(Remedy, here, FIELD_TEXT)},
};
static const RecordType remedy_type = RECORD_TYPE(Remedy, REMEDY_FIELDS);

static const Field CODE_FIELDS[] = {
    {FIELD(Code, number, FIELD_INT)},        {FIELD(Code, old_number, FIELD_INT)},
    {FIELD(Code, runtime, FIELD_TEXT)},      {FIELD(Code, driver, FIELD_TEXT)},
    {FIELD(Code, message, FIELD_TEXT)},      {FIELD(Code, cause, FIELD_TEXT)},
    {FIELD(Code, summary, FIELD_TEXT)},      {FIELD(Code, weight, FIELD_INT)},
    {FIELD(Code, common_words, FIELD_BOOL)},
};
static const RecordType code_type = RECORD_TYPE(Code, CODE_FIELDS);

static const Field OTHER_CODE_FIELDS[] = {
    {FIELD(OtherCode, name, FIELD_TEXT), .required = true},
    {FIELD(OtherCode, cause, FIELD_TEXT)},
    {FIELD(OtherCode, clues, FIELD_TEXTS)},
    {FIELD(OtherCode, summary, FIELD_TEXT), .required = true},
};
static const RecordType other_code_type = RECORD_TYPE(OtherCode, OTHER_CODE_FIELDS);

static const Field KNOWLEDGE_FIELDS[] = {
    {FIELD(Knowledge, prefix, FIELD_TEXT)},
    {FIELD(Knowledge, ignore, FIELD_TEXT)},
    {FIELD(Knowledge, terms, FIELD_RECORDS), .type = &term_type},
    {FIELD(Knowledge, clues, FIELD_RECORDS), .type = &clue_type},
    {FIELD(Knowledge, symptoms, FIELD_RECORDS), .type = &symptom_type},
    {FIELD(Knowledge, refinements, FIELD_RECORDS), .type = &refinement_type},
    {FIELD(Knowledge, remedies, FIELD_RECORDS), .type = &remedy_type},
    {FIELD(Knowledge, errors, FIELD_RECORDS), .type = &code_type},
    {FIELD(Knowledge, xids, FIELD_RECORDS), .type = &code_type},
    {FIELD(Knowledge, others, FIELD_RECORDS), .type = &other_code_type},
};
static const RecordType knowledge_type = RECORD_TYPE(Knowledge, KNOWLEDGE_FIELDS);

/* A log shows a code by either of its names, or by its message. */
static void add_symptom_of(Arena *arena, Knowledge *knowledge, Code *code) {
    Symptom symptom = {code->cause, code->weight, .summary = code->summary};
    if (!code->cause) return;
    text_list_add_new(arena, &symptom.sign.keys, code->runtime);
    text_list_add_new(arena, &symptom.sign.keys, code->driver);
    text_list_add_new(arena, &symptom.sign.keys, code->message);
    symptom.sign.pattern = code->common_words ? "{coded_words}" : "{coded}";
    code->symptom = knowledge->symptoms.len;
    VEC_PUSH(arena, knowledge->symptoms, symptom);
}

bool knowledge_load(Arena *arena, Knowledge *knowledge, Error *err) {
    *knowledge = (Knowledge){0};
    for (const char *const *name = MANIFESTS_OF_EXPLAIN; *name; name++)
        if (!manifests_read(arena, *name, &knowledge_type, knowledge, err)) return false;
    VEC_EACH (Code, code, knowledge->errors) add_symptom_of(arena, knowledge, code);
    VEC_EACH (Code, code, knowledge->xids) add_symptom_of(arena, knowledge, code);
    return true;
}

const Remedy *knowledge_remedy(const Knowledge *knowledge, const char *cause) {
    VEC_EACH (const Remedy, remedy, knowledge->remedies)
        if (text_equals(remedy->cause, cause)) return remedy;
    return NULL;
}

const Code *code_by_number(CodeList codes, int number) {
    VEC_EACH (const Code, code, codes)
        if (code->number == number || (number && code->old_number == number)) return code;
    return NULL;
}

const Code *code_by_name(CodeList codes, const char *name) {
    VEC_EACH (const Code, code, codes)
        if (text_equals_nocase(code->runtime, name) || text_equals_nocase(code->driver, name)) return code;
    return NULL;
}

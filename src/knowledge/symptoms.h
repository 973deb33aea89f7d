/* The manifests that only `explain` reads: symptoms, remedies and codes. Their schemas describe each field.
 */
#pragma once

#include "base/record.h"

enum { WEIGHT_DIRECT = 5 };

/* Something to look for in a log. */
typedef struct {
    TextList keys;
    const char *pattern; /* NULL when a key is enough */
} Sign;

typedef struct {
    const char *name, *pattern;
} Term;

typedef struct {
    const char *name;
    Sign sign;
} Clue;

typedef enum { DECIDE_NOTHING, DECIDE_ARCHITECTURE, DECIDE_CODE, DECIDE_XID } Decision;

typedef struct {
    const char *cause;
    int weight;
    Sign sign;
    TextList when, unless;
    Decision decide;
    const char *summary;
    TextList fix;
} Symptom;

typedef struct {
    const char *from, *when, *cause, *summary;
} Refinement;

typedef struct {
    const char *cause;
    bool warning;
    TextList notes, fix;
    const char *here;
} Remedy;

/* A CUDA error or an Xid. */
typedef struct {
    int number, old_number;
    const char *runtime, *driver, *message;
    const char *cause, *summary;
    int weight;
    bool common_words;
    size_t symptom; /* the index of the one made from it, when it has a cause */
} Code;
typedef VEC(Code) CodeList;

/* A build tool's or a library's code, which says too little to be looked for in a log. */
typedef struct {
    const char *name, *cause, *summary;
    TextList clues;
} OtherCode;

typedef struct {
    const char *prefix, *ignore;
    VEC(Term) terms;
    VEC(Clue) clues;
    VEC(Symptom) symptoms;
    VEC(Refinement) refinements;
    VEC(Remedy) remedies;
    CodeList errors, xids;
    VEC(OtherCode) others;
} Knowledge;

bool knowledge_load(Arena *arena, Knowledge *knowledge, Error *err);

/* Each gives NULL for what the manifests do not hold. */
const Remedy *knowledge_remedy(const Knowledge *knowledge, const char *cause);
const Code *code_by_number(CodeList codes, int number);
const Code *code_by_name(CodeList codes, const char *name);

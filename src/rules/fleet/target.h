/* --target: whether a machine can take a CUDA release as it stands, by the rules that `compat` uses. */
#pragma once

#include "knowledge/fit.h"
#include "model/diagnosis.h"

typedef enum { TAKES_YES, TAKES_LIMITED, TAKES_UNKNOWN, TAKES_NO, TAKES_ANSWERS } Takes;
extern const char *const TAKES_NAMES[TAKES_ANSWERS];

typedef struct {
    Takes takes;
    const Release *release; /* the one that the answer is about */
    TextList reasons;       /* for that answer, worded alike for machines that share them */
} Readiness;

/* Reads 13, 13.0 or "latest". Fails unless the manifests hold such a release. */
bool target_parse(Arena *arena, const Manifests *manifests, const char *text, Version *target, Error *err);
/* For a bare major, the answer of the release that does best. */
Readiness target_readiness(Arena *arena, const Manifests *manifests, Version target,
                           const Diagnosis *diagnosis);

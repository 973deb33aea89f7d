/* What --require asks of a machine. */
#pragma once

#include "knowledge/manifests.h"
#include "model/diagnosis.h"

typedef enum {
    REQUIRE_GPU,
    REQUIRE_NVCC,
    REQUIRE_GPUS,
    REQUIRE_CUDA,
    REQUIRE_DRIVER,
    REQUIRE_SM
} RequirementKind;

typedef struct {
    RequirementKind kind;
    Version least;
    const char *text;
} Requirement;
typedef VEC(Requirement) RequirementList;

/* Appends those of a comma-separated list. */
bool requirements_parse(Arena *arena, const char *text, RequirementList *list, Error *err);
/* Adds a require.unmet finding for each that does not hold, or is not known to, with the requirement as its
 * subject. The verdict stays as it is. */
void requirements_check(Arena *arena, const Manifests *manifests, RequirementList list, Diagnosis *diagnosis);
/* How many GPUs count towards `gpus>=N`. */
int requirements_usable_gpus(const Snapshot *snapshot);

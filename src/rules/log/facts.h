/* What is known around an error, by the names that remedies use: from the log, then from this machine, then
 * from the manifests. */
#pragma once

#include "base/environment.h"
#include "facts/log/scanner.h"
#include "knowledge/fit.h"

typedef struct {
    Arena *arena;
    const Manifests *manifests;
    Environment known;
} Facts;

/* NULL when unknown. */
const char *fact(const Facts *facts, const char *name);
/* The first word on a fact stands. An empty or NULL value is none. */
void fact_add(Facts *facts, const char *name, const char *value);

/* A symptom's groups, which beat the clues of the same name. `groups` may be empty. */
Facts facts_of_log(Arena *arena, const Manifests *manifests, const Knowledge *knowledge, Sightings sightings,
                   TextList groups);
/* Why the log cannot be from this machine, or NULL. */
const char *facts_contradict(const Facts *facts, const Snapshot *machine);
/* `machine` may be NULL. */
void facts_complete(Facts *facts, const Snapshot *machine);
/* Whether the architecture that nvcc refused was dropped, and not yet to come. After facts_complete. */
bool facts_say_dropped(Facts *facts);

/* A step of a remedy with its placeholders filled in, and quoted in commands. NULL when it does not apply. */
const char *facts_fill(const Facts *facts, const char *step);

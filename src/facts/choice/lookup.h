/* Finds the chosen toolkit, and the host compiler to go with it. */
#pragma once

#include "facts/home/settings.h"
#include "model/choice.h"
#include "model/repair.h"
#include "model/snapshot.h"

typedef struct {
    Arena *arena;
    const Settings *settings;
    Environment env; /* as the user has it, repaired, and without any switch of ours */
    bool read_only;  /* remember nothing: for a dry run, or in a home that other users do not look in */
    RepairList repairs;
    bool takes_over; /* new shells are to run this build of cudaenv, and not another of its version */
} ToolkitLookup;

/* The nearest .cuda-version from the working folder up, or NULL. */
const Pin *lookup_find_pin(const ToolkitLookup *lookup);
/* Fails when there is a pin that names no one version. */
bool lookup_check_pin(const Pin *pin, Error *err);
/* The host and its toolkits. `wanted` is a path or a version, or NULL for the active toolkit. */
bool lookup_survey(const ToolkitLookup *lookup, const char *wanted, Snapshot *snapshot, Error *err);

/* The first time this asks nvcc and the compilers; after that, until one of them changes, it runs nothing. */
bool lookup_toolkit(const ToolkitLookup *lookup, const char *wanted, Choice *choice, Error *err);
/* The parts that a build needs and this toolkit lacks. It looks afresh each time. */
TextList lookup_missing_parts(const ToolkitLookup *lookup, const Choice *choice);
/* Each leaves `choice->path` NULL when there is no pin, or no default. */
bool lookup_pinned(const ToolkitLookup *lookup, Choice *choice, Error *err);
bool lookup_default(const ToolkitLookup *lookup, Choice *choice, Error *err);
/* Whether a conda environment or a module with an nvcc was activated, which a shell that starts keeps over
 * the default. */
bool lookup_keeps_activated(const ToolkitLookup *lookup);
/* `named` when it is given, or the pin, the default, or else the active toolkit. */
bool lookup_in_order(const ToolkitLookup *lookup, const char *named, Choice *choice, Error *err);

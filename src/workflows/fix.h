/* fix: repairs what this terminal shows, and then what a new one does. */
#pragma once

#include "model/diagnosis.h"
#include "workflows/new_terminal.h"

typedef struct {
    TextList ids; /* empty for all */
    bool quick, packages;
    const char *python; /* --python */
    /* Told each round before the question. `choice` is the toolkit that new terminals will get, or NULL. */
    void (*show)(const Context *context, FindingList findings, const Choice *choice, const Plan *plan);
    void (*show_done)(const Context *context, const Plan *plan);
} FixOptions;

typedef struct {
    Diagnosis diagnosis;   /* the latest, with any credentials */
    NewTerminal *terminal; /* where that was made; NULL when none has been asked */
    FindingList tackled, repaired;
    FindingList unrepaired; /* that it was to repair, and are still there */
    Plan plan;              /* all that was done, or else proposed */
    TextList left_packages; /* why a change of packages is left to the user; in the plan too */
    bool proposed_only, can_be_undone;
} FixResult;

bool fix_machine(const Context *context, const FixOptions *options, FixResult *result, Error *err);

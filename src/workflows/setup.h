/* setup: examines the machine, plans a toolkit for it, asks, installs it, makes it the default and proves it.
 */
#pragma once

#include "model/diagnosis.h"
#include "workflows/install.h"

/* How far it has come. */
typedef enum {
    SETUP_STARTED,
    SETUP_EXAMINED,
    SETUP_PLANNED,
    SETUP_AGREED,
    SETUP_INSTALLED,
    SETUP_PROVED
} SetupStage;

typedef struct {
    SetupStage stage;
    const Snapshot *machine;
    FindingList driver_faults, toolkit_faults; /* that will keep it from working */
    InstallPlan install;
    Plan profiles; /* what will make it the default, and then what did */
    Choice choice;
    bool overridden; /* by a line of a profile */
    Diagnosis proof;
} SetupResult;

typedef struct {
    InstallOptions install; /* with no version, the project's pin or else "auto" */
    /* Called at SETUP_EXAMINED, and at SETUP_PLANNED before the question. */
    void (*show)(const Context *context, const SetupResult *so_far);
} SetupOptions;

bool set_up(const Context *context, const SetupOptions *options, SetupResult *result, Error *err);

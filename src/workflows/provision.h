/* Brings a machine to a declared state, or finds how it differs. */
#pragma once

#include "change/state/toolkits.h"
#include "workflows/context.h"

typedef struct {
    const Context *context;
    Installer installer;
    ToolkitLookup lookup;
    Change change;
    DeclaredState state;
    FileState lock_file;
    LockFile lock;
    bool offline, locked; /* --check and --locked */

    Plan plan;      /* what was done, or else would be */
    TextList drift; /* a sentence for each difference that was found */
    TextList notes;
    FindingList unmet; /* requirements */
    Choice choice;     /* the default; its path is NULL when the state has none */
} Provision;

/* Pins each toolkit that is not pinned yet, for this platform or the named ones, and installs nothing. */
bool provision_lock(Provision *provision, TextList platforms, Error *err);
bool provision_machine(Provision *provision, Error *err);

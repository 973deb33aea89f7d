/* Performs plans and installs as one change in the journal. Intent and backups reach the disk first, so what
 * a failure or a kill interrupts is rolled back. A toolkit that has arrived or gone stays so. */
#pragma once

#include "change/journal/journal.h"
#include "change/packages/packages.h"
#include "change/toolkits/install.h"

typedef struct {
    Arena *arena;
    const char *home; /* cudaenv's, which holds the journal */
    Entry entry;      /* set its command; it is opened by the first step */
    bool reinstalled; /* so the entry stands even when the toolkit ends as it began: undo must not reach past
                         it */
    bool rolled_back; /* an interrupted change was, just before this one */
} Change;

/* Settles what killed runs left half done, and adds a sentence about each to `notices`. Call before planning.
 */
bool apply_recover(Change *change, TextList *notices, Error *err);

/* Fails, too, on finding something other than what the plan saw. A plan may remove a toolkit, as its last
 * action. */
bool apply_plan(Change *change, const Plan *plan, Error *err);
bool apply_install(Change *change, const Installer *installer, const InstallPlan *plan, Error *err);
/* Installs the very archives of a receipt. With `replaces`, those of the toolkit that is there give way. */
bool apply_receipt(Change *change, const Installer *installer, const Receipt *receipt, const char *place,
                   bool replaces, Error *err);
/* Runs a command of a Python environment's tool. What it has changed stays so, even when it fails. */
bool apply_packages(Change *change, const PackageRunner *runner, const char *interpreter, PackageTool tool,
                    TextList command, Error *err);
/* Takes back all that those have changed. */
bool roll_back_packages(Change *change, const PackageRunner *runner, Error *err);
/* Call last, with whether all went well, and gives that back unless the journal cannot be written. */
bool apply_finish(Change *change, bool ok, Error *err);

/* Tells Windows, when any of the steps is a saved variable. */
void apply_announce(const Entry *entry);

/* Plans a new project: its sources, its build files, and the editors' files. */
#pragma once

#include "change/editors/ide.h"

typedef struct {
    const char *title; /* of the template: "CMake" */
    TextList commands; /* that build and run it, from its folder */
    TextList notes;    /* as in IdeOutcome */
} Scaffold;

/* `template` is "cmake", "make" or "vs", or NULL for the one that this machine can build. The request's
 * editors are not read. It fails rather than replace a file. */
bool scaffold_plan(const IdeRequest *request, const char *template, Plan *plan, Scaffold *scaffold,
                   Error *err);

/* use and uninstall: choose the default or a project's pin, and remove a toolkit. */
#pragma once

#include "workflows/context.h"

typedef struct {
    Choice choice;
    Plan plan;       /* what was done, or in a dry run would be */
    const Pin *pin;  /* that comes before the new default here */
    bool planned;    /* so a failure was one of performing it */
    bool overridden; /* by a line of a profile */
} UseResult;

/* `wanted` is a version or a folder. */
bool use_toolkit(const Context *context, const char *wanted, bool local, UseResult *result, Error *err);

typedef struct {
    Plan plan;
    bool planned, was_default, in_this_terminal;
    TextList marked_profiles; /* which keep cudaenv's line, now that there is no default */
} UninstallResult;

bool uninstall_toolkit(const Context *context, const char *wanted, UninstallResult *result, Error *err);

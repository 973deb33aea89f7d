/* apply: reads a declared state and its lock file, and brings the machine to it. */
#pragma once

#include "workflows/provision.h"

typedef struct {
    const char *file;
    const char *mirror, *channel; /* instead of the state's */
    bool check, locked;
    bool only_locks; /* for these platforms, or else this one */
    TextList platforms;
} ApplyOptions;

/* After a failure `result` has what still stands, unless its context is NULL: then nothing was begun. */
bool apply_state(const Context *context, const ApplyOptions *options, Provision *result, Error *err);

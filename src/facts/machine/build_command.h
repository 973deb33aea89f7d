/* Which nvcc a command of cmake, make or ninja will run whatever the environment says, because its build
 * folder or its preset was configured with one. Nothing is run. */
#pragma once

#include "facts/machine/configured.h"

typedef struct {
    const char *folder; /* the build folder, absolute; NULL for another program, or when it is unknown */
    ConfiguredToolkit configured; /* its `path` is NULL when the command is free, or names its own nvcc */
} BuildCommand;

BuildCommand build_command_read(const Machine *machine, TextList argv);

/* Asks nvcc what it would do, where its variables or a wrapper leave that in doubt. */
#pragma once

#include "facts/machine/machine.h"

typedef struct {
    const char *compiler; /* the name or path that it would start */
    const char *refusal;  /* its complaint about the flags in its variables */
} DryRun;

/* All unknown when nothing is in doubt, which saves a run of the compiler. */
DryRun nvcc_dry_run(const Machine *machine, const Toolkit *toolkit);

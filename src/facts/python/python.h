/* Finds a Python environment and reads its packages from their files. Only `python_try` starts
 * the interpreter. */
#pragma once

#include "facts/machine/machine.h"

typedef struct {
    Python *python;          /* NULL when there is none */
    TextList sites;          /* the folders that it imports from, in its order */
    const char *base_prefix; /* of the Python that a virtual environment was made from; else its own */
} Interpreter;

/* `wanted` is --python, or NULL for the one that the user means. Fails only when that names none. */
bool python_find(const Machine *machine, const char *wanted, Interpreter *interpreter, Error *err);
/* Fills in its packages, and whether each will load. */
void python_read(const Machine *machine, const Host *host, const Interpreter *interpreter);
/* "name==version" for each package but conda's, with " @ local" after one that no index can give back. */
TextList python_installed(const Machine *machine, const Interpreter *interpreter);

typedef enum { TRY_NOTHING, TRY_IMPORTS, TRY_ON_GPU } TrialDepth;
/* Really imports each package, and may run one operation in it, on `device` when that is known. */
void python_try(const Machine *machine, Snapshot *snapshot, TrialDepth depth, MaybeInt device);

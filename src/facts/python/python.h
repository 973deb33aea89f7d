/* Finds a Python environment and reads its frameworks from their files. Only `python_try_frameworks` starts
 * the interpreter. */
#pragma once

#include "facts/machine/machine.h"

typedef struct {
    Python *python; /* NULL when there is none */
    TextList sites; /* the folders that it imports from, in its order */
} Interpreter;

/* interpreter.c. `wanted` is --python, or NULL for the active one. Fails only when that names none. */
bool python_find(const Machine *machine, const char *wanted, Interpreter *interpreter, Error *err);
/* packages.c */
void python_read_packages(const Machine *machine, const Interpreter *interpreter);
/* shadowing.c */
void python_find_shadowing(const Machine *machine, const Host *host, const Interpreter *interpreter);

/* cudnn.c */
void python_find_cudnn(const Machine *machine, const Host *host, const Interpreter *interpreter);
/* trial.c. One real operation in each framework, on `device` when that is known. */
void python_try_frameworks(const Machine *machine, Snapshot *snapshot, MaybeInt device);

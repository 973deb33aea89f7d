/* Runs a Windows batch file for the variables that it sets, as Visual Studio's vcvarsall.bat needs. */
#pragma once

#include "platform/proc.h"

typedef struct {
    const char *script;
    const char *arguments; /* cmd reads these, so they must be our own plain words */
    const Environment *env;
    int timeout_ms;
} BatchSpec;

/* On success `after` is the whole environment that the script left. Otherwise the result's output is what
 * the script printed. On other systems it never starts. */
ProcResult batch_environment(Arena *arena, const BatchSpec *spec, Environment *after);

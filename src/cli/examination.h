/* What doctor, detect and probe share: their options, and examining the machine with a progress line. */
#pragma once

#include "cli/cli.h"
#include "facts/probe/examine.h"
#include "model/diagnosis.h"

#define OPTION_TOOLKIT                                                                                       \
    { "toolkit", "PATH|VERSION", "use this toolkit instead of the active one" }
#define OPTION_DEVICE                                                                                        \
    { "device", "N", "run the probes on this GPU alone" }
#define OPTION_ROOT                                                                                          \
    { "root", "DIR", "read a mounted image, and run nothing in it" }
#define OPTION_PYTHON                                                                                        \
    { "python", "PATH", "look at this Python or environment instead of the active one" }
#define OPTION_TIMEOUT                                                                                       \
    { "timeout", "SECONDS", "wait this long for the driver (default 30)" }

#define OPTIONS_EXAMINE_MORE OPTION_ROOT, OPTION_TIMEOUT

/* Adds those four options to `options`, then fills in the snapshot and the proof. */
bool examine_as_asked(Invocation *call, ExamineOptions options, Diagnosis *diagnosis, Error *err);

/* From --timeout or CUDAENV_TIMEOUT, or else the default. */
bool timeout_as_asked(const Invocation *call, int *timeout_s, Error *err);
/* Reads a saved snapshot or report; "-" is standard input. */
bool diagnosis_load(const Invocation *call, const char *path, Diagnosis *diagnosis, Error *err);

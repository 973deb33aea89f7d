/* The answer of `compat`: the parts that were named, and how each release does with them. */
#pragma once

#include "knowledge/fit.h"
#include "model/finding.h"

typedef enum { FIT_WORKS, FIT_LIMITED, FIT_UNKNOWN, FIT_FAILS } Fit;

typedef struct {
    const Release *release;
    Fit fit;
    const char *reason; /* the id of the first finding, unless it works */
} ReleaseFit;

typedef struct {
    Os os;
    const Release *release; /* these four are NULL when not given */
    const Driver *driver;
    const Gpu *gpu;
    const Compiler *compiler;
    GpuSupport gpu_support;
    Fit fit;
    FindingList findings;
    VEC(ReleaseFit) releases; /* every release against the driver, GPU and compiler */
} Compatibility;

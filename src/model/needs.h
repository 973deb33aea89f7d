/* What a toolkit has to satisfy. A member that is zero asks for nothing. */
#pragma once

#include "model/snapshot.h"

/* The releases that a pin, a PyTorch or a project accepts. */
typedef struct {
    VersionRange allowed;
    const char *reason; /* a clause: "/app/.cuda-version pins CUDA 12.4" */
} ReleaseNeed;

typedef VEC(ReleaseNeed) ReleaseNeeds;

typedef struct {
    Os os;
    ReleaseNeeds releases;
    GpuList gpus;               /* it builds for each */
    const Driver *driver;       /* its programs run on this */
    const Driver *wrong_driver; /* one that cannot run the GPUs: it has to go, so it rules out nothing */
    Version glibc;              /* it parses these headers, unless its compiler brings others */
    bool needs_compiler;        /* it accepts one of the next */
    VEC(Compiler) compilers;
} Needs;

/* Builds and runs probes/bench.cu, and asks NVML how the GPUs fare meanwhile. */
#pragma once

#include "facts/probe/build.h"

/* `build` is the finished one of the probes. */
Speed *bench_measure(ProbeBuild *build, IntList devices);
/* The figures in what the program printed, and how it ended. */
Speed bench_parse(Arena *arena, const ProcResult *run);

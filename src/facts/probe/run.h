/* Runs the built probes and reads their verdicts. */
#pragma once

#include "facts/probe/build.h"

typedef struct {
    Arena *arena;
    TextList names;
    IntList devices;
    Proc *program; /* NULL where no program may run */
} ProbeRun;

#define PROBES_CANNOT_START "no program may run from the temporary folder"

ProbeRun probes_start(const Machine *machine, const char *program, TextList names, IntList devices);
/* Appends one result for each name on each device. */
void probes_finish(const ProbeRun *run, ProbeList *results);

/* One probe's result, from the run of probes/suite.cu. It passed only when the program said so. */
ProbeResult probe_result_from(Arena *arena, const ProcResult *run, const char *name, int device);

/* bench.c. Builds and runs probes/bench.cu, and asks NVML how the GPUs fare meanwhile. `build` is the
 * finished one of the probes. */
Speed *bench_measure(ProbeBuild *build, IntList devices);
/* The figures in what the program printed, and how it ended. */
Speed bench_parse(Arena *arena, const ProcResult *run);

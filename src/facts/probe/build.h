/* Compiles the probes with the active toolkit's nvcc, in one call. */
#pragma once

#include "facts/machine/machine.h"
#include "model/proof.h"

typedef struct {
    const Machine *machine;
    const Snapshot *snapshot;
    const char *scratch; /* ours alone; nvcc's temporary files go here too */
    const char *folder;  /* where the sources and the program are */
    const char *source, *program, *command;
    const char *library; /* to link with, or NULL */
    TextList start;      /* nvcc, and the flags that go with `env` */
    Environment env;
    Build unready; /* why nvcc cannot be started at all */
    IntList targets;
    Proc *nvcc;
} ProbeBuild;

/* Writes the sources into `keep`, or else into a temporary folder. */
bool probe_build_prepare(ProbeBuild *build, const Machine *machine, const Snapshot *snapshot,
                         const char *keep, Error *err);
/* Has the next build be of probes/NAME.cu. `build` is the finished one of the suite, or a copy of it. */
void probe_build_turn_to(ProbeBuild *build, const char *name);
/* Builds machine code and PTX for `targets`, or nvcc's default for none. Replaces a build that is under way.
 */
void probe_build_start(ProbeBuild *build, IntList targets);
Build probe_build_finish(ProbeBuild *build);
/* Also takes a zeroed build. */
void probe_build_clean_up(ProbeBuild *build);

/* The line of a failed build's output that a person should read first. */
const char *build_first_error(Arena *arena, const char *output);

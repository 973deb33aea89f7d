/* Every file and folder that a build of the probes reads, or would read if it were there. */
#pragma once

#include "facts/probe/build.h"

/* Those of the machine's variables that nvcc, a compiler, a linker or the driver reads, sorted. */
TextList inputs_variables(const Machine *machine);
/* Has the host compiler list the headers that it reads. Call before the build starts. */
void inputs_list_headers(ProbeBuild *build);
/* After the build: asks the compiler and the linker where they search. NULL when no header was listed. */
Proc *inputs_start_trace(const ProbeBuild *build);
/* Empty when they are not known. */
TextList inputs_finish(const ProbeBuild *build, Proc *trace);

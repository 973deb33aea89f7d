/* What a helper process tells its parent about one of the driver's libraries. The helper prints the whole
 * answer before each step, so the last one that arrived says where a hang or a crash struck. */
#pragma once

#include "model/proof.h"
#include "model/snapshot.h"

/* Printed once the list of GPUs is final, while the probe is still to run. */
#define ANSWER_LISTED "@cudaenv-listed"

typedef struct {
    const char *step; /* the call under way; NULL once all is done */
    LibraryState library;
    const char *path;
    const char *problem; /* the loader's words, or what was nonsense */
    Version version, cuda;
    MaybeInt status;
    const char *status_text;
    GpuList gpus;
    GpuLoads loads;
    ProbeList probes;
} DriverAnswer;

/* In the helper: says that `step` comes next. */
void answer_send(Arena *arena, DriverAnswer *answer, const char *step);
/* In the parent: the last whole answer among all that was printed. False when there is none. */
bool answer_receive(Arena *arena, const char *output, DriverAnswer *answer);

/* A copy of a string that the driver wrote into `buffer`, or NULL unless it is short, printable text. */
const char *answer_text(Arena *arena, const char *buffer, size_t size);

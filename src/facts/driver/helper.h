/* The only code that loads the driver. It runs in a second cudaenv process, started as
 * `cudaenv __driver cuda|nvml|load`, `cudaenv __driver ptx` or `cudaenv __driver ptx DEVICE`, because a
 * broken driver can hang or crash whatever calls it. */
#pragma once

#include "facts/driver/answer.h"
#include "platform/library.h"

#define HELPER_COMMAND "__driver"

enum { HELPER_MAX_GPUS = 256 };

/* `arguments` follow HELPER_COMMAND. */
_Noreturn void helper_main(Arena *arena, TextList arguments);

/* The helper's parts. `helper_open` notes in the answer how the loading went. */
Library *helper_open(Arena *arena, const char *name, DriverAnswer *answer);
/* The first of these space-separated names that the library has, or NULL. */
LibraryFunction helper_function(Arena *arena, Library *library, const char *names);
/* Lists the GPUs or, with `loads`, how they are doing. */
void helper_ask_nvml(Arena *arena, bool loads, DriverAnswer *answer);
/* Gives the library once it has listed its GPUs. */
Library *helper_ask_cuda(Arena *arena, DriverAnswer *answer);
const char *helper_cuda_error(Arena *arena, Library *cuda, int status);
ProbeResult helper_probe_ptx(Arena *arena, Library *cuda, const Gpu *gpu);

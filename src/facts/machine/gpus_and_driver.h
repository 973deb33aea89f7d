/* The least detection that tells what code runs here. */
#pragma once

#include "facts/machine/machine.h"

/* Fills in the host, the GPUs and the driver's versions. It asks the driver only where files leave a doubt.
 */
void detect_gpus_and_driver(const Machine *machine, Snapshot *snapshot);
/* Starts no process, so what only the driver can tell stays unknown. */
void detect_gpus_and_driver_from_files(const Machine *machine, Snapshot *snapshot);
/* One for each architecture among the GPUs that CUDA programs would use. */
GpuList gpus_by_architecture(Arena *arena, const Snapshot *snapshot);

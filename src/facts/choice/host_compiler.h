/* Picks the host compiler for a chosen toolkit. */
#pragma once

#include "facts/machine/machine.h"
#include "model/choice.h"

/* Fills in `compiler` and `caution` for the snapshot's active toolkit. A compiler that the user has named to
 * nvcc stands, suitable or not. */
void choose_host_compiler(const Machine *machine, const Snapshot *snapshot, Choice *choice);

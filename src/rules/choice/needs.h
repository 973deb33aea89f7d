/* Works out Needs from a machine, a pin or a version. */
#pragma once

#include "knowledge/manifests.h"
#include "model/needs.h"

/* Those of its GPUs, driver, glibc and compilers, as far as the snapshot knows them. */
Needs needs_of_machine(Arena *arena, const Manifests *manifests, const Snapshot *machine);
/* Those of its GPUs, of its driver even if that runs none of them, and of the glibc that builds use now. */
Needs needs_without_compilers(Arena *arena, const Snapshot *machine);
/* What is left of them when the toolkit comes with its own GCC, which brings older glibc headers too. */
Needs needs_with_gcc(const Needs *needs);

/* `version` is as people write it: 12, 12.4, 12.4.1 or nvcc's 12.4.131. */
void needs_add_version(Arena *arena, Needs *needs, Version version, const char *reason);
/* Takes NULL. Fails for a pin that names no one version. */
bool needs_add_pin(Arena *arena, Needs *needs, const Pin *pin, Error *err);

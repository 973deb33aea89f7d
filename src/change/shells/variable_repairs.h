/* Applies repairs to variables: a shell's on Linux, and the saved ones on Windows. */
#pragma once

#include "base/environment.h"
#include "model/repair.h"

/* Changes only what is wrong in `env`, so a second time changes nothing. `names` is what a Windows %NAME% in
 * an entry is looked up in, or NULL. */
Environment environment_repaired(Arena *arena, const Environment *env, RepairList repairs,
                                 const Environment *names);
/* Those repairs that would change `env`. */
RepairList repairs_needed(Arena *arena, const Environment *env, RepairList repairs);

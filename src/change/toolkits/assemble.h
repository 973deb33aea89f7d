/* Turns a folder of unpacked packages into an ordinary toolkit. */
#pragma once

#include "change/toolkits/unpack.h"

/* `unpacked` has one item for each of the plan's packages. With `extends`, the folder also gains every file
 * of the toolkit at the plan's destination, which is left as it is. */
bool assemble(Arena *arena, const Catalogue *catalogue, const InstallPlan *plan, const Unpacked *unpacked,
              const char *folder, Error *err);

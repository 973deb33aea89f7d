/* Conda's compiler and libraries expect a conda environment around them. This makes them work with the
 * system's headers and libraries instead. */
#pragma once

#include "change/toolkits/catalogue.h"
#include "change/toolkits/install.h"

/* `folder` holds the plan's packages, unpacked and with their links made. */
bool fit_to_system(Arena *arena, const Catalogue *catalogue, const InstallPlan *plan, const char *folder,
                   Error *err);

/* A path as a word of GCC's specs, in which a space and % are special. */
const char *specs_word(Arena *arena, const char *path);

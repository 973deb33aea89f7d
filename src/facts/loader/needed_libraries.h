/* The CUDA libraries that a file imports, and where the loader would find them. */
#pragma once

#include "facts/machine/machine.h"
#include "knowledge/binaries.h"

/* Without a `host` they are only listed. */
NeededLibraries needed_libraries(const Machine *machine, const Host *host, const BinaryKnowledge *knowledge,
                                 const Binary *binary);
/* The file of this name in any toolkit's usual folders, or NULL. */
const char *library_in_toolkits(const Machine *machine, const char *name);

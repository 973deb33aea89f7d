/* The toolkit that a project's folder is tied to, whichever is active: CMake remembers its first nvcc, and
 * the projects of `cudaenv new` name theirs. Nothing that these files name is run. */
#pragma once

#include "facts/machine/machine.h"

typedef struct {
    const char *file; /* from the folder */
    const char *path; /* of nvcc or, for Visual Studio, of its toolkit */
    bool for_cmake;
    bool is_cache; /* CMake's own, which `cudaenv ide` does not rewrite */
} ConfiguredToolkit;
typedef VEC(ConfiguredToolkit) ConfiguredToolkits;

/* For CMake, the first is the one that counts. A path that its file had to escape is left out. */
ConfiguredToolkits configured_toolkits(const Machine *machine, const char *folder);

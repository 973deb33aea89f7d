/* The toolkit that a project's folder is configured with, whichever is active: CMake remembers its first
 * nvcc, and the projects of `cudaenv new` name theirs. Nothing that these files name is run. */
#pragma once

#include "facts/machine/machine.h"

typedef enum {
    CONFIGURED_BY_CACHE,     /* CMake's, for its CUDA language */
    CONFIGURED_BY_FIND_CUDA, /* the same file, for the older find_package(CUDA) */
    CONFIGURED_BY_PRESET,
    /* The rest are files that `cudaenv ide` rewrites. */
    CONFIGURED_FOR_CMAKE,
    CONFIGURED_FOR_MAKE,
    CONFIGURED_FOR_MSBUILD,
} ConfiguredBy;

typedef struct {
    const char *file; /* from the folder */
    const char *path; /* of nvcc or, for Visual Studio, of its toolkit */
    ConfiguredBy by;
    bool is_cache; /* CMake's own */
} ConfiguredToolkit;
typedef VEC(ConfiguredToolkit) ConfiguredToolkits;

/* For CMake, the first is the one that counts. A path that its file had to escape is left out. */
ConfiguredToolkits configured_toolkits(const Machine *machine, const char *folder);
/* That of one build folder, with the whole path of its file. `path` is NULL when it has none. */
ConfiguredToolkit configured_in_cache(const Machine *machine, const char *folder);

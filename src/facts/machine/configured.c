#include "facts/machine/configured.h"

#include "base/path.h"
#include "base/pattern.h"

#define CACHED_NVCC "^CMAKE_CUDA_COMPILER:\\w+=([^\\r\\n;]+)"

static const struct {
    const char *file, *pattern;
    bool for_cmake, is_cache;
} RECORDS[] = {
    {"CMakeCache.txt", CACHED_NVCC, true, true},
    {"build/CMakeCache.txt", CACHED_NVCC, true, true},
    {"cudaenv.cmake", "^\\s*set\\(CMAKE_CUDA_COMPILER \"([^\"\\\\\\n]+)\" CACHE", true, false},
    {"cudaenv.mk", "^NVCC := '?([^'$\\\\\\r\\n]+)'?\\r?$", false, false},
    {"cudaenv.props", "<CudaToolkitCustomDir>([^<&%]+)\\\\<", false, false},
};

ConfiguredToolkits configured_toolkits(const Machine *machine, const char *folder) {
    Arena *arena = machine->arena;
    ConfiguredToolkits found = {0};
    for (size_t i = 0; i < COUNT_OF(RECORDS); i++) {
        const char *text = machine_text(machine, path_join(arena, folder, RECORDS[i].file));
        const char *path = pattern_capture(arena, RECORDS[i].pattern, text);
        if (path && path_is_absolute(path))
            VEC_PUSH(arena, found,
                     ((ConfiguredToolkit){RECORDS[i].file, path, RECORDS[i].for_cmake, RECORDS[i].is_cache}));
    }
    return found;
}

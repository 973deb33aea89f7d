#include "facts/machine/configured.h"

#include "base/path.h"
#include "base/pattern.h"
#include "formats/cmake_cache.h"

static const struct {
    const char *file, *pattern;
    ConfiguredBy by;
} GENERATED[] = {
    {"cudaenv.cmake", "^\\s*set\\(CMAKE_CUDA_COMPILER \"([^\"\\\\\\n]+)\" CACHE", CONFIGURED_FOR_CMAKE},
    {"cudaenv.mk", "^NVCC := '?([^'$\\\\\\r\\n]+)'?\\r?$", CONFIGURED_FOR_MAKE},
    {"cudaenv.props", "<CudaToolkitCustomDir>([^<&%]+)\\\\<", CONFIGURED_FOR_MSBUILD},
};

ConfiguredToolkit configured_in_cache(const Machine *machine, const char *folder) {
    Arena *arena = machine->arena;
    const char *file = path_join(arena, folder, CMAKE_CACHE_FILE), *cache = machine_text(machine, file);
    const char *compiler = cmake_cache_get(arena, cache, "CMAKE_CUDA_COMPILER");
    /* Options may follow the program. */
    const char *nvcc = pattern_capture(
        arena, "\\A[^;]+", text_or(compiler, cmake_cache_get(arena, cache, "CUDA_NVCC_EXECUTABLE")));
    return (ConfiguredToolkit){file, nvcc && path_is_absolute(nvcc) ? nvcc : NULL,
                               compiler ? CONFIGURED_BY_CACHE : CONFIGURED_BY_FIND_CUDA, .is_cache = true};
}

ConfiguredToolkits configured_toolkits(const Machine *machine, const char *folder) {
    Arena *arena = machine->arena;
    ConfiguredToolkits found = {0};
    for (int in_build = 0; in_build <= 1; in_build++) {
        ConfiguredToolkit cached =
            configured_in_cache(machine, in_build ? path_join(arena, folder, "build") : folder);
        cached.file = in_build ? "build/" CMAKE_CACHE_FILE : CMAKE_CACHE_FILE;
        if (cached.path) VEC_PUSH(arena, found, cached);
    }
    for (size_t i = 0; i < COUNT_OF(GENERATED); i++) {
        const char *text = machine_text_in(machine, folder, GENERATED[i].file);
        const char *path = pattern_capture(arena, GENERATED[i].pattern, text);
        if (path && path_is_absolute(path))
            VEC_PUSH(arena, found, ((ConfiguredToolkit){GENERATED[i].file, path, .by = GENERATED[i].by}));
    }
    return found;
}

/* The driver's libraries and the runtime, as files. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "facts/loader/loader.h"
#include "facts/machine/toolkit.h"
#include "facts/machine/windows.h"

/* Where drivers get mounted or unpacked without the loader being told. */
static const char *const UNLISTED_DRIVER_FOLDERS[] = {
    "/usr/lib/wsl/lib",       "/usr/local/nvidia/lib64",          "/usr/lib64-nvidia",
    "/run/opengl-driver/lib", "/usr/lib/aarch64-linux-gnu/tegra", "/usr/lib/aarch64-linux-gnu/nvidia",
};

static void add_other_libcuda(const Machine *machine, Driver *driver, SharedLibrary copy) {
    if (!copy.file || text_equals(copy.file, driver->libcuda.file)) return;
    VEC_EACH (const SharedLibrary, earlier, driver->other_libcudas)
        if (text_equals(earlier->file, copy.file)) return;
    VEC_PUSH(machine->arena, driver->other_libcudas, copy);
}

static void find_linux_driver(const Machine *machine, const Host *host, Driver *driver) {
    LibraryList copies = loader_copies(machine, host, "libcuda.so.1");
    driver->libcuda = copies.len ? copies.items[0] : (SharedLibrary){.state = LIBRARY_ABSENT};
    driver->nvml = loader_find(machine, host, "libnvidia-ml.so.1");
    VEC_EACH (const SharedLibrary, copy, copies) add_other_libcuda(machine, driver, *copy);
    for (size_t i = 0; i < COUNT_OF(UNLISTED_DRIVER_FOLDERS); i++) {
        const char *path = path_join(machine->arena, UNLISTED_DRIVER_FOLDERS[i], "libcuda.so.1");
        add_other_libcuda(machine, driver, loader_describe(machine, host, path, NULL));
    }
}

static SharedLibrary system_dll(const Machine *machine, const char *name) {
    const char *path = path_join(machine->arena, windows_folder(machine), name),
               *file = machine_resolve(machine, path);
    if (!file) return (SharedLibrary){.state = LIBRARY_ABSENT};
    return (SharedLibrary){.state = LIBRARY_PRESENT, .path = path, .file = file, .via = "system"};
}

static const char *folder_of(Arena *arena, const char *file) {
    return file ? path_parent(arena, file) : NULL;
}

/* Gives its runtime library, or NULL. */
static const char *find_windows_parts(const Machine *machine, Snapshot *snapshot, const Toolkit *toolkit) {
    Arena *arena = machine->arena;
    WindowsFacts *facts = snapshot->windows;
    const char *extras = path_join(arena, toolkit->path, "extras/visual_studio_integration");
    const char *cudart = machine_glob_first(machine, toolkit->path, "bin/arm64/cudart64_*.dll");
    if (!cudart || !toolkit_builds_arm64(machine, &snapshot->host, toolkit))
        cudart = toolkit_cudart_dll(machine, toolkit->path);
    facts->integration =
        folder_of(arena, machine_glob_first(machine, extras, "MSBuildExtensions/CUDA*.targets"));
    facts->rules = folder_of(arena, machine_glob_first(machine, extras, "rules/*.rules"));
    facts->runtime_folder = folder_of(arena, cudart);
    return cudart;
}

void detect_libraries(const Machine *machine, Snapshot *snapshot, Driver *driver) {
    if (snapshot->windows) {
        driver->libcuda = system_dll(machine, "System32/nvcuda.dll");
        driver->nvml = system_dll(machine, "System32/nvml.dll");
    } else {
        find_linux_driver(machine, &snapshot->host, driver);
    }
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits) {
        if (!toolkit->active) continue;
        /* They are sorted, so the name that programs ask for comes before the longer ones. */
        const char *cudart = snapshot->windows ? find_windows_parts(machine, snapshot, toolkit)
                                               : machine_glob_first(machine, toolkit->lib, "libcudart.so.*");
        if (!cudart) continue;
        toolkit->cudart_name = path_name(cudart);
        toolkit->cudart = loader_find(machine, &snapshot->host, toolkit->cudart_name);
    }
}

/* The driver's libraries and the runtime, as files. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "facts/loader/loader.h"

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

static void find_cudart(const Machine *machine, const Host *host, Toolkit *toolkit) {
    TextList files = machine_glob(machine, toolkit->lib, "libcudart.so.*");
    /* They are sorted, so the name that programs ask for comes before the longer ones. */
    if (!files.len) return;
    toolkit->cudart_name = path_name(files.items[0]);
    toolkit->cudart = loader_find(machine, host, toolkit->cudart_name);
}

void detect_libraries(const Machine *machine, Snapshot *snapshot, Driver *driver) {
    const Host *host = &snapshot->host;
    LibraryList copies = loader_copies(machine, host, "libcuda.so.1");
    driver->libcuda = copies.len ? copies.items[0] : (SharedLibrary){.state = LIBRARY_ABSENT};
    driver->nvml = loader_find(machine, host, "libnvidia-ml.so.1");
    VEC_EACH (const SharedLibrary, copy, copies) add_other_libcuda(machine, driver, *copy);
    for (size_t i = 0; i < COUNT_OF(UNLISTED_DRIVER_FOLDERS); i++) {
        const char *path = path_join(machine->arena, UNLISTED_DRIVER_FOLDERS[i], "libcuda.so.1");
        add_other_libcuda(machine, driver, loader_describe(machine, host, path, NULL));
    }
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits)
        if (toolkit->active) find_cudart(machine, host, toolkit);
}

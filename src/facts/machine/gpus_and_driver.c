#include "facts/machine/gpus_and_driver.h"

#include "facts/machine/driver_query.h"
#include "facts/machine/facts.h"

GpuList gpus_by_architecture(Arena *arena, const Snapshot *snapshot) {
    GpuList gpus = {0};
    IntList seen = {0};
    VEC_EACH (const Gpu, gpu, snapshot->gpus) {
        if (!gpu->sm || !snapshot_uses_gpu(snapshot, gpu) || int_list_has(seen, gpu->sm)) continue;
        int_list_insert(arena, &seen, gpu->sm);
        VEC_PUSH(arena, gpus, *gpu);
    }
    return gpus;
}

/* With one kind of GPU it does not matter which of them CUDA shows. */
static bool files_suffice(const Machine *machine, const Snapshot *snapshot, const SharedLibrary *libcuda) {
    const DriverBranch *branch = manifests_branch(machine->manifests, libcuda->version);
    VEC_EACH (const Gpu, gpu, snapshot->gpus)
        if (!gpu->sm || gpu->sm != snapshot->gpus.items[0].sm) return false;
    return snapshot->gpus.len && libcuda->state == LIBRARY_PRESENT && !libcuda->compat && branch &&
           branch->branch == libcuda->version.parts[0];
}

static void detect(const Machine *machine, bool may_ask, Snapshot *snapshot) {
    Driver *driver = ARENA_NEW(machine->arena, Driver);
    *snapshot = (Snapshot){0};
    detect_host_and_gpus(machine, snapshot);
    detect_libraries(machine, snapshot, driver);
    if (files_suffice(machine, snapshot, &driver->libcuda)) {
        driver->version = driver->libcuda.version;
    } else if (may_ask) {
        DriverQuery query = driver_query_start(machine, false, (MaybeInt){0});
        driver_query_finish(&query, snapshot, driver);
    }
    if (version_known(driver->version) || version_known(driver->cuda)) snapshot->driver = driver;
}

void detect_gpus_and_driver(const Machine *machine, Snapshot *snapshot) {
    detect(machine, true, snapshot);
}

void detect_gpus_and_driver_from_files(const Machine *machine, Snapshot *snapshot) {
    detect(machine, false, snapshot);
}

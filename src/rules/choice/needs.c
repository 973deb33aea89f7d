#include "rules/choice/needs.h"

#include "facts/choice/lookup.h"
#include "knowledge/fit.h"

static bool driver_runs_no_gpu(Arena *arena, const Manifests *manifests, const Needs *needs) {
    int branch = needs->driver ? needs->driver->version.parts[0] : 0;
    VEC_EACH (const Gpu, gpu, needs->gpus) {
        GpuSupport support = gpu_support(arena, manifests, gpu);
        if (gpu->device.known ||
            (branch >= support.first_branch && (!support.last_branch || branch <= support.last_branch)))
            return false;
    }
    return branch && needs->gpus.len;
}

Needs needs_without_compilers(Arena *arena, const Snapshot *machine) {
    Needs needs = {machine->host.os, .driver = machine->driver, .glibc = snapshot_build_glibc(machine)};
    VEC_EACH (const Gpu, gpu, machine->gpus)
        if (snapshot_uses_gpu(machine, gpu)) VEC_PUSH(arena, needs.gpus, *gpu);
    return needs;
}

Needs needs_of_machine(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    Needs needs = needs_without_compilers(arena, machine);
    needs.glibc = machine->host.glibc;
    needs.needs_compiler = machine->facts & FACT_COMPILERS;
    VEC_EACH (const Compiler, compiler, machine->compilers) VEC_PUSH(arena, needs.compilers, *compiler);
    if (driver_runs_no_gpu(arena, manifests, &needs)) {
        needs.wrong_driver = needs.driver;
        needs.driver = NULL;
    }
    return needs;
}

Needs needs_with_gcc(const Needs *needs) {
    return (Needs){needs->os, needs->releases, needs->gpus, needs->driver,
                   .wrong_driver = needs->wrong_driver};
}

void needs_add_version(Arena *arena, Needs *needs, Version version, const char *reason) {
    VEC_PUSH(arena, needs->releases, ((ReleaseNeed){{version, version}, reason}));
}

bool needs_add_pin(Arena *arena, Needs *needs, const Pin *pin, Error *err) {
    if (!lookup_check_pin(pin, err)) return false;
    if (pin)
        needs_add_version(arena, needs, pin->version,
                          text_format(arena, "%s pins CUDA %s", pin->file, pin->version.text));
    return true;
}

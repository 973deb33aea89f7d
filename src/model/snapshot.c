#include "model/snapshot.h"

#include "base/environment.h"

const Toolkit *snapshot_active_toolkit(const Snapshot *snapshot) {
    VEC_EACH (const Toolkit, toolkit, snapshot->toolkits)
        if (toolkit->active) return toolkit;
    return NULL;
}

const Compiler *snapshot_active_compiler(const Snapshot *snapshot) {
    VEC_EACH (const Compiler, compiler, snapshot->compilers)
        if (compiler->active) return compiler;
    /* A snapshot that marks none leaves no doubt when it lists just one. */
    return snapshot->compilers.len == 1 ? snapshot->compilers.items : NULL;
}

const Gpu *snapshot_device(const Snapshot *snapshot, int device) {
    VEC_EACH (const Gpu, gpu, snapshot->gpus)
        if (maybe_int_is(gpu->device, device)) return gpu;
    return NULL;
}

const char *snapshot_variable(const Snapshot *snapshot, const char *name) {
    return environment_get(&(Environment){snapshot->variables, snapshot->host.os == OS_WINDOWS}, name);
}

Version snapshot_build_glibc(const Snapshot *snapshot) {
    const Compiler *compiler = snapshot_active_compiler(snapshot);
    return compiler && version_known(compiler->glibc) ? compiler->glibc : snapshot->host.glibc;
}

int snapshot_device_count(const Snapshot *snapshot) {
    int count = 0;
    VEC_EACH (const Gpu, gpu, snapshot->gpus) count += gpu->device.known;
    return count;
}

bool snapshot_uses_gpu(const Snapshot *snapshot, const Gpu *gpu) {
    if (gpu->device.known) return true;
    bool set_aside =
        text_equals(gpu->kernel_driver, "vfio-pci") || text_equals(gpu->kernel_driver, "pci-stub");
    return !set_aside && snapshot_device_count(snapshot) == 0;
}

Version toolkit_name(const Toolkit *toolkit) {
    return version_known(toolkit->label) ? toolkit->label : version_prefix(toolkit->version, 2);
}

const char *gpu_title(Arena *arena, const Gpu *gpu) {
    if (gpu->name) return gpu->name;
    if (gpu->pci_id) return text_format(arena, "NVIDIA GPU %s", gpu->pci_id);
    return gpu->sm ? text_format(arena, "an sm_%d GPU", gpu->sm) : "an NVIDIA GPU";
}

const char *compiler_kind_title(CompilerKind kind) {
    static const char *const TITLES[COMPILER_KINDS] = {"an unknown compiler", "GCC", "Clang", "MSVC"};
    return TITLES[kind];
}

const char *compiler_title(Arena *arena, const Compiler *compiler) {
    return text_trim(
        arena, text_format(arena, "%s %s", compiler_kind_title(compiler->kind), compiler->version.text));
}

const char *gpu_description(Arena *arena, const Gpu *gpu) {
    TextList details = {0};
    if (gpu->sm && (gpu->name || gpu->pci_id)) VEC_PUSH(arena, details, text_format(arena, "sm_%d", gpu->sm));
    if (gpu->memory_mib >= 1024)
        VEC_PUSH(arena, details, text_format(arena, "%d GiB", (gpu->memory_mib / 512 + 1) / 2));
    text_list_add_new(arena, &details, gpu->driver_model);
    return details.len ? text_format(arena, "%s (%s)", gpu_title(arena, gpu), text_join(arena, details, ", "))
                       : gpu_title(arena, gpu);
}

const char *architecture_range(Arena *arena, IntList architectures) {
    if (!architectures.len) return "unknown";
    return text_format(arena, "sm_%d to sm_%d", architectures.items[0],
                       architectures.items[architectures.len - 1]);
}

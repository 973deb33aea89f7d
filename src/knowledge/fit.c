#include "knowledge/fit.h"

#include "knowledge/msvc_fit.h"

ToolkitTraits traits_of_release(const Release *release) {
    ToolkitTraits traits = {.release = release->version,
                            .nvcc = release->version,
                            .row = release,
                            .architectures = release->architectures,
                            .default_arch = release->default_arch};
    for (int kind = 0; kind < COMPILER_KINDS; kind++)
        traits.accepts[kind] = release->compilers.of[kind].enforced;
    return traits;
}

ToolkitTraits traits_of_version(const Manifests *manifests, Version version) {
    const Release *row = manifests_release(manifests, version);
    return row ? traits_of_release(row) : (ToolkitTraits){.release = version_prefix(version, 2)};
}

ToolkitTraits traits_of_toolkit(const Manifests *manifests, const Toolkit *toolkit) {
    ToolkitTraits traits = traits_of_version(
        manifests, version_known(toolkit->version) ? toolkit->version : toolkit->header_version);
    if (version_known(toolkit->version)) traits.nvcc = toolkit->version;
    if (toolkit->architectures.len) traits.architectures = toolkit->architectures;
    for (int kind = 0; kind < COMPILER_KINDS; kind++) {
        const VersionRange *own = &toolkit->accepts[kind];
        if (version_known(own->min) || version_known(own->max)) traits.accepts[kind] = *own;
    }
    return traits;
}

bool toolkit_is_version(const Manifests *manifests, const Toolkit *toolkit, Version wanted) {
    const Release *release = manifests_release(manifests, toolkit->version);
    if (version_matches(toolkit->version, wanted)) return true;
    if (version_known(toolkit->label) && toolkit->label.count >= wanted.count)
        return version_matches(toolkit->label, wanted);
    if (!release) return false;
    VEC_EACH (const Update, update, release->updates)
        if (version_matches(update->version, wanted) && version_matches(update->nvcc, toolkit->version))
            return true;
    return false;
}

Version driver_cuda_level(const Manifests *manifests, const Driver *driver) {
    if (version_known(driver->cuda)) return driver->cuda;
    const DriverBranch *branch = manifests_branch(manifests, driver->version);
    return branch ? branch->cuda : (Version){0};
}

DriverFit driver_fit(const Manifests *manifests, const ToolkitTraits *toolkit, const Driver *driver, Os os) {
    enum { FIRST_MAJOR_WITH_MINOR_COMPATIBILITY = 11 };
    Version level = driver_cuda_level(manifests, driver);
    if (!version_known(toolkit->release)) return DRIVER_FIT_UNKNOWN;
    if (version_known(level) && !version_before(level, toolkit->release)) return DRIVER_FITS;
    if (!version_known(driver->cuda)) {
        /* With only a version number, the release's floors decide. */
        if (!toolkit->row || !version_known(driver->version)) return DRIVER_FIT_UNKNOWN;
        Version full = driver_floor_on(&toolkit->row->driver, os);
        if (!version_known(full) && !version_known(level)) return DRIVER_FIT_UNKNOWN;
        if (version_known(full) && !version_before(driver->version, full)) return DRIVER_FITS;
    }
    int major = toolkit->release.parts[0];
    if (major < FIRST_MAJOR_WITH_MINOR_COMPATIBILITY || level.parts[0] < major) return DRIVER_TOO_OLD;
    /* A compat library speaks for a newer driver than the kernel module's number says. */
    bool below_floor =
        toolkit->row && !driver->libcuda.compat &&
        version_before(driver->version, driver_floor_on(&toolkit->row->minor_compat_driver, os));
    return below_floor ? DRIVER_TOO_OLD : DRIVER_FITS_MINOR;
}

/* Machine code for a Tegra chip runs on that chip alone. */
static bool is_tegra(int sm) {
    return sm == 32 || sm == 53 || sm == 62 || sm == 72 || sm == 87 || sm == 88 || sm == 101 || sm == 110;
}

bool machine_code_runs_on(int code_sm, int gpu_sm) {
    return code_sm == gpu_sm ||
           (code_sm / 10 == gpu_sm / 10 && code_sm < gpu_sm && !is_tegra(code_sm) && !is_tegra(gpu_sm));
}

Target target_for(IntList architectures, int gpu_sm) {
    if (!architectures.len || gpu_sm <= 0) return (Target){TARGET_UNKNOWN, 0};
    if (int_list_has(architectures, gpu_sm)) return (Target){TARGET_EXACT, gpu_sm};
    int nearest = 0;
    VEC_EACH (const int, sm, architectures)
        if (*sm<gpu_sm && * sm> nearest && !is_tegra(*sm)) nearest = *sm;
    if (!nearest) return (Target){TARGET_NONE, 0};
    return (Target){machine_code_runs_on(nearest, gpu_sm) ? TARGET_SAME_MAJOR : TARGET_PTX, nearest};
}

GpuSupport gpu_support(Arena *arena, const Manifests *manifests, const Gpu *gpu) {
    GpuSupport support = {.open_module = true, .closed_module = true};
    const Generation *generation = manifests_generation(manifests, gpu->sm);
    const GpuModel *model = manifests_gpu(arena, manifests, gpu->pci_id, gpu->name);
    /* A Jetson's driver is part of its system image, outside these branches. */
    if (!generation || is_tegra(gpu->sm)) return support;
    support = (GpuSupport){generation->first_branch, generation->last_branch, generation->open_module,
                           generation->closed_module, generation->name};
    /* A generation's later chips came with later branches. */
    VEC_EACH (const DriverBranch, branch, manifests->branches) {
        if (branch->max_sm < gpu->sm) continue;
        if (support.first_branch && support.first_branch < branch->branch)
            support.first_branch = branch->branch;
        break;
    }
    if (model && model->sm == gpu->sm && model->first_branch) support.first_branch = model->first_branch;
    if (model && model->sm == gpu->sm && model->last_branch) support.last_branch = model->last_branch;
    if (model && model->closed_module == TRUTH_NO) support.closed_module = false;
    return support;
}

Truth gpu_allows_compat(Arena *arena, const Manifests *manifests, const Gpu *gpu) {
    const GpuModel *model = manifests_gpu(arena, manifests, gpu->pci_id, gpu->name);
    if (text_contains(gpu->name, "GeForce")) return TRUTH_NO;
    /* Only some workstation cards may. */
    if (!model || model->gpu_class == CLASS_WORKSTATION) return TRUTH_UNKNOWN;
    return truth_of(model->gpu_class != CLASS_GEFORCE);
}

const CompilerConflict *compiler_conflict(const Manifests *manifests, const ToolkitTraits *toolkit,
                                          const Compiler *compiler) {
    VEC_EACH (const CompilerConflict, conflict, manifests->conflicts)
        if (conflict->compiler == compiler->kind && version_in_range(toolkit->nvcc, conflict->toolkit) &&
            version_in_range(compiler->version, conflict->versions))
            return conflict;
    return NULL;
}

bool glibc_fits(const ToolkitTraits *toolkit, Version glibc) {
    return !toolkit->row || !version_before(toolkit->row->glibc_max, glibc);
}

bool compiler_fits(const Manifests *manifests, const ToolkitTraits *toolkit, const Compiler *compiler) {
    VersionRange range = toolkit->accepts[compiler->kind];
    return compiler->path && !compiler->problem && version_known(range.max) &&
           version_in_range(compiler->version, range) && glibc_fits(toolkit, compiler->glibc) &&
           !compiler_conflict(manifests, toolkit, compiler) &&
           !version_before(toolkit->release, msvc_stl_floor(manifests, compiler));
}

/* GCC before Clang, which borrows the newest GCC's library and can trip over it. */
bool compiler_is_better(const Compiler *compiler, const Compiler *other) {
    return !other || compiler->kind < other->kind ||
           (compiler->kind == other->kind && version_before(other->version, compiler->version));
}

const Compiler *best_other_compiler(const Manifests *manifests, const ToolkitTraits *toolkit,
                                    const Snapshot *snapshot) {
    const Compiler *best = NULL, *active = snapshot_active_compiler(snapshot);
    VEC_EACH (const Compiler, other, snapshot->compilers)
        if (other != active && compiler_fits(manifests, toolkit, other) && compiler_is_better(other, best))
            best = other;
    return best;
}

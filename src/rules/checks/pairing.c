/* Whether what this toolkit builds can run on this driver and these GPUs. */
#include "rules/checks/checks.h"

#include "model/cuda_status.h"
#include "rules/checks/advice.h"

static bool passed_on(const Judge *judge, MaybeInt device) {
    return probes_have(judge->proof->probes, PROBE_PASSED, device) &&
           !probes_have(judge->proof->probes, PROBE_FAILED, device);
}

static DriverFit fit_of(const Judge *judge) {
    /* A login node's leftover driver runs nothing, so its age does not matter. */
    bool has_gpu = first_used_gpu(judge) || !(judge->snapshot->facts & FACT_GPUS);
    if (!judge->toolkit || !judge->snapshot->driver || !has_gpu) return DRIVER_FIT_UNKNOWN;
    return driver_fit(judge->manifests, &judge->traits, judge->driver, judge->host->os);
}

static int first_branch_for_toolkit(const Judge *judge) {
    VEC_EACH (const DriverBranch, branch, judge->manifests->branches)
        if (!version_before(branch->cuda, judge->traits.release)) return branch->branch;
    return 0;
}

/* False when a GPU here was dropped before that branch. */
static bool gpus_allow_branch(const Judge *judge, int branch) {
    EACH_USED_GPU (judge, gpu) {
        int last = gpu_support(judge->arena, judge->manifests, gpu).last_branch;
        if (last && last < branch) return false;
    }
    return true;
}

/* `branch` is 0 for a toolkit that is newer than the manifests. */
static void advise_newer_driver(Judge *judge, const char *lead, int branch) {
    if (branch) advise_driver(judge, lead, branch);
    else
        add_advice(judge,
                   "%s NVIDIA's driver for CUDA %s, which is newer than those that this cudaenv knows.", lead,
                   judge->traits.release.text);
}

static void advise_compat_package(Judge *judge) {
    const DriverBranch *branch = manifests_branch(judge->manifests, judge->driver->version);
    const Release *row = judge->traits.row;
    if (!row || !branch || judge->host->os == OS_WINDOWS || judge->host->wsl ||
        !int_list_has(row->forward_compat_branches, branch->branch))
        return;
    EACH_USED_GPU (judge, gpu)
        if (gpu_allows_compat(judge->arena, judge->manifests, gpu) != TRUTH_YES) return;
    const char *major = text_format(judge->arena, "%d", row->version.parts[0]),
               *minor = text_format(judge->arena, "%d", row->version.parts[1]);
    add_advice(judge,
               "Or, on a data-centre GPU, keep this driver and add NVIDIA's package cuda-compat-%s-%s%s",
               major, minor,
               judge->imagined             ? "."
               : has_task(judge, "compat") ? ":"
                                           : ", then load it with:");
    if (judge->imagined) return;
    command_for_task(judge, "compat", (const char *[]){"{major}", major, "{minor}", minor, NULL});
    command_prepend_path(judge, "LD_LIBRARY_PATH",
                         text_format(judge->arena, "/usr/local/cuda-%s/compat", row->version.text));
}

static void add_ceiling_evidence(Judge *judge) {
    Version level = driver_cuda_level(judge->manifests, judge->driver);
    if (version_known(level))
        add_evidence(judge,
                     "driver %s runs CUDA up to %s; that ceiling is what nvidia-smi calls \"CUDA Version\"",
                     text_or(judge->driver->version.text, "here"), level.text);
}

void check_driver_new_enough(Judge *judge) {
    MaybeInt any = {0};
    bool refused = judge->toolkit && proof_find_error(judge->proof, CUDA_INSUFFICIENT_DRIVER, any) &&
                   fit_of(judge) != DRIVER_FITS;
    const Finding *dropped = findings_find(judge->findings, "toolkit.dropped-gpu");
    /* No driver helps a toolkit that cannot build for the GPU, and that finding's fix suits this driver. */
    if ((fit_of(judge) != DRIVER_TOO_OLD && !refused) || (dropped && dropped->severity == SEVERITY_ERROR))
        return;
    bool ran = passed_on(judge, any);
    int branch = first_branch_for_toolkit(judge);
    raise_finding(judge, "driver.too-old", ran ? SEVERITY_INFO : SEVERITY_ERROR,
                  "The driver is too old for CUDA %s%s", judge->traits.release.text,
                  ran ? ", going by version numbers. The probes ran all the same."
                      : ": programs will build, and not run.");
    add_ceiling_evidence(judge);
    if (judge->traits.row) {
        Version floor = driver_floor_on(&judge->traits.row->minor_compat_driver, judge->host->os);
        if (!version_known(floor)) floor = driver_floor_on(&judge->traits.row->driver, judge->host->os);
        if (version_known(floor))
            add_evidence(judge, "CUDA %s needs driver %s or later", judge->traits.release.text, floor.text);
        if (version_known(floor) && !gpus_allow_branch(judge, branch)) branch = floor.parts[0];
    }
    bool can_upgrade = gpus_allow_branch(judge, branch);
    if (can_upgrade) advise_newer_driver(judge, judge->imagined ? "Use" : "Install", branch);
    advise_toolkit(
        judge, can_upgrade ? "Or keep this driver and install" : "No newer driver supports this GPU. Install",
        best_release_with_any_gcc(judge->manifests, judge->snapshot));
    advise_compat_package(judge);
}

void check_driver_holds_back(Judge *judge) {
    Snapshot unhindered = *judge->snapshot;
    unhindered.driver = NULL;
    const Release *ideal = best_release_for(judge->manifests, &unhindered);
    Version level = driver_cuda_level(judge->manifests, judge->driver);
    if (!ideal || !first_used_gpu(judge) || !version_before(version_prefix(level, 1), ideal->version)) return;
    judge->traits.release = version_prefix(ideal->version, 1);
    int branch = first_branch_for_toolkit(judge);
    if (!gpus_allow_branch(judge, branch)) return;
    raise_finding(judge, "driver.too-old", SEVERITY_WARNING,
                  "The driver is too old for CUDA %s, which this GPU could use.", judge->traits.release.text);
    add_ceiling_evidence(judge);
    advise_driver(judge, "Go on with an older toolkit, or first install", branch);
}

static void report_dropped(Judge *judge, const Gpu *gpu) {
    bool another_works = false;
    EACH_USED_GPU (judge, other)
        another_works = another_works || target_for(judge->traits.architectures, other->sm).sm;
    const Release *last = manifests_last_release_for(judge->manifests, gpu->sm),
                  *best = best_release_with_any_gcc(judge->manifests, judge->snapshot);
    raise_finding(judge, "toolkit.dropped-gpu", another_works ? SEVERITY_WARNING : SEVERITY_ERROR,
                  "CUDA %s can no longer build for %s.", judge->traits.release.text, gpu_label(judge, gpu))
        ->device = gpu->device;
    add_evidence(judge, "the GPU is sm_%d, and this toolkit starts at sm_%d", gpu->sm,
                 judge->traits.architectures.items[0]);
    if (last) add_evidence(judge, "CUDA %s is the last release that builds for it", last->version.text);
    advise_toolkit(judge, "Install", best ? best : last);
}

static void report_unknown_gpu(Judge *judge, const Gpu *gpu, Target target) {
    const Release *first = manifests_first_release_for(judge->manifests, gpu->sm),
                  *best = best_release_with_any_gcc(judge->manifests, judge->snapshot);
    bool tried = gpu->device.known, passed = tried && passed_on(judge, gpu->device);
    bool failed = tried && target.kind == TARGET_PTX &&
                  proof_find_error(judge->proof, CUDA_NO_KERNEL_IMAGE, gpu->device);
    raise_finding(judge, "toolkit.too-old-for-gpu", failed ? SEVERITY_ERROR : SEVERITY_WARNING,
                  "CUDA %s is older than %s, so it cannot build for sm_%d.", judge->traits.release.text,
                  gpu_label(judge, gpu), gpu->sm)
        ->device = gpu->device;
    if (first)
        add_evidence(judge, "CUDA %s is the first release that knows sm_%d", first->version.text, gpu->sm);
    if (target.kind == TARGET_SAME_MAJOR)
        add_evidence(judge, "machine code for sm_%d runs on it%s", target.sm,
                     passed ? ", as the probes showed" : "");
    else if (failed) add_evidence(judge, "the driver could not compile this toolkit's PTX for it either");
    else
        add_evidence(judge, "the driver %s PTX for it; programs and libraries without PTX will not run",
                     passed ? "compiled the probes'" : "can still compile this toolkit's");
    advise_toolkit(judge, "Install", best && int_list_has(best->architectures, gpu->sm) ? best : first);
    if (!failed) add_advice(judge, "Until then, build with -arch=sm_%d.", target.sm);
}

void check_toolkit_knows_gpu(Judge *judge) {
    IntList reported = {0};
    if (!judge->toolkit) return;
    EACH_USED_GPU (judge, gpu) {
        Target target = target_for(judge->traits.architectures, gpu->sm);
        if (target.kind == TARGET_UNKNOWN || target.kind == TARGET_EXACT || int_list_has(reported, gpu->sm))
            continue;
        int_list_insert(judge->arena, &reported, gpu->sm);
        const Release *last = manifests_last_release_for(judge->manifests, gpu->sm);
        if (target.kind == TARGET_NONE ||
            (last && version_before(last->version, judge->traits.release) && target.kind == TARGET_PTX))
            report_dropped(judge, gpu);
        else report_unknown_gpu(judge, gpu, target);
    }
}

static bool variable_is_on(const Judge *judge, const char *name) {
    return text_equals(snapshot_variable(judge->snapshot, name), "1");
}

static void report_ptx_too_new(Judge *judge, const Gpu *needs_ptx) {
    MaybeInt any = {0};
    /* The probes carry machine code, so they meet this error only when PTX is forced on them. */
    bool failed = proof_find_error(judge->proof, CUDA_PTX_TOO_NEW, any);
    raise_finding(judge, "driver.ptx-too-new",
                  failed                         ? SEVERITY_ERROR
                  : needs_ptx || judge->imagined ? SEVERITY_WARNING
                                                 : SEVERITY_INFO,
                  "CUDA %s is newer than the driver: its machine code runs, and its PTX does not.",
                  judge->traits.release.text);
    add_ceiling_evidence(judge);
    if (failed && variable_is_on(judge, "CUDA_FORCE_PTX_JIT")) {
        add_advice(judge, "CUDA_FORCE_PTX_JIT makes every program use PTX. Unset it:");
        command_set_variable(judge, "CUDA_FORCE_PTX_JIT", NULL);
    } else if (needs_ptx) {
        add_evidence(judge,
                     "a plain 'nvcc a.cu' relies on PTX for this GPU, and its kernels fail with error 222");
        add_advice(judge, "Name the GPU when you build:");
        add_command(judge, "nvcc -arch=sm_%d a.cu", needs_ptx->sm);
    } else {
        add_advice(judge, "Build machine code for each GPU, with -arch=sm_XY.");
    }
    if (gpus_allow_branch(judge, first_branch_for_toolkit(judge)))
        advise_newer_driver(judge, judge->imagined ? "Or use" : "Or install",
                            first_branch_for_toolkit(judge));
}

/* The probes name their architecture. A first `nvcc a.cu` does not, and gets the default's machine code and
 * PTX. */
void check_plain_build_runs(Judge *judge) {
    int fallback = judge->traits.default_arch;
    const Gpu *needs_ptx = NULL, *too_old = NULL;
    if (!judge->toolkit || fit_of(judge) == DRIVER_TOO_OLD ||
        findings_find(judge->findings, "toolkit.dropped-gpu"))
        return;
    EACH_USED_GPU (judge, gpu) {
        if (!int_list_has(judge->traits.architectures, gpu->sm)) continue;
        if (gpu->sm < fallback) too_old = gpu;
        else if (!machine_code_runs_on(fallback, gpu->sm)) needs_ptx = gpu;
    }
    if (fit_of(judge) == DRIVER_FITS_MINOR) {
        report_ptx_too_new(judge, needs_ptx);
    } else if (too_old) {
        raise_finding(judge, "run.no-kernel-image", SEVERITY_WARNING,
                      "A plain 'nvcc a.cu' builds nothing that %s can run.", gpu_label(judge, too_old))
            ->device = too_old->device;
        add_evidence(judge, "nvcc's default is sm_%d, and the GPU is sm_%d", fallback, too_old->sm);
        add_advice(judge, "Name the GPU when you build:");
        add_command(judge, "nvcc -arch=sm_%d a.cu", too_old->sm);
    } else if (needs_ptx && variable_is_on(judge, "CUDA_DISABLE_PTX_JIT")) {
        raise_finding(judge, "run.no-kernel-image", SEVERITY_WARNING,
                      "CUDA_DISABLE_PTX_JIT keeps a plain 'nvcc a.cu' from running on %s.",
                      gpu_label(judge, needs_ptx))
            ->device = needs_ptx->device;
        add_evidence(judge, "such a build relies on PTX for sm_%d, and fails with error 223", needs_ptx->sm);
        add_advice(judge, "Build with -arch=sm_%d, or unset it:", needs_ptx->sm);
        command_set_variable(judge, "CUDA_DISABLE_PTX_JIT", NULL);
    }
}

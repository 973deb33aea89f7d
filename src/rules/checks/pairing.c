/* Whether what this toolkit builds can run on this driver and these GPUs. */
#include "rules/checks/checks.h"

#include "model/cuda_status.h"
#include "rules/checks/remedies.h"
#include "rules/choice/chooser.h"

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

static int first_branch_for(const Judge *judge, Version cuda) {
    VEC_EACH (const DriverBranch, branch, judge->manifests->branches)
        if (!version_before(branch->cuda, cuda)) return branch->branch;
    return 0;
}

static void with_compat_package(Judge *judge) {
    const DriverBranch *branch = manifests_branch(judge->manifests, judge->driver->version);
    const Release *row = judge->traits.row;
    if (!row || !branch || on_windows(judge) || judge->host->wsl ||
        !int_list_has(row->forward_compat_branches, branch->branch))
        return;
    EACH_USED_GPU (judge, gpu)
        if (gpu_allows_compat(judge->arena, judge->manifests, gpu) != TRUTH_YES) return;
    WITH(judge->out, {"compat_major", .number = row->version.parts[0]},
         {"compat_minor", .text = text_format(judge->arena, "%d", row->version.parts[1])});
}

/* For the advice newer-driver. `branch` is 0 for a toolkit that is newer than the manifests. */
static void with_newer_driver(Judge *judge, int branch) {
    bool possible = gpus_allow_branch(judge, branch);
    WITH(judge->out, {"can_upgrade", .flag = possible},
         {"driver_cuda", .version = driver_cuda_level(judge->manifests, judge->driver)});
    if (possible && branch) with_driver_to_install(judge, branch);
}

void check_driver_new_enough(Judge *judge) {
    MaybeInt any = {0};
    bool refused = judge->toolkit && proof_find_error(judge->proof, CUDA_INSUFFICIENT_DRIVER, any) &&
                   fit_of(judge) != DRIVER_FITS;
    const Finding *dropped = found_so_far(judge, "toolkit.dropped-gpu");
    /* No driver helps a toolkit that cannot build for the GPU, and that finding's fix fits this driver. */
    if ((fit_of(judge) != DRIVER_TOO_OLD && !refused) || (dropped && dropped->severity == SEVERITY_ERROR))
        return;
    bool ran = passed_on(judge, any);
    int branch = first_branch_for(judge, judge->traits.release);
    const Release *row = judge->traits.row;
    Version floor = row ? driver_floor_on(&row->minor_compat_driver, judge->host->os) : (Version){0};
    if (row && !version_known(floor)) floor = driver_floor_on(&row->driver, judge->host->os);
    if (version_known(floor) && !gpus_allow_branch(judge, branch)) branch = floor.parts[0];
    WITH(judge->out, {"ran", .flag = ran}, {"driver_floor", .version = floor});
    with_newer_driver(judge, branch);
    with_toolkit_to_install(judge,
                            best_release_with_any_gcc(judge->arena, judge->manifests, judge->snapshot));
    with_compat_package(judge);
    raise_finding(judge->out, "driver.too-old/toolkit", ran ? SEVERITY_INFO : SEVERITY_ERROR);
}

void check_driver_holds_back(Judge *judge) {
    Snapshot unhindered = *judge->snapshot;
    unhindered.driver = NULL;
    const Release *ideal = best_release_for(judge->arena, judge->manifests, &unhindered);
    Version level = driver_cuda_level(judge->manifests, judge->driver);
    if (!ideal || !first_used_gpu(judge) || !version_before(version_prefix(level, 1), ideal->version)) return;
    Version major = version_prefix(ideal->version, 1);
    int branch = first_branch_for(judge, major);
    if (!gpus_allow_branch(judge, branch)) return;
    WITH(judge->out, {"wanted", .version = major}, {"driver_cuda", .version = level});
    with_driver_to_install(judge, branch);
    raise_finding(judge->out, "driver.too-old/holds-back", SEVERITY_WARNING);
}

static void report_dropped(Judge *judge, const Gpu *gpu) {
    bool another_works = false;
    EACH_USED_GPU (judge, other)
        another_works = another_works || target_for(judge->traits.architectures, other->sm).sm;
    const Release *last = manifests_last_release_for(judge->manifests, gpu->sm),
                  *best = best_release_with_any_gcc(judge->arena, judge->manifests, judge->snapshot);
    WITH(judge->out, {"oldest_sm", .number = judge->traits.architectures.items[0]},
         {"last_cuda", .text = last ? last->version.text : NULL});
    with_toolkit_to_install(judge, best ? best : last);
    raise_on_gpu(judge, gpu, "toolkit.dropped-gpu/present",
                 another_works ? SEVERITY_WARNING : SEVERITY_ERROR);
}

static void report_unknown_gpu(Judge *judge, const Gpu *gpu, Target target) {
    const Release *first = manifests_first_release_for(judge->manifests, gpu->sm),
                  *best = best_release_with_any_gcc(judge->arena, judge->manifests, judge->snapshot);
    bool tried = gpu->device.known, passed = tried && passed_on(judge, gpu->device);
    bool failed = tried && target.kind == TARGET_PTX &&
                  proof_find_error(judge->proof, CUDA_NO_KERNEL_IMAGE, gpu->device);
    WITH(judge->out, {"first_cuda", .text = first ? first->version.text : NULL},
         {"nearest_sm", .number = target.sm}, {"same_major", .flag = target.kind == TARGET_SAME_MAJOR},
         {"passed", .flag = passed}, {"failed", .flag = failed});
    with_toolkit_to_install(judge, best && int_list_has(best->architectures, gpu->sm) ? best : first);
    raise_on_gpu(judge, gpu, "toolkit.too-old-for-gpu/present", failed ? SEVERITY_ERROR : SEVERITY_WARNING);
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
    with_gpu(judge, needs_ptx);
    WITH(judge->out, {"forced", .flag = failed && variable_is_on(judge, "CUDA_FORCE_PTX_JIT")});
    with_newer_driver(judge, first_branch_for(judge, judge->traits.release));
    raise_finding(judge->out, "driver.ptx-too-new/toolkit",
                  failed                         ? SEVERITY_ERROR
                  : needs_ptx || judge->imagined ? SEVERITY_WARNING
                                                 : SEVERITY_INFO);
}

/* The probes name their architecture. A first `nvcc a.cu` does not, and gets the default's machine code and
 * PTX. */
void check_plain_build_runs(Judge *judge) {
    int fallback = judge->traits.default_arch;
    const Gpu *needs_ptx = NULL, *too_old = NULL;
    if (!judge->toolkit || fit_of(judge) == DRIVER_TOO_OLD || found_so_far(judge, "toolkit.dropped-gpu"))
        return;
    EACH_USED_GPU (judge, gpu) {
        if (!int_list_has(judge->traits.architectures, gpu->sm)) continue;
        if (gpu->sm < fallback) too_old = gpu;
        else if (!machine_code_runs_on(fallback, gpu->sm)) needs_ptx = gpu;
    }
    if (fit_of(judge) == DRIVER_FITS_MINOR) {
        report_ptx_too_new(judge, needs_ptx);
    } else if (too_old) {
        WITH(judge->out, {"default_sm", .number = fallback});
        raise_on_gpu(judge, too_old, "run.no-kernel-image/default-too-new", SEVERITY_WARNING);
    } else if (needs_ptx && variable_is_on(judge, "CUDA_DISABLE_PTX_JIT")) {
        raise_on_gpu(judge, needs_ptx, "run.no-kernel-image/default-needs-jit", SEVERITY_WARNING);
    }
}

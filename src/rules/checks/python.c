/* Whether each framework and package runs here. */
#include "rules/checks/python.h"

#include "base/path.h"
#include "rules/checks/remedies.h"

static void report_cpu_only(Judge *judge, const Framework *framework) {
    const FrameworkRow *row = framework_row(judge, framework);
    bool offered = false;
    VEC_EACH (const FrameworkBuild, build, row->builds)
        offered = offered || !build->os || build->os == judge->host->os;
    WITH(judge->out, {"offered", .flag = offered});
    with_framework_build(judge, framework, 0);
    raise_about(judge, framework, "python.cpu-only/installed", offered ? SEVERITY_WARNING : SEVERITY_INFO);
}

static void report_old_driver(Judge *judge, const Framework *framework, Severity severity) {
    int major = framework->cuda.parts[0], branch = 0;
    VEC_EACH (const DriverBranch, row, judge->manifests->branches)
        if (!branch && row->cuda.parts[0] >= major &&
            (major > 10 || !version_before(row->cuda, framework->cuda)))
            branch = row->branch;
    bool can_upgrade = gpus_allow_branch(judge, branch);
    if (!with_framework_build(judge, framework, 0) && can_upgrade) with_driver_to_install(judge, branch);
    WITH(judge->out, {"can_upgrade", .flag = can_upgrade}, {"branch", .number = branch},
         {"driver_cuda", .version = driver_cuda_level(judge->manifests, judge->driver)});
    raise_about(judge, framework, "driver.too-old/framework", severity);
}

static void check_code(Judge *judge, const Framework *framework, Severity severity) {
    const Gpu *lacking = NULL;
    bool some_run = false;
    EACH_USED_GPU (judge, gpu) {
        if (!gpu->sm || has_code_for(judge, framework, gpu->sm)) some_run = true;
        else if (!lacking) lacking = gpu;
    }
    if (!lacking) return;
    TextList names = {0};
    VEC_EACH (const int, sm, framework->architectures)
        VEC_PUSH(judge->arena, names, text_format(judge->arena, "sm_%d", *sm));
    with_gpu(judge, lacking);
    with_framework_build(judge, framework, 0);
    WITH(judge->out, {"architectures", .list = names},
         {"has_builds", .flag = framework_row(judge, framework)->builds.len});
    raise_about(judge, framework, "run.no-kernel-image/framework", some_run ? SEVERITY_WARNING : severity);
}

static void check_own_libraries(Judge *judge, const Framework *framework) {
    const ShadowingLibrary *ahead = judge->snapshot->python->library_ahead;
    if (!ahead || framework->built_for != BUILT_FOR_CUDA || framework->failure ||
        framework->ignores_library_path || finding_about(judge, framework))
        return;
    const char *name = path_name(ahead->path), *folder = path_parent(judge->arena, ahead->path);
    if (version_known(framework->cuda) && text_starts_with(name, "libnvJitLink") &&
        ahead->version.parts[0] != framework->cuda.parts[0])
        return;
    WITH(judge->out, {"file_name", .text = name}, {"folder", .text = folder});
    Finding *finding = raise_about(judge, framework, "env.library-shadowed/framework", SEVERITY_WARNING);
    add_suspect(judge->arena, finding, "LD_LIBRARY_PATH", folder);
}

void check_frameworks_run(Judge *judge) {
    if (!judge->snapshot->python || !first_used_gpu(judge)) return;
    EACH_FRAMEWORK (judge, framework) {
        if (framework_row(judge, framework)->extends) continue;
        if (framework->built_for == BUILT_FOR_CPU) report_cpu_only(judge, framework);
        else if (version_known(framework->cuda) && driver_too_old_for(judge, framework->cuda))
            report_old_driver(judge, framework, SEVERITY_ERROR);
        else if (version_known(framework->cuda)) check_code(judge, framework, SEVERITY_ERROR);
        check_own_libraries(judge, framework);
    }
}

/* Such a package may well be used on the CPU alone, or not at all, so these are warnings. */
void check_packages_run(Judge *judge) {
    const Python *python = judge->snapshot->python;
    if (!python || !first_used_gpu(judge)) return;
    FrameworkPointers all = python_all(judge->arena, python);
    for (size_t i = 0; i < all.len; i++) {
        const Framework *package = all.items[i], *base = python_framework(python, package->after);
        const FrameworkRow *row = framework_row(judge, package);
        if ((row->version.len && !row->extends) || package->failure || finding_about(judge, package) ||
            (base && finding_about(judge, base)) || !(package->architectures.len + package->ptx.len))
            continue;
        if (version_known(package->cuda) && driver_too_old_for(judge, package->cuda))
            report_old_driver(judge, package, SEVERITY_WARNING);
        else check_code(judge, package, SEVERITY_WARNING);
    }
}

void check_python_cudnn(Judge *judge) {
    const Python *python = judge->snapshot->python;
    if (!python || !first_used_gpu(judge)) return;
    EACH_FRAMEWORK (judge, framework) {
        const FrameworkRow *row = framework_row(judge, framework);
        if (framework->built_for != BUILT_FOR_CUDA || finding_about(judge, framework)) continue;
        const char *older = cudnn_for_old_gpu(judge, framework->cuda.parts[0]);
        if (python->cudnn && older && (row->needs_cudnn || row->builds_extensions) &&
            version_before(judge->manifests->frameworks.cudnn_for_old_gpus, python->cudnn->version)) {
            PackageChange change = {0};
            VEC_PUSH(judge->arena, change.added, older);
            with_package_change(judge, change);
            raise_about(judge, framework, "run.no-kernel-image/cudnn", SEVERITY_WARNING);
            return;
        }
        if (python->cudnn && python->cudnn_ahead && (row->needs_cudnn || row->builds_extensions)) {
            raise_about(judge, framework, "cudnn.mismatch/framework", SEVERITY_WARNING);
            return;
        }
        if (!row->needs_cudnn || python->has_cudnn != TRUTH_NO) continue;
        with_framework_build(judge, framework, framework->cuda.parts[0]);
        raise_about(judge, framework, "cudnn.missing/framework", SEVERITY_WARNING);
    }
}

/* Any earlier error in the GPU or the driver explains a failure, and so does a finding about the framework.
 */
static Finding *explanation_of(const Judge *judge, const Framework *framework) {
    const Framework *base = python_framework(judge->snapshot->python, framework->after);
    Finding *own = finding_about(judge, framework);
    if (!own && base && (base->trial == TRIAL_FAILED || framework->failure)) own = finding_about(judge, base);
    VEC_EACH (Finding, finding, judge->out->findings) {
        bool shared =
            text_equals(finding->id, "cudnn.mismatch") && framework_row(judge, framework)->needs_cudnn;
        bool below = finding->severity == SEVERITY_ERROR && text_starts_with(finding->id, "gpu.");
        if (!own && finding->severity != SEVERITY_INFO && (shared || below)) own = finding;
    }
    return own;
}

void check_trials(Judge *judge) {
    const Python *python = judge->snapshot->python;
    if (!python) return;
    FrameworkPointers all = python_all(judge->arena, python);
    for (size_t i = 0; i < all.len; i++) {
        const Framework *framework = all.items[i];
        if (framework->trial != TRIAL_FAILED) continue;
        const char *said = text_format(judge->arena, "%s said: %s", framework->name,
                                       text_or(framework->trial_detail, "nothing"));
        Finding *explanation = explanation_of(judge, framework);
        if (explanation) {
            explanation->severity = SEVERITY_ERROR;
            VEC_PUSH(judge->arena, explanation->evidence, text_printable(judge->arena, said));
            continue;
        }
        raise_as_given(judge, framework, "probe.failed/framework", SEVERITY_ERROR);
    }
}

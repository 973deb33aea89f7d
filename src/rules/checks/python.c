/* Whether each framework runs here, and builds its extensions. */
#include "rules/checks/python.h"

#include "base/path.h"
#include "rules/checks/remedies.h"

const FrameworkRow *framework_row(const Judge *judge, const Framework *framework) {
    static const FrameworkRow UNKNOWN;
    const FrameworkRow *row = frameworks_row(&judge->manifests->frameworks, framework->name);
    return row ? row : &UNKNOWN;
}

Finding *finding_about(const Judge *judge, const Framework *framework) {
    const char *title = framework_title(judge->arena, framework);
    VEC_EACH (Finding, finding, judge->out->findings)
        if (finding->severity != SEVERITY_INFO && text_equals(finding->subject, title) &&
            !text_equals(finding->id, "python.toolkit-mismatch"))
            return finding;
    return NULL;
}

static Finding *raise_as_given(Judge *judge, const Framework *framework, const char *cause,
                               Severity severity) {
    const char *title = framework_title(judge->arena, framework);
    WITH(judge->out, {"framework", .record = {&framework_type, framework}}, {"title", .text = title});
    raise_finding(judge->out, cause, severity)->subject = title;
    return latest_finding(judge->out);
}

Finding *raise_about(Judge *judge, const Framework *framework, const char *cause, Severity severity) {
    const Python *python = judge->snapshot->python;
    /* What lies in the system's Python may be nobody's concern. */
    if (severity == SEVERITY_ERROR && !python->isolated && !text_equals(python->selected_by, "--python"))
        severity = SEVERITY_WARNING;
    bool disproved = framework->trial == TRIAL_PASSED && !text_starts_with(cause, "python.toolkit-mismatch");
    return raise_as_given(judge, framework, cause, disproved ? SEVERITY_INFO : severity);
}

static void report_cpu_only(Judge *judge, const Framework *framework) {
    const FrameworkRow *row = framework_row(judge, framework);
    bool offered = false;
    VEC_EACH (const FrameworkBuild, build, row->builds)
        offered = offered || !build->os || build->os == judge->host->os;
    WITH(judge->out, {"offered", .flag = offered});
    with_framework_build(judge, framework, 0);
    raise_about(judge, framework, "python.cpu-only/installed", offered ? SEVERITY_WARNING : SEVERITY_INFO);
}

static void report_old_driver(Judge *judge, const Framework *framework) {
    int major = framework->cuda.parts[0], branch = 0;
    VEC_EACH (const DriverBranch, row, judge->manifests->branches)
        if (!branch && row->cuda.parts[0] >= major &&
            (major > 10 || !version_before(row->cuda, framework->cuda)))
            branch = row->branch;
    bool can_upgrade = gpus_allow_branch(judge, branch);
    if (!with_framework_build(judge, framework, 0) && can_upgrade) with_driver_to_install(judge, branch);
    WITH(judge->out, {"can_upgrade", .flag = can_upgrade}, {"branch", .number = branch},
         {"driver_cuda", .version = driver_cuda_level(judge->manifests, judge->driver)});
    raise_about(judge, framework, "driver.too-old/framework", SEVERITY_ERROR);
}

/* One that lists no architectures compiles as it runs, for all that its CUDA knows. */
static bool has_code_for(const Judge *judge, const Framework *framework, int sm) {
    const Release *first = manifests_release(judge->manifests, version_make(framework->cuda.parts[0], 0));
    if (!framework->architectures.len)
        return !first || target_for(first->architectures, sm).kind != TARGET_NONE;
    VEC_EACH (const int, code, framework->architectures)
        if (machine_code_runs_on(*code, sm)) return true;
    return framework->ptx.len && framework->ptx.items[0] <= sm;
}

static void check_code(Judge *judge, const Framework *framework) {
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
    WITH(judge->out, {"architectures", .list = names});
    raise_about(judge, framework, "run.no-kernel-image/framework",
                some_run ? SEVERITY_WARNING : SEVERITY_ERROR);
}

static void check_own_libraries(Judge *judge, const Framework *framework) {
    const ShadowingLibrary *ahead = judge->snapshot->python->library_ahead;
    if (!ahead || framework->built_for != BUILT_FOR_CUDA || finding_about(judge, framework)) return;
    const char *name = path_name(ahead->path), *folder = path_parent(judge->arena, ahead->path);
    if (version_known(framework->cuda) && text_starts_with(name, "libnvJitLink") &&
        ahead->version.parts[0] != framework->cuda.parts[0])
        return;
    /* cuSPARSE asks nvJitLink for symbols that carry its own release, as __nvJitLinkComplete_12_4. */
    bool fatal = text_starts_with(name, "libnvJitLink") && version_before(ahead->version, framework->cuda);
    WITH(judge->out, {"fatal", .flag = fatal}, {"file_name", .text = name}, {"folder", .text = folder});
    Finding *finding = raise_about(judge, framework, "env.library-shadowed/framework",
                                   fatal ? SEVERITY_ERROR : SEVERITY_WARNING);
    add_suspect(judge->arena, finding, "LD_LIBRARY_PATH", folder);
}

void check_frameworks_run(Judge *judge) {
    if (!judge->snapshot->python || !first_used_gpu(judge)) return;
    EACH_FRAMEWORK (judge, framework) {
        if (framework_row(judge, framework)->extends) continue;
        if (framework->built_for == BUILT_FOR_CPU) report_cpu_only(judge, framework);
        else if (version_known(framework->cuda) && driver_too_old_for(judge, framework->cuda))
            report_old_driver(judge, framework);
        else if (version_known(framework->cuda)) check_code(judge, framework);
        check_own_libraries(judge, framework);
    }
}

void check_python_cudnn(Judge *judge) {
    const Python *python = judge->snapshot->python;
    if (!python || !first_used_gpu(judge)) return;
    EACH_FRAMEWORK (judge, framework) {
        const FrameworkRow *row = framework_row(judge, framework);
        if (framework->built_for != BUILT_FOR_CUDA || finding_about(judge, framework)) continue;
        if (python->cudnn && python->cudnn_ahead && (row->needs_cudnn || row->builds_extensions)) {
            raise_about(judge, framework, "cudnn.mismatch/framework", SEVERITY_WARNING);
            return;
        }
        if (!row->needs_cudnn || python->has_cudnn != TRUTH_NO) continue;
        with_framework_build(judge, framework, framework->cuda.parts[0]);
        raise_about(judge, framework, "cudnn.missing/framework", SEVERITY_WARNING);
    }
}

/* As torch.utils.cpp_extension finds it: CUDA_HOME, CUDA_PATH, PATH, then the default place. */
static const Toolkit *toolkit_for_extensions(const Judge *judge, const char **found_by) {
    static const char *const HOMES[] = {"CUDA_HOME", "CUDA_PATH"};
    const Toolkit *active = judge->toolkit;
    for (size_t i = 0; i < COUNT_OF(HOMES) && !(active && text_equals(active->selected_by, "--toolkit")); i++)
        VEC_EACH (const HomeVariable, home, judge->snapshot->homes) {
            if (!text_equals(home->variable, HOMES[i])) continue;
            *found_by = HOMES[i];
            VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
                if (home->state == HOME_TOOLKIT && text_equals(toolkit->path, home->toolkit)) return toolkit;
            return NULL;
        }
    *found_by = active && active->on_path == TRUTH_YES ? "PATH" : "default";
    return active && (active->on_path == TRUTH_YES || !text_equals(active->origin, "pip")) ? active : NULL;
}

void check_extensions_build(Judge *judge) {
    const Framework *framework =
        framework_with_extensions(&judge->manifests->frameworks, judge->snapshot->python);
    const char *found_by = NULL;
    const Toolkit *toolkit = toolkit_for_extensions(judge, &found_by), *matching = NULL;
    if (!framework || !toolkit || !version_known(toolkit->version) ||
        toolkit->version.parts[0] == framework->cuda.parts[0])
        return;
    /* A framework that has to be replaced may come back with another CUDA. */
    const Finding *earlier = finding_about(judge, framework);
    if (earlier && !text_starts_with(earlier->id, "cudnn.")) return;
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits)
        if (other->bin && other->version.parts[0] == framework->cuda.parts[0] &&
            !text_equals(other->origin, "pip") &&
            (!matching || version_matches(other->version, framework->cuda)))
            matching = other;
    if (matching) with_toolkit_to_use(judge, matching);
    WITH(judge->out, {"nvcc_cuda", .version = version_prefix(toolkit->version, 2)},
         {"nvcc_home", .text = toolkit->path}, {"found_by", .text = found_by},
         {"installable", .flag = cudaenv_can_install(judge, version_make(framework->cuda.parts[0], 9))});
    raise_about(judge, framework, "python.toolkit-mismatch/installed", SEVERITY_WARNING);
}

/* Any earlier error in the GPU or the driver explains a failure, and so does a finding about the framework.
 */
static Finding *explanation_of(const Judge *judge, const Framework *framework) {
    Finding *own = finding_about(judge, framework);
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
    EACH_FRAMEWORK (judge, framework) {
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

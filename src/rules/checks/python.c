/* Whether each framework runs here, and builds its extensions. */
#include "rules/checks/python.h"

#include "base/path.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

const FrameworkRow *framework_row(const Judge *judge, const Framework *framework) {
    static const FrameworkRow UNKNOWN;
    const FrameworkRow *row = frameworks_row(&judge->manifests->frameworks, framework->name);
    return row ? row : &UNKNOWN;
}

Finding *finding_about(const Judge *judge, const Framework *framework) {
    const char *title = text_printable(judge->arena, framework_title(judge->arena, framework));
    VEC_EACH (Finding, finding, judge->findings)
        if (finding->severity != SEVERITY_INFO && text_starts_with(finding->summary, title) &&
            !text_equals(finding->id, "python.toolkit-mismatch"))
            return finding;
    return NULL;
}

void raise_about(Judge *judge, const char *id, Severity severity, const Framework *framework,
                 const char *what) {
    const Python *python = judge->snapshot->python;
    /* What lies in the system's Python may be nobody's concern. */
    if (severity == SEVERITY_ERROR && !python->isolated && !text_equals(python->selected_by, "--python"))
        severity = SEVERITY_WARNING;
    bool disproved = framework->trial == TRIAL_PASSED && !text_equals(id, "python.toolkit-mismatch");
    raise_finding(judge, id, disproved ? SEVERITY_INFO : severity, "%s %s%s",
                  framework_title(judge->arena, framework), what, disproved ? " It ran all the same." : "");
    add_evidence(judge, "it is in %s", text_or(framework->path, python->prefix));
}

static void report_cpu_only(Judge *judge, const Framework *framework) {
    const FrameworkRow *row = framework_row(judge, framework);
    bool offered = false;
    VEC_EACH (const FrameworkBuild, build, row->builds)
        offered = offered || !build->os || build->os == judge->host->os;
    raise_about(judge, "python.cpu-only", offered ? SEVERITY_WARNING : SEVERITY_INFO, framework,
                "was built without CUDA, so it leaves the GPU unused.");
    if (!offered) add_advice(judge, "Its CUDA builds are for Linux. On Windows, run it in WSL.");
    else if (!advise_framework_build(judge, "Install", framework, 0))
        add_advice(judge, "None of its CUDA builds suits both this driver and this GPU; 'cudaenv compat' "
                          "shows their limits.");
}

static void report_old_driver(Judge *judge, const Framework *framework) {
    int major = framework->cuda.parts[0], branch = 0;
    raise_about(judge, "driver.too-old", SEVERITY_ERROR, framework,
                text_format(judge->arena, "was built for CUDA %s, which this driver cannot run.",
                            framework->cuda.text));
    add_evidence(judge, "driver %s supports CUDA up to %s", text_or(judge->driver->version.text, "in use"),
                 text_or(driver_cuda_level(judge->manifests, judge->driver).text, "an older release"));
    bool has_build = advise_framework_build(judge, "Install", framework, 0), gpus_go_on = true;
    VEC_EACH (const DriverBranch, row, judge->manifests->branches)
        if (!branch && row->cuda.parts[0] >= major &&
            (major > 10 || !version_before(row->cuda, framework->cuda)))
            branch = row->branch;
    EACH_USED_GPU (judge, gpu) {
        int last = gpu_support(judge->arena, judge->manifests, gpu).last_branch;
        gpus_go_on = gpus_go_on && (!last || last >= branch);
    }
    if (!has_build && gpus_go_on) advise_driver(judge, "Install", branch);
    else if (!has_build) add_advice(judge, "Use an older release of it, made for this GPU's last driver.");
    else if (gpus_go_on && branch)
        add_advice(judge, "Or keep this build, and update the driver to %d or later.", branch);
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
    raise_about(judge, "run.no-kernel-image", some_run ? SEVERITY_WARNING : SEVERITY_ERROR, framework,
                text_format(judge->arena, "has no code for %s, which is sm_%d.", gpu_label(judge, lacking),
                            lacking->sm));
    TextList names = {0};
    VEC_EACH (const int, sm, framework->architectures)
        VEC_PUSH(judge->arena, names, text_format(judge->arena, "sm_%d", *sm));
    if (names.len) add_evidence(judge, "it was built for %s", text_join(judge->arena, names, ", "));
    else add_evidence(judge, "CUDA %s no longer builds for that GPU", framework->cuda.text);
    if (!advise_framework_build(judge, "Install", framework, 0))
        add_advice(judge, "None of its current builds suits this driver and every GPU here. Use a release of "
                          "the GPU's own time.");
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
    raise_about(judge, "env.library-shadowed", fatal ? SEVERITY_ERROR : SEVERITY_WARNING, framework,
                text_format(judge->arena,
                            "%s an older %s than its own, since LD_LIBRARY_PATH leads to that one.",
                            fatal ? "fails to import with" : "may load", name));
    add_evidence(judge, "its own is %s, and %s is %s", ahead->own_version.text, ahead->path,
                 ahead->version.text);
    add_advice(judge, "The wheels need no LD_LIBRARY_PATH. Take that folder out of it:");
    add_suspect(judge, "LD_LIBRARY_PATH", folder);
    command_drop_from_path(judge, "LD_LIBRARY_PATH", folder);
    advise_making_it_last(judge);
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

static void report_shadowed_cudnn(Judge *judge, const Framework *framework, const Cudnn *own,
                                  const Cudnn *ahead) {
    raise_about(judge, "cudnn.mismatch", SEVERITY_WARNING, framework,
                "would load parts of another cuDNN than its own, since LD_LIBRARY_PATH leads to that one.");
    add_evidence(judge, "its own is %s, in %s", text_or(own->version.text, "of unknown version"),
                 own->folder);
    add_evidence(judge, "the other is %s, in %s", text_or(ahead->version.text, "of unknown version"),
                 ahead->folder);
    add_advice(judge, "The wheels need no LD_LIBRARY_PATH. Take that folder out of it:");
    command_drop_from_path(judge, "LD_LIBRARY_PATH", ahead->folder);
    advise_making_it_last(judge);
}

void check_python_cudnn(Judge *judge) {
    const Python *python = judge->snapshot->python;
    if (!python || !first_used_gpu(judge)) return;
    EACH_FRAMEWORK (judge, framework) {
        const FrameworkRow *row = framework_row(judge, framework);
        if (framework->built_for != BUILT_FOR_CUDA || finding_about(judge, framework)) continue;
        if (python->cudnn && python->cudnn_ahead && (row->needs_cudnn || row->builds_extensions)) {
            report_shadowed_cudnn(judge, framework, python->cudnn, python->cudnn_ahead);
            return;
        }
        if (!row->needs_cudnn || python->has_cudnn != TRUTH_NO) continue;
        raise_about(judge, "cudnn.missing", SEVERITY_WARNING, framework,
                    "finds no cuDNN, so it leaves the GPU unused.");
        add_evidence(judge, "there is none in the environment, or on the loader's path");
        if (!advise_framework_build(judge, "NVIDIA's libraries come with", framework,
                                    framework->cuda.parts[0]))
            add_advice(judge,
                       "Install cuDNN for CUDA %s. If your toolkit has it, run Python with 'cudaenv exec "
                       "--library-path'.",
                       text_or(framework->cuda.text, "of its release"));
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
    const Toolkit *toolkit = toolkit_for_extensions(judge, &found_by), *suiting = NULL;
    if (!framework || !toolkit || !version_known(toolkit->version) ||
        toolkit->version.parts[0] == framework->cuda.parts[0])
        return;
    /* A framework that has to be replaced may come back with another CUDA. */
    const Finding *earlier = finding_about(judge, framework);
    if (earlier && !text_starts_with(earlier->id, "cudnn.")) return;
    raise_about(judge, "python.toolkit-mismatch", SEVERITY_WARNING, framework,
                text_format(judge->arena,
                            "was built for CUDA %s, and refuses to build extensions with nvcc %s.",
                            framework->cuda.text, version_prefix(toolkit->version, 2).text));
    add_evidence(judge, "it takes the toolkit in %s, by %s", toolkit->path, found_by);
    add_evidence(judge, "running it needs no toolkit; only packages that compile CUDA code do");
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits)
        if (other->bin && other->version.parts[0] == framework->cuda.parts[0] &&
            !text_equals(other->origin, "pip") &&
            (!suiting || version_matches(other->version, framework->cuda)))
            suiting = other;
    if (suiting) {
        add_advice(judge, "For those, use CUDA %s, which is installed already:",
                   version_prefix(suiting->version, 2).text);
        command_switch_to(judge, suiting);
    } else if (cudaenv_can_install(judge, version_make(framework->cuda.parts[0], 9))) {
        const Python *python = judge->snapshot->python;
        bool named = text_equals(python->selected_by, "--python");
        add_advice(judge, "For those, install its toolkit, and switch to it as the command then says:");
        command_reach_cudaenv(judge);
        add_command(judge, "cudaenv install auto --for-python%s%s", named ? " --python " : "",
                    named ? shell_word(judge, text_or(python->path, python->prefix)) : "");
    } else {
        add_advice(judge, "For those, install CUDA %s, and point CUDA_HOME at it.", framework->cuda.text);
    }
}

/* Any earlier error in the GPU or the driver explains a failure, and so does a finding about the framework.
 */
static Finding *explanation_of(const Judge *judge, const Framework *framework) {
    Finding *own = finding_about(judge, framework);
    VEC_EACH (Finding, finding, judge->findings) {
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
        raise_finding(judge, "probe.failed", SEVERITY_ERROR, "%s failed to compute on the GPU.",
                      framework_title(judge->arena, framework));
        add_evidence(judge, "%s", said);
        add_advice(judge, "Have the message explained:");
        command_reach_cudaenv(judge);
        add_command(judge, "cudaenv explain -- %s", shell_word(judge, text_or(framework->trial_detail, "")));
    }
}

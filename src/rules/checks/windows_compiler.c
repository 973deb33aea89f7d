/* Faults of MSVC, beyond the version limits that compiler.c checks for every compiler. */
#include "rules/checks/windows.h"

#include "base/pattern.h"
#include "knowledge/msvc_fit.h"

enum { FIRST_WITH_INSTALLER = 15, FIRST_MSVC_THAT_NEEDS_SDK = 19 };

static bool applies(const Judge *judge) {
    return on_windows(judge) && judge->toolkit && judge->compiler;
}

/* An installation whose own compiler would suit the toolkit, were it there. */
static const VisualStudio *studio_worth_extending(const Judge *judge) {
    if (!judge->snapshot->windows) return NULL;
    VEC_EACH (const VisualStudio, studio, judge->snapshot->windows->visual_studios) {
        const VisualStudioRelease *release =
            visual_studio_release(&judge->manifests->visual_studio, studio->version);
        if (!release || studio->version.parts[0] < FIRST_WITH_INSTALLER) continue;
        Compiler own = {.kind = COMPILER_MSVC, .version = release->msvc.max};
        if (msvc_fit(judge->manifests, &judge->traits, &own) == MSVC_FITS) return studio;
    }
    return NULL;
}

void check_msvc_present(Judge *judge) {
    const Compiler *compiler = judge->compiler;
    if (!on_windows(judge) || !judge->toolkit ||
        (compiler ? !compiler->problem : judge->snapshot->compilers.len > 0))
        return;
    predict_build_failure(
        judge, "compiler.missing",
        "nvcc needs Visual Studio's C++ compiler, cl.exe, for the CPU half of each program, and finds none.");
    if (compiler && text_starts_with(compiler->selected_by, "NVCC_")) {
        add_evidence(judge, "%s names %s, which %s", compiler->selected_by,
                     text_or(compiler->requested, "a compiler"), compiler->problem);
        add_advice(judge, "Name an installed compiler there, or leave the choice to nvcc:");
        windows_set_variable(
            judge, text_or(pattern_capture(judge->arena, "\\A\\w+\\z", compiler->selected_by), "NVCC_CCBIN"),
            NULL);
        return;
    }
    const WindowsFacts *facts = judge->snapshot->windows;
    if (!facts || !facts->visual_studios.len)
        add_evidence(judge, "Visual Studio is not installed; Visual Studio Code and MinGW are no substitute");
    else
        VEC_EACH (const VisualStudio, studio, facts->visual_studios)
            add_evidence(judge, "%s is installed without C++", studio->name);
    const VisualStudio *studio = studio_worth_extending(judge);
    if (!studio) {
        advise_msvc(judge);
        return;
    }
    add_advice(judge, "Add the workload \"Desktop development with C++\" to %s:", studio->name);
    command_add_workload(judge, studio);
}

void check_msvc_target(Judge *judge) {
    if (!applies(judge) || !msvc_has_wrong_target(judge->toolkit, judge->compiler)) return;
    predict_build_failure(
        judge, "compiler.wrong-bitness", "The C++ compiler makes %s programs, and this toolkit is for %s.",
        text_equals(judge->compiler->msvc->target, "x86") ? "32-bit" : judge->compiler->msvc->target,
        msvc_target_of(judge->toolkit));
    add_evidence(judge, "nvcc uses %s", text_or(judge->compiler->path, "cl.exe"));
    if (snapshot_variable(judge->snapshot, "VSCMD_VER"))
        add_evidence(judge, "the plain Developer Command Prompt and Developer PowerShell start out 32-bit");
    advise_msvc(judge);
}

void check_msvc_library(Judge *judge) {
    if (!judge->toolkit || !judge->compiler) return;
    Version floor = msvc_stl_floor(judge->manifests, judge->compiler);
    if (!version_before(judge->traits.release, floor)) return;
    predict_build_failure(
        judge, "compiler.stl-mismatch", "The C++ library of %s refuses CUDA %s: it asks for %s or later.",
        compiler_title(judge->arena, judge->compiler), judge->traits.release.text, floor.text);
    add_evidence(judge, "its yvals_core.h stops the build with error STL1002, which "
                        "-allow-unsupported-compiler does not lift");
    advise_msvc(judge);
    add_advice(judge, "Or move to CUDA %s or later, if the driver and the GPU allow it.", floor.text);
}

static bool lacks_sdk(const Judge *judge) {
    /* A portable MSVC brings its own, which only INCLUDE knows of. */
    if (judge->compiler->version.parts[0] < FIRST_MSVC_THAT_NEEDS_SDK ||
        (!judge->compiler->msvc->vcvars && snapshot_variable(judge->snapshot, "INCLUDE")))
        return false;
    VEC_EACH (const Text, sdk, judge->snapshot->windows->sdks)
        if (text_starts_with(*sdk, "10.")) return false;
    return true;
}

/* Outside a developer prompt, nvcc runs vcvars itself. And vcvars may succeed without finding the SDK. */
static bool build_lacked_environment(const Judge *judge) {
    const Build *build = &judge->proof->build;
    if (build->status != BUILD_FAILED) return build->status == BUILD_UNREADY;
    const Cause *cause = manifests_cause_of(judge->manifests, text_or(build->output, build->error));
    return cause && text_equals(cause->id, "compiler.env-incomplete");
}

void check_msvc_environment(Judge *judge) {
    const Build *build = &judge->proof->build;
    if (!applies(judge) || !judge->snapshot->windows || !judge->compiler->msvc ||
        build->status == BUILD_SUCCEEDED)
        return;
    const Msvc *msvc = judge->compiler->msvc;
    const VisualStudio *studio =
        windows_visual_studio(judge->arena, judge->snapshot->windows, msvc->visual_studio);
    bool no_sdk = lacks_sdk(judge),
         no_script = !msvc->vcvars && !snapshot_variable(judge->snapshot, "INCLUDE");
    const char *path_fault =
        !no_sdk && !no_script && build_lacked_environment(judge) ? path_fault_for_vcvars(judge) : NULL;
    if (!no_sdk && !no_script && !path_fault && build->status != BUILD_UNREADY) return;
    raise_finding(judge, "compiler.env-incomplete", SEVERITY_ERROR, "%s",
                  no_sdk
                      ? "The Windows SDK is missing, and the C++ compiler has no standard headers without it."
                      : "The C++ compiler's environment cannot be set up, so it finds no standard headers.");
    if (no_sdk) add_evidence(judge, "no Windows Kits folder has ucrt\\corecrt.h");
    if (no_script)
        add_evidence(judge, "%s has no vcvarsall.bat to go with it",
                     text_or(judge->compiler->path, "cl.exe"));
    if (build->status == BUILD_UNREADY)
        add_evidence(judge, "%s", text_or(build->error, "vcvarsall.bat failed"));
    if (path_fault) {
        add_evidence(judge, "%s", path_fault);
        advise_path_for_vcvars(judge);
    } else if (!no_sdk && text_contains(build->error, "did not finish")) {
        add_advice(
            judge,
            "A virus scanner or a busy disk can slow it that much. Give it longer, with --timeout 120.");
    } else if (!studio) {
        advise_msvc(judge);
    } else if (no_sdk && studio->version.parts[0] >= FIRST_WITH_INSTALLER) {
        add_advice(judge, "Add the whole workload \"Desktop development with C++\", which includes it:");
        command_add_workload(judge, studio);
    } else {
        if (msvc->vcvars) {
            add_advice(judge, "See what the script itself says:");
            command_open_prompt(judge, judge->compiler);
        }
        add_advice(judge, "%s %s with its installer, which is under Apps in Windows' Settings.",
                   msvc->vcvars ? "If it fails there too, repair" : "Repair", studio->name);
    }
}

/* The compiler that the installation's own projects and prompts would use instead of the chosen one. */
static const Compiler *default_beside(const Judge *judge) {
    VEC_EACH (const Compiler, other, judge->snapshot->compilers)
        if (other->msvc && other->msvc->is_default &&
            text_equals(other->msvc->visual_studio, judge->compiler->msvc->visual_studio))
            return other;
    return NULL;
}

void check_plain_prompt(Judge *judge) {
    static const char *const IDS[] = {[MSVC_TOO_OLD] = "compiler.too-old",
                                      [MSVC_TOO_NEW] = "compiler.too-new",
                                      [MSVC_STL_REFUSES] = "compiler.stl-mismatch"};
    const Compiler *chosen = judge->compiler;
    if (!applies(judge) || !chosen->msvc || !text_equals(chosen->selected_by, SELECTED_BY_VCVARS) ||
        judge->proof->build.status == BUILD_FAILED)
        return;
    const Compiler *usual = default_beside(judge);
    MsvcFit fit = usual && usual != chosen ? msvc_fit(judge->manifests, &judge->traits, usual) : MSVC_FITS;
    if (fit == MSVC_FITS) {
        raise_finding(
            judge, "compiler.not-on-path", SEVERITY_INFO,
            "To run nvcc by hand, use a developer prompt: this terminal has no cl.exe, as is usual.");
        add_evidence(judge, "cudaenv chose %s for the probes", msvc_label(judge, chosen));
        add_advice(judge,
                   "Open that Visual Studio's \"%s Native Tools Command Prompt\" from the Start menu, or:",
                   msvc_target_of(judge->toolkit));
        command_open_prompt(judge, chosen);
        return;
    }
    raise_finding(
        judge, IDS[fit], SEVERITY_WARNING,
        "Visual Studio's default compiler, %s, does not work with CUDA %s, but another of its toolsets does.",
        compiler_title(judge->arena, usual), judge->traits.release.text);
    add_evidence(judge, "cudaenv chose %s for the probes; new projects and developer prompts will not",
                 msvc_label(judge, chosen));
    add_advice(judge,
               "Give CMake -T version=%s, or set VCToolsVersion to that number in a project. For a prompt:",
               chosen->msvc->toolset.text);
    command_open_prompt(judge, chosen);
}

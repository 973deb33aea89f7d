/* Faults of MSVC, beyond the version limits that compiler.c checks for every compiler. */
#include "rules/checks/windows.h"

#include "knowledge/msvc_fit.h"
#include "rules/checks/remedies.h"

enum { FIRST_WITH_INSTALLER = 15, FIRST_MSVC_THAT_NEEDS_SDK = 19 };

static bool applies(const Judge *judge) {
    return on_windows(judge) && judge->toolkit && judge->compiler;
}

/* An installation whose own compiler would fit the toolkit, were it there. */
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

static void with_studio(Judge *judge, const VisualStudio *studio) {
    if (studio)
        WITH(judge->out, {"studio", .text = studio->name}, {"studio_path", .text = studio->path},
             {"has_ide", .flag = studio->has_ide});
}

void check_msvc_present(Judge *judge) {
    const Compiler *compiler = judge->compiler;
    if (!on_windows(judge) || !judge->toolkit ||
        (compiler ? !compiler->problem : judge->snapshot->compilers.len > 0))
        return;
    if (compiler_variable(judge)) {
        raise_finding(judge->out, "compiler.missing/named-msvc", build_failure_severity(judge));
        return;
    }
    const WindowsFacts *facts = judge->snapshot->windows;
    WITH(judge->out, {"has_studio", .flag = facts && facts->visual_studios.len});
    with_studio(judge, studio_worth_extending(judge));
    raise_with_other_compiler(judge, "compiler.missing/msvc", build_failure_severity(judge));
    if (facts)
        VEC_EACH (const VisualStudio, studio, facts->visual_studios)
            add_evidence(judge->out, "%s is installed without C++", studio->name);
}

void check_msvc_target(Judge *judge) {
    if (!applies(judge) || !msvc_has_wrong_target(judge->toolkit, judge->compiler)) return;
    WITH(judge->out, {"platform", .text = msvc_target_of(judge->toolkit)});
    raise_with_other_compiler(judge, "compiler.wrong-bitness/msvc", build_failure_severity(judge));
}

void check_msvc_library(Judge *judge) {
    if (!judge->toolkit || !judge->compiler) return;
    Version floor = msvc_stl_floor(judge->manifests, judge->compiler);
    if (!version_before(judge->traits.release, floor)) return;
    WITH(judge->out, {"cuda_for_compiler", .version = floor});
    raise_with_other_compiler(judge, "compiler.stl-mismatch/msvc", build_failure_severity(judge));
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
    bool path_fault = !no_sdk && !no_script && build_lacked_environment(judge) && with_path_fault(judge);
    if (!no_sdk && !no_script && !path_fault && build->status != BUILD_UNREADY) return;
    with_studio(judge, studio);
    WITH(judge->out, {"no_sdk", .flag = no_sdk}, {"no_script", .flag = no_script},
         {"has_installer", .flag = studio && studio->version.parts[0] >= FIRST_WITH_INSTALLER},
         {"prompt", .code = prompt_command(judge, judge->compiler)});
    raise_with_other_compiler(judge, "compiler.env-incomplete/msvc", SEVERITY_ERROR);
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
    static const char *const CAUSES[] = {[MSVC_FITS] = "compiler.not-on-path/plain-prompt",
                                         [MSVC_TOO_OLD] = "compiler.too-old/default-toolset",
                                         [MSVC_TOO_NEW] = "compiler.too-new/default-toolset",
                                         [MSVC_STL_REFUSES] = "compiler.stl-mismatch/default-toolset"};
    const Compiler *chosen = judge->compiler;
    if (!applies(judge) || !chosen->msvc || !text_equals(chosen->selected_by, SELECTED_BY_VCVARS) ||
        judge->proof->build.status == BUILD_FAILED)
        return;
    const Compiler *usual = default_beside(judge);
    MsvcFit fit = usual && usual != chosen ? msvc_fit(judge->manifests, &judge->traits, usual) : MSVC_FITS;
    WITH(judge->out, {"chosen", .text = msvc_label(judge, chosen)},
         {"prompt", .code = prompt_command(judge, chosen)},
         {"platform", .text = msvc_target_of(judge->toolkit)},
         {"usual", .text = usual ? compiler_title(judge->arena, usual) : NULL});
    raise_finding(judge->out, CAUSES[fit], fit == MSVC_FITS ? SEVERITY_INFO : SEVERITY_WARNING);
}

/* How to get and select an MSVC that suits the toolkit. */
#include "rules/checks/windows.h"

#include "base/pattern.h"
#include "base/quote.h"
#include "knowledge/msvc_fit.h"

#define OLD_DOWNLOADS "https://visualstudio.microsoft.com/vs/older-downloads/"

static const VisualStudio *studio_of(const Judge *judge, const Compiler *compiler) {
    return compiler->msvc
               ? windows_visual_studio(judge->arena, judge->snapshot->windows, compiler->msvc->visual_studio)
               : NULL;
}

const char *msvc_label(const Judge *judge, const Compiler *compiler) {
    const VisualStudio *studio = studio_of(judge, compiler);
    if (!studio) return compiler_title(judge->arena, compiler);
    if (!version_known(compiler->msvc->toolset)) return studio->name;
    return text_format(judge->arena, "toolset %s of %s", compiler->msvc->toolset.text, studio->name);
}

/* Every developer prompt but one is cmd, so this command suits both shells wherever it can. */
void command_open_prompt(Judge *judge, const Compiler *compiler) {
    Arena *arena = judge->arena;
    Msvc msvc = *compiler->msvc;
    if (msvc.is_default) msvc.toolset = (Version){0};
    const char *script = text_or(msvc.vcvars, "vcvarsall.bat");
    bool plain = pattern_matches("\\A[\\w :\\\\().+-]+\\z", script);
    /* PowerShell would split -vcvars_ver=14.39 at its dot, and cmd would pass quotes on. */
    add_command(judge, "cmd /k call %s %s",
                plain ? text_format(arena, "\"%s\"", script) : quote_powershell(arena, script),
                text_replace(arena, msvc_vcvars_arguments(arena, &msvc), " -", " /"));
}

void command_modify_studio(Judge *judge, const VisualStudio *studio, const char *component) {
    add_command(judge,
                "& \"${env:ProgramFiles(x86)}\\Microsoft Visual Studio\\Installer\\setup.exe\" modify "
                "--installPath %s --add %s",
                quote_powershell(judge->arena, studio->path), component);
    needs_admin(judge);
}

void command_add_workload(Judge *judge, const VisualStudio *studio) {
    command_modify_studio(judge, studio,
                          studio->has_ide
                              ? "Microsoft.VisualStudio.Workload.NativeDesktop --includeRecommended"
                              : "Microsoft.VisualStudio.Workload.VCTools --includeRecommended");
}

static bool would_fit(const Judge *judge, Version msvc) {
    Compiler compiler = {.kind = COMPILER_MSVC, .version = msvc};
    return msvc_fit(judge->manifests, &judge->traits, &compiler) == MSVC_FITS;
}

static bool advise_adding_toolset(Judge *judge) {
    if (!judge->snapshot->windows) return false;
    VEC_EACH (const MsvcOffer, offer, judge->manifests->visual_studio.offers)
        VEC_EACH (const Compiler, present, judge->snapshot->compilers) {
            const VisualStudio *studio = studio_of(judge, present);
            if (!studio || !version_in_range(studio->version, offer->visual_studio) ||
                !would_fit(judge, offer->msvc))
                continue;
            add_advice(judge, "Add MSVC %s to %s, beside the compiler that it has, then run cudaenv again:",
                       offer->msvc.text, studio->name);
            command_modify_studio(judge, studio, offer->component);
            return true;
        }
    return false;
}

static bool advise_build_tools(Judge *judge) {
    VEC_EACH (const MsvcOffer, offer, judge->manifests->visual_studio.offers) {
        const VisualStudioRelease *release =
            visual_studio_of_msvc(&judge->manifests->visual_studio, offer->msvc);
        if (!release || (!offer->winget && !judge->imagined) || !would_fit(judge, offer->msvc)) continue;
        if (judge->imagined) {
            add_advice(judge, "Use MSVC %s, a toolset of Visual Studio %d.", offer->msvc.text, release->year);
            return true;
        }
        add_advice(judge,
                   "Install the C++ Build Tools of Visual Studio %d, which can sit beside any other, then "
                   "run cudaenv again:",
                   release->year);
        add_command(judge,
                    "winget install --id %s --override '--passive --wait --add "
                    "Microsoft.VisualStudio.Workload.VCTools --includeRecommended'",
                    offer->winget);
        needs_admin(judge);
        return true;
    }
    return false;
}

void advise_msvc(Judge *judge) {
    const Compiler *best = msvc_best(judge->arena, judge->manifests, &judge->traits, judge->snapshot, NULL);
    Version limit = judge->traits.accepts[COMPILER_MSVC].max;
    if (best) {
        add_advice(judge, "Use %s, which is installed already. In a new terminal:", msvc_label(judge, best));
        command_open_prompt(judge, best);
        if (judge->compiler && text_starts_with(judge->compiler->selected_by, "NVCC_"))
            add_advice(judge, "Take the other compiler out of %s first.", judge->compiler->selected_by);
        return;
    }
    /* A release that the manifests hold with no limit is an early one, from before all that is on offer. */
    bool early = judge->traits.row && !version_known(limit);
    if (!early && (advise_adding_toolset(judge) || advise_build_tools(judge))) return;
    const VisualStudioRelease *last = visual_studio_of_msvc(&judge->manifests->visual_studio, limit);
    if (last)
        add_advice(judge, "Install Visual Studio %d with its x64 C++ compiler, from " OLD_DOWNLOADS ".",
                   last->year);
    else
        add_advice(
            judge,
            "Install a Visual Studio that this toolkit's release notes name, with its x64 C++ compiler.");
}

void advise_msvc_first(Judge *judge, const Release *release) {
    if (!release || !judge->snapshot->windows || judge->snapshot->compilers.len) return;
    ToolkitTraits own = judge->traits;
    judge->traits = traits_of_release(release);
    add_advice(judge, "nvcc also needs Visual Studio's C++ compiler, which is best installed before CUDA.");
    advise_msvc(judge);
    judge->traits = own;
}

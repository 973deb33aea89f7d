#include "facts/choice/host_compiler.h"

#include "knowledge/msvc_fit.h"
#include "platform/windows_only.h"

static const char *companion_of(const Machine *machine, const Toolkit *toolkit) {
    VEC_EACH (const OwnToolkit, own, machine->own_toolkits)
        if (text_equals(own->path, toolkit->path)) return own->compiler;
    return NULL;
}

static void choose_gcc_or_clang(const Machine *machine, const Snapshot *snapshot, const ToolkitTraits *traits,
                                Choice *choice) {
    const Compiler *usual = snapshot_active_compiler(snapshot);
    /* Whoever installed a compiler with the toolkit wants that one. */
    choice->compiler = companion_of(machine, snapshot_active_toolkit(snapshot));
    bool unjudged = !usual->problem && !version_known(traits->accepts[usual->kind].max);
    if (choice->compiler || unjudged || compiler_fits(machine->manifests, traits, usual)) return;
    const Compiler *best = best_other_compiler(machine->manifests, traits, snapshot);
    if (best) choice->compiler = best->path;
    else
        choice->caution = "no installed compiler is compatible with it; 'cudaenv doctor' says how to get one";
}

/* Given a cl.exe, nvcc runs vcvars itself, but only for that Visual Studio's default toolset. */
static void choose_msvc(const Machine *machine, const Snapshot *snapshot, const ToolkitTraits *traits,
                        Choice *choice) {
    Arena *arena = machine->arena;
    const Compiler *usual = snapshot_active_compiler(snapshot);
    bool plain_prompt = text_equals(usual->selected_by, SELECTED_BY_VCVARS);
    if (!plain_prompt && usual->path && msvc_fit(machine->manifests, traits, usual) == MSVC_FITS) return;
    const Compiler *best = msvc_best(arena, machine->manifests, traits, snapshot, NULL);
    if (!best)
        choice->caution = "no installed compiler is compatible with it; 'cudaenv doctor' says how to get one";
    else if (plain_prompt && best->msvc->is_default)
        choice->compiler =
            nvcc_reads_ccbin_variable(choice->nvcc) ? best->path : short_path(arena, best->path);
    else
        choice->caution = text_format(
            arena, "it needs %s, so build in a prompt that has run \"%s\" %s", compiler_title(arena, best),
            text_or(best->msvc->vcvars, "vcvarsall.bat"), msvc_vcvars_arguments(arena, best->msvc));
}

void choose_host_compiler(const Machine *machine, const Snapshot *snapshot, Choice *choice) {
    ToolkitTraits traits = traits_of_toolkit(machine->manifests, snapshot_active_toolkit(snapshot));
    if (text_starts_with(snapshot_active_compiler(snapshot)->selected_by, "NVCC_")) return;
    (snapshot->windows ? choose_msvc : choose_gcc_or_clang)(machine, snapshot, &traits, choice);
    if (choice->compiler && !nvcc_reads_ccbin_variable(choice->nvcc) &&
        !nvcc_flags_can_name(choice->nvcc, choice->compiler))
        choice->caution = text_format(
            machine->arena, "no variable can tell this nvcc to use %s, so outside CMake name it with -ccbin",
            choice->compiler);
}

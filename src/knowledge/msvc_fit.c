#include "knowledge/msvc_fit.h"

#include "base/path.h"

Version msvc_stl_floor(const Manifests *manifests, const Compiler *compiler) {
    if (compiler->kind != COMPILER_MSVC) return (Version){0};
    if (compiler->msvc && compiler->msvc->stl_read) return compiler->msvc->stl_min_cuda;
    return visual_studio_stl_floor(&manifests->visual_studio, compiler->version);
}

MsvcFit msvc_fit(const Manifests *manifests, const ToolkitTraits *toolkit, const Compiler *compiler) {
    VersionRange range = toolkit->accepts[COMPILER_MSVC];
    if (version_before(compiler->version, range.min)) return MSVC_TOO_OLD;
    if (version_before(range.max, compiler->version)) return MSVC_TOO_NEW;
    return version_before(toolkit->release, msvc_stl_floor(manifests, compiler)) ? MSVC_STL_REFUSES
                                                                                 : MSVC_FITS;
}

const char *msvc_target_of(const Toolkit *toolkit) {
    return toolkit && toolkit->lib && text_equals_nocase(path_name(toolkit->lib), "arm64") ? "arm64" : "x64";
}

bool msvc_has_wrong_target(const Toolkit *toolkit, const Compiler *compiler) {
    if (!toolkit || !toolkit->lib || !compiler->msvc || !compiler->msvc->target) return false;
    return !text_equals_nocase(path_name(toolkit->lib), "Win32") &&
           !text_equals(compiler->msvc->target, msvc_target_of(toolkit));
}

/* Where no limit is known, as for the oldest toolkits, the oldest compiler is the likeliest to do. */
static bool is_better(const ToolkitTraits *toolkit, const Compiler *a, const Compiler *b) {
    if (a->msvc->is_default != b->msvc->is_default) return a->msvc->is_default;
    int order = version_compare(a->version, b->version);
    bool unlimited = toolkit->row && !version_known(toolkit->accepts[COMPILER_MSVC].max);
    return unlimited ? order < 0 : order > 0;
}

const Compiler *msvc_best(Arena *arena, const Manifests *manifests, const ToolkitTraits *toolkit,
                          const Snapshot *snapshot, const char *visual_studio) {
    const Compiler *best = NULL;
    VEC_EACH (const Compiler, compiler, snapshot->compilers) {
        if (!compiler->path || !compiler->msvc || !compiler->msvc->vcvars ||
            !version_known(compiler->version) ||
            (visual_studio && !path_equals(arena, visual_studio, compiler->msvc->visual_studio)))
            continue;
        if (msvc_fit(manifests, toolkit, compiler) == MSVC_FITS &&
            !msvc_has_wrong_target(snapshot_active_toolkit(snapshot), compiler) &&
            (!best || is_better(toolkit, compiler, best)))
            best = compiler;
    }
    return best;
}

Compiler *msvc_usual(const Snapshot *snapshot) {
    VEC_EACH (Compiler, compiler, snapshot->compilers)
        if (compiler->msvc && compiler->msvc->is_default) return compiler;
    return snapshot->compilers.items;
}

/* What Visual Studio needs to build CUDA projects, though nvcc itself does without it. */
#include "rules/checks/windows.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "knowledge/msvc_fit.h"

enum { FIRST_WITH_MSBUILD = 10 };

static bool applies(const Judge *judge) {
    return judge->snapshot->windows && judge->toolkit && version_known(judge->traits.release);
}

static const Compiler *compiler_in(const Judge *judge, const VisualStudio *studio) {
    return msvc_best(judge->arena, judge->manifests, &judge->traits, judge->snapshot, studio->path);
}

static bool is_integrated(const Judge *judge, const VisualStudio *studio) {
    const Compiler *compiler = compiler_in(judge, studio);
    /* An older toolset may be driven from a folder of its own. */
    size_t folders = compiler && !compiler->msvc->is_default ? studio->customizations.len : 1;
    for (size_t i = 0; i < folders && i < studio->customizations.len; i++)
        if (text_list_has(studio->customizations.items[i].releases, judge->traits.release.text)) return true;
    return false;
}

static bool is_in_use(const Judge *judge, const VisualStudio *studio) {
    return judge->compiler && judge->compiler->msvc &&
           path_equals(judge->arena, judge->compiler->msvc->visual_studio, studio->path);
}

/* Such as the Build Tools beside the same year's Visual Studio. */
static bool has_integrated_twin(const Judge *judge, const VisualStudio *studio) {
    VEC_EACH (const VisualStudio, other, judge->snapshot->windows->visual_studios)
        if (other->version.parts[0] == studio->version.parts[0] && is_integrated(judge, other)) return true;
    return false;
}

static void report_missing(Judge *judge, const VisualStudio *studio, const char *source) {
    bool expected = text_equals(judge->toolkit->origin, "nvidia") && is_in_use(judge, studio) &&
                    !has_integrated_twin(judge, studio);
    WITH(judge->out, {"studio", .text = studio->name}, {"source", .text = source},
         {"folder", .text = studio->customizations.items[0].folder});
    Finding *finding = raise_finding(judge->out, "vs.integration-missing/studio",
                                     expected ? SEVERITY_WARNING : SEVERITY_INFO);
    for (size_t i = 0; source && i < studio->customizations.len; i++) {
        WITH(judge->out, {"folder", .text = studio->customizations.items[i].folder});
        add_shared_advice(judge->out, finding, "copy-customizations");
    }
}

void check_customizations(Judge *judge) {
    if (!applies(judge)) return;
    const WindowsFacts *facts = judge->snapshot->windows;
    bool limit_known = version_known(judge->traits.accepts[COMPILER_MSVC].max);
    VEC_EACH (const VisualStudio, studio, facts->visual_studios) {
        const char *source =
            studio->version.parts[0] < FIRST_WITH_MSBUILD ? facts->rules : facts->integration;
        bool could_build = compiler_in(judge, studio) && (limit_known || is_in_use(judge, studio));
        /* conda's and pip's toolkits have no such files to offer. */
        if (could_build && studio->customizations.len && !is_integrated(judge, studio) &&
            (source || text_equals(judge->toolkit->origin, "nvidia")))
            report_missing(judge, studio, source);
    }
}

void check_toolkit_dir(Judge *judge) {
    if (!applies(judge) || !text_equals(judge->toolkit->origin, "nvidia")) return;
    const WindowsFacts *facts = judge->snapshot->windows;
    const char *name = text_format(judge->arena, "CUDA_PATH_V%d_%d", judge->traits.release.parts[0],
                                   judge->traits.release.parts[1]);
    const char *saved = environment_get(&(Environment){facts->new_terminal, true}, name);
    bool dead = false;
    VEC_EACH (const Text, each, facts->dead_variables)
        dead = dead || (saved && text_equals_nocase(*each, name));
    if (!dead && text_or(saved, snapshot_variable(judge->snapshot, name))) return;
    VEC_EACH (const VisualStudio, studio, facts->visual_studios) {
        if (studio->version.parts[0] < FIRST_WITH_MSBUILD || !is_integrated(judge, studio)) continue;
        WITH(judge->out, {"variable", .text = name}, {"wrong_value", .text = dead ? saved : NULL});
        raise_finding(judge->out, "vs.toolkit-dir-empty/variable", SEVERITY_WARNING);
        add_repair(judge, (Repair){REPAIR_REPLACE, name, saved, .value = judge->toolkit->path});
        return;
    }
}

/* Other editors are set up for each project, or in ways that cannot all be seen from outside. */
void check_visual_assist(Judge *judge) {
    if (!applies(judge)) return;
    VEC_EACH (const VisualStudio, studio, judge->snapshot->windows->visual_studios) {
        if (!studio->assist_sources || pattern_matches("(?i)\\.cu\\b", studio->assist_sources)) continue;
        WITH(judge->out, {"studio", .text = studio->name}, {"extensions", .text = studio->assist_sources});
        raise_finding(judge->out, "ide.not-configured/visual-assist", SEVERITY_INFO);
        return;
    }
}

/* Faults of a Visual Studio project's platform and build customisations. */
#include "rules/project/faults.h"

enum { FIRST_MAJOR_WITHOUT_32_BITS = 12 };

static bool has_other_build(const Project *project) {
    VEC_EACH (const BuildFile, file, project->build_files)
        if (file->primary && file->system < SYSTEM_MSBUILD) return true;
    return false;
}

/* On Windows it is Visual Studio's folders that count; elsewhere the toolkits stand in for them. */
static TextList installed_releases(const Review *review) {
    const BuildTarget *target = review->target;
    const Snapshot *here = target->here;
    TextList releases = {0};
    if (target->named) {
        text_list_add_new(review->arena, &releases, text_or(target->toolkit.release.text, NULL));
    } else if (here->windows && here->windows->visual_studios.len) {
        VEC_EACH (const VisualStudio, studio, here->windows->visual_studios)
            VEC_EACH (const Customizations, folder, studio->customizations)
                VEC_EACH (const Text, release, folder->releases)
                    text_list_add_new(review->arena, &releases, *release);
    } else {
        VEC_EACH (const Toolkit, toolkit, here->toolkits)
            text_list_add_new(
                review->arena, &releases,
                text_or(text_copy(review->arena, version_prefix(toolkit->version, 2).text), NULL));
    }
    return releases;
}

static void check_customizations(Review *review) {
    const BuildTarget *target = review->target;
    const Product *product = review->product;
    const char *wanted = product->cuda.text;
    TextList releases = installed_releases(review);
    if (!product->cuda_place.file || !*wanted || text_list_has(releases, wanted)) return;
    bool windows = target->here->host.os == OS_WINDOWS, has_toolkit = false,
         alternative = has_other_build(review->sources->project);
    VEC_EACH (const Toolkit, toolkit, target->here->toolkits)
        has_toolkit |= !target->named && version_matches(toolkit->version, product->cuda);
    WITH(review->out, {"wanted", .text = wanted}, {"named", .flag = target->named},
         {"releases", .list = releases}, {"newest", .text = releases.len ? releases.items[0] : NULL},
         {"elsewhere", .flag = !windows && !target->named});
    Finding *finding = raise_fault(
        review, has_toolkit ? "vs.integration-missing/project" : "vs.toolkit-version-missing/project",
        (windows || target->named) && !alternative, product->cuda_place);
    if (alternative && !windows) finding->severity = SEVERITY_INFO;
}

static void check_platform(Review *review) {
    const Product *product = review->product;
    bool uses_cuda = version_known(product->cuda);
    VEC_EACH (const Unit, unit, product->units) uses_cuda |= unit->tool == TOOL_NVCC;
    VEC_EACH (const Text, library, product->libraries) uses_cuda |= text_starts_with(*library, "cudart");
    if (!uses_cuda) return;
    if (product->win32.file && review->toolkit.release.parts[0] >= FIRST_MAJOR_WITHOUT_32_BITS) {
        raise_fault(review, "compiler.wrong-bitness/configuration", true, product->win32);
    } else if (product->other_bitness.file) {
        WITH(review->out, {"setting", .text = product->other_bitness_words},
             {"win32", .flag = product->win32.file},
             {"product_place", .text = place_text(review, product->place)});
        raise_fault(review, "compiler.wrong-bitness/setting", true, product->other_bitness);
    }
}

void check_visual_studio(Review *review) {
    check_customizations(review);
    check_platform(review);
}

/* Faults of a Visual Studio project's platform and build customisations. */
#include "rules/project/faults.h"

#include "report/phrases.h"

enum { FIRST_MAJOR_WITHOUT_32_BITS = 12 };

static bool has_other_build(const Project *project) {
    VEC_EACH (const BuildFile, file, project->build_files)
        if (file->primary && file->system < SYSTEM_MSBUILD) return true;
    return false;
}

/* On Windows it is Visual Studio's folders that count; elsewhere the toolkits stand in for them. */
static TextList installed_releases(const Review *review) {
    const Workshop *workshop = review->workshop;
    const Snapshot *here = workshop->here;
    TextList releases = {0};
    if (workshop->named) {
        text_list_add_new(review->arena, &releases, text_or(workshop->toolkit.release.text, NULL));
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
    const Workshop *workshop = review->workshop;
    const Product *product = review->product;
    const char *wanted = product->cuda.text;
    TextList releases = installed_releases(review);
    if (!product->cuda_place.file || !*wanted || text_list_has(releases, wanted)) return;
    bool windows = workshop->here->host.os == OS_WINDOWS, has_toolkit = false,
         alternative = has_other_build(review->sources->project);
    VEC_EACH (const Toolkit, toolkit, workshop->here->toolkits)
        has_toolkit |= !workshop->named && version_matches(toolkit->version, product->cuda);
    Finding *finding = raise_fault(
        review, has_toolkit ? "vs.integration-missing" : "vs.toolkit-version-missing",
        (windows || workshop->named) && !alternative, product->cuda_place,
        "it imports the build customisations of CUDA %s, which are not installed (MSB4019).", wanted);
    if (alternative && !windows) finding->severity = SEVERITY_INFO;
    fault_evidence(review, "%s %s", workshop->named ? "the toolkit is" : "installed here:",
                   releases.len ? phrase_list(review->arena, releases) : "none");
    if (!windows && !workshop->named)
        fault_evidence(review, "this is not Windows, so the machine that builds it may have them");
    if (has_toolkit)
        fault_fix(review,
                  "CUDA %s is installed, and Visual Studio has not been told. To see how to copy its "
                  "files:\n" FIX_COMMAND_INDENT "cudaenv doctor --toolkit %s",
                  wanted, wanted);
    else if (releases.len)
        fault_fix(review,
                  "In the project, write %s for %s wherever it names CUDA's .props, .targets or .rules. Or "
                  "install CUDA %s with Visual Studio Integration.",
                  releases.items[0], wanted, wanted);
    else fault_fix(review, "Install CUDA %s with Visual Studio Integration.", wanted);
}

static void check_platform(Review *review) {
    const Product *product = review->product;
    bool uses_cuda = version_known(product->cuda);
    VEC_EACH (const Unit, unit, product->units) uses_cuda |= unit->tool == TOOL_NVCC;
    VEC_EACH (const Text, library, product->libraries) uses_cuda |= text_starts_with(*library, "cudart");
    if (!uses_cuda) return;
    if (product->win32.file && review->toolkit.release.parts[0] >= FIRST_MAJOR_WITHOUT_32_BITS) {
        raise_fault(review, "compiler.wrong-bitness", true, product->win32,
                    "%s is a 32-bit configuration, and CUDA %s has only 64-bit tools and libraries.",
                    product->configuration, review->toolkit.release.text);
        fault_evidence(review, "CUDA %d.0 removed 32-bit compilation", FIRST_MAJOR_WITHOUT_32_BITS);
        fault_fix(review, "Build for x64: under Build > Configuration Manager, choose or add that platform.");
    } else if (product->other_bitness.file) {
        raise_fault(review, "compiler.wrong-bitness", true, product->other_bitness,
                    "%s, and the platform is %s (LNK1112, LNK2019).", product->other_bitness_words,
                    product->win32.file ? "Win32" : "x64");
        fault_evidence(review, "%s is the configuration %s", place_text(review, product->place),
                       product->configuration);
        fault_fix(review, "%s",
                  product->win32.file
                      ? "Build for x64: under Build > Configuration Manager, choose or add that platform."
                      : "Make that setting the 64-bit one.");
    }
}

void check_visual_studio(Review *review) {
    check_customizations(review);
    check_platform(review);
}

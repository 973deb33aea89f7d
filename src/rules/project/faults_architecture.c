/* Architectures that the toolkit, the GPU or the code cannot do with. */
#include "rules/project/faults.h"

#include "base/pattern.h"
#include "report/phrases.h"

Architecture architecture_of(const Review *review, const Unit *unit, bool highest) {
    const CompilerOptions *options = unit->options;
    Architecture found = {0};
    if (unit->tool != TOOL_NVCC) return found;
    VEC_EACH (const Architecture, each, options->architectures)
        if (each->compiled && each->certain &&
            (!found.sm || (highest ? each->sm > found.sm : each->sm < found.sm)))
            found = *each;
    bool steered = review->sources->project->has_nvcc_variables;
    if (!options->architectures.len && !options->other_architectures && !options->other_options && !steered)
        found = (Architecture){review->toolkit.default_arch, .certain = true};
    return found;
}

static int wanted_architecture(const Review *review, int least) {
    IntList all = review->toolkit.architectures;
    VEC_EACH (const Gpu, gpu, review->workshop->gpus)
        if (gpu->sm >= least && int_list_has(all, gpu->sm)) return gpu->sm;
    VEC_EACH (const int, sm, all)
        if (*sm >= least) return *sm;
    return least;
}

static bool check_toolkit_builds(Review *review, const CompilerOptions *options) {
    const ToolkitTraits *toolkit = &review->toolkit;
    const Manifests *manifests = review->workshop->manifests;
    const Architecture *refused = NULL;
    bool any_accepted = options->other_architectures;
    VEC_EACH (const Architecture, each, options->architectures)
        any_accepted |= int_list_has(toolkit->architectures, each->sm);
    VEC_EACH (const Architecture, each, options->architectures)
        if (toolkit->architectures.len && !int_list_has(toolkit->architectures, each->sm) &&
            (!refused || (each->certain && !refused->certain)))
            refused = each;
    if (!refused) return true;
    const Release *first = manifests_first_release_for(manifests, refused->sm),
                  *last = manifests_last_release_for(manifests, refused->sm);
    bool dropped = last && version_before(last->version, toolkit->release);
    /* Builds commonly add new architectures under a test of nvcc's version that we cannot follow. */
    if (!refused->certain && !dropped) return true;
    Finding *finding = raise_fault(
        review, dropped ? "toolkit.dropped-gpu" : "toolkit.too-old-for-gpu", refused->certain, refused->place,
        "the build %s for sm_%d, which CUDA %s %s.", refused->certain ? "asks" : "may ask", refused->sm,
        toolkit->release.text, dropped ? "has dropped" : "does not know");
    if (!refused->certain && any_accepted) finding->severity = SEVERITY_INFO;
    fault_evidence(review, "CUDA %s builds for %s", toolkit->release.text,
                   phrase_architectures(review->arena, toolkit->architectures));
    int instead = wanted_architecture(review, 0);
    if (!refused->certain) fault_evidence(review, "it is a default, or stands under a condition");
    if (dropped)
        fault_fix(review,
                  "Take out every architecture below sm_%d and keep one such as sm_%d; %s.\nFor a GPU that "
                  "old, use CUDA %s.",
                  toolkit->architectures.items[0], instead, advice_architecture(review, instead),
                  last->version.text);
    else if (first)
        fault_fix(review, "Take sm_%d out, or use CUDA %s or newer.", refused->sm, first->version.text);
    else
        fault_fix(review,
                  "No release that cudaenv knows has sm_%d. Name one that 'nvcc --list-gpu-code' prints.",
                  refused->sm);
    return false;
}

static bool serves(const Architecture *code, int sm) {
    if (code->suffix)
        return (code->machine || code->ptx) &&
               (code->suffix == 'a' ? code->sm == sm : code->sm / 10 == sm / 10 && code->sm <= sm);
    return (code->ptx && code->sm <= sm) || (code->machine && machine_code_runs_on(code->sm, sm));
}

static void check_gpus_run(Review *review, const Unit *unit) {
    Arena *arena = review->arena;
    const CompilerOptions *options = unit->options;
    Architecture by_default = architecture_of(review, unit, false);
    by_default.machine = by_default.ptx = true;
    by_default.place = unit->place;
    ArchitectureList all = options->architectures.len || !by_default.sm
                               ? options->architectures
                               : (ArchitectureList){&by_default, 1, 0};
    VEC_EACH (const Gpu, gpu, review->workshop->gpus) {
        bool runs = options->other_architectures || options->other_options || !all.len,
             certain = unit->certain;
        TextList names = {0};
        VEC_EACH (const Architecture, each, all) {
            runs |= serves(each, gpu->sm);
            certain &= each->certain;
            const char suffix[] = {each->suffix, 0};
            if (each->machine)
                text_list_add_new(arena, &names, text_format(arena, "sm_%d%s", each->sm, suffix));
            if (each->ptx)
                text_list_add_new(arena, &names, text_format(arena, "compute_%d%s", each->sm, suffix));
        }
        if (runs) {
            review->runs = TRUTH_YES;
            continue;
        }
        raise_fault(review, "run.no-kernel-image", certain, all.items[0].place,
                    "what this builds has no code that runs on %s (error 209).", phrase_gpu(arena, gpu))
            ->device = gpu->device;
        fault_evidence(review, "%s gets %s", file_text(review, unit->path), text_join(arena, names, " "));
        const Release *first = manifests_first_release_for(review->workshop->manifests, gpu->sm);
        const Release *last = manifests_last_release_for(review->workshop->manifests, gpu->sm);
        bool other_toolkit = first && last && review->toolkit.architectures.len &&
                             !int_list_has(review->toolkit.architectures, gpu->sm);
        fault_fix(review, "Add sm_%d; %s.%s", gpu->sm, advice_architecture(review, gpu->sm),
                  other_toolkit ? text_format(arena, " It takes CUDA %s to %s.", first->version.text,
                                              last->version.text)
                                : "");
    }
}

static void check_spelling(Review *review, const Unit *unit) {
    Mention misspelt = unit->options->misspelt;
    if (!misspelt.text) return;
    int meant =
        pattern_int(review->arena, "(\\d{2,3})", text_replace(review->arena, misspelt.text, ".", ""), 0);
    raise_fault(review, "build.arch-misspelt", unit->certain, misspelt.place,
                "'%s' is not how an architecture is written here.", misspelt.text);
    fault_evidence(review, "%s compiles with it", place_text(review, unit->place));
    meant = wanted_architecture(review, meant);
    fault_fix(review, "Write one such as sm_%d; %s.", meant, advice_architecture(review, meant));
}

void check_architectures(Review *review, const Unit *unit) {
    if (unit->tool != TOOL_NVCC) return;
    check_spelling(review, unit);
    size_t before = review->faults.len;
    if (check_toolkit_builds(review, unit->options)) check_gpus_run(review, unit);
    for (size_t i = before; i < review->faults.len; i++)
        if (!unit->certain && review->faults.items[i].finding.severity == SEVERITY_ERROR)
            review->faults.items[i].finding.severity = SEVERITY_WARNING;
    if (!unit->options->bits_32.file || review->product->configuration ||
        review->toolkit.release.parts[0] < 12)
        return;
    raise_fault(review, "compiler.wrong-bitness", unit->certain, unit->options->bits_32,
                "nvcc is asked for 32-bit code, which CUDA %s cannot make.", review->toolkit.release.text);
    fault_evidence(review, "CUDA 12.0 removed 32-bit compilation");
    fault_fix(review, "Take -m32 out.");
}

void check_features(Review *review, const Translation *translation, Architecture architecture) {
    Map *seen = &review->reported;
    VEC_EACH (const Occurrence, use, translation->uses) {
        const Event *event = use->event;
        const Api *api = translation_api(translation, event);
        if (!api || !architecture.sm || !use->certain || !(event->traits & (IS_DEVICE | IS_KERNEL))) continue;
        bool lifted = version_known(api->until) && !version_before(review->toolkit.release, api->until);
        bool too_low = architecture.sm < api->min_sm && !lifted,
             too_high = api->max_sm && architecture.sm > api->max_sm;
        if ((!too_low && !too_high) ||
            !map_add(seen, text_format(review->arena, "%s in %s", event->name, event->place.file)))
            continue;
        const char *what = api->types.len
                               ? text_format(review->arena, "%s on %s", event->name, api->types.items[0])
                               : event->name;
        bool certain =
            translation->unit->certain && !translation->incomplete && !(event->traits & IS_TEMPLATE);
        if (too_low)
            raise_fault(review, "build.arch-too-low", certain, event->place,
                        "%s needs sm_%d or newer, and is compiled for sm_%d.", what, api->min_sm,
                        architecture.sm);
        else
            raise_fault(review, "build.removed-api", certain, event->place,
                        "%s is gone from sm_%d on, and is compiled for sm_%d.", what, api->max_sm + 1,
                        architecture.sm);
        if (architecture.place.file)
            fault_evidence(review, "%s asks for sm_%d", place_text(review, architecture.place),
                           architecture.sm);
        else
            fault_evidence(review, "%s names no architecture, and CUDA %s then takes sm_%d",
                           place_text(review, translation->unit->place), review->toolkit.release.text,
                           architecture.sm);
        int wanted = wanted_architecture(review, api->min_sm);
        if (too_low)
            fault_fix(review, "Build for sm_%d and none below sm_%d; %s.", wanted, api->min_sm,
                      advice_architecture(review, wanted));
        else fault_fix(review, "%s", text_or(api->advice, "Do without it."));
    }
}

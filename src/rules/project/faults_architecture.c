/* Architectures that the toolkit, the GPU or the code cannot do with. */
#include "rules/project/faults.h"

#include "base/pattern.h"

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
    VEC_EACH (const Gpu, gpu, review->target->gpus)
        if (gpu->sm >= least && int_list_has(all, gpu->sm)) return gpu->sm;
    VEC_EACH (const int, sm, all)
        if (*sm >= least) return *sm;
    return least;
}

static bool check_toolkit_builds(Review *review, const CompilerOptions *options) {
    const ToolkitTraits *toolkit = &review->toolkit;
    const Manifests *manifests = review->target->manifests;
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
    WITH(review->out, {"asks", .flag = refused->certain}, {"refused_sm", .number = refused->sm},
         {"architectures", .text = architecture_range(review->arena, toolkit->architectures)},
         {"oldest_sm", .number = toolkit->architectures.items[0]},
         {"wanted_sm", .number = wanted_architecture(review, 0)},
         {"first_cuda", .text = first ? first->version.text : NULL},
         {"last_cuda", .text = last ? last->version.text : NULL});
    Finding *finding =
        raise_fault(review, dropped ? "toolkit.dropped-gpu/project" : "toolkit.too-old-for-gpu/project",
                    refused->certain, refused->place);
    if (!refused->certain && any_accepted) finding->severity = SEVERITY_INFO;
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
    VEC_EACH (const Gpu, gpu, review->target->gpus) {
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
        const Release *first = manifests_first_release_for(review->target->manifests, gpu->sm);
        const Release *last = manifests_last_release_for(review->target->manifests, gpu->sm);
        bool other_toolkit = first && last && review->toolkit.architectures.len &&
                             !int_list_has(review->toolkit.architectures, gpu->sm);
        with_unit(review, unit, NULL);
        WITH(review->out, {"gpu_label", .text = gpu_description(arena, gpu)}, {"gpu_sm", .number = gpu->sm},
             {"architectures", .text = text_join(arena, names, " ")});
        if (other_toolkit)
            WITH(review->out, {"first_cuda", .version = first->version},
                 {"last_cuda", .version = last->version});
        raise_fault(review, "run.no-kernel-image/project", certain, all.items[0].place)->device = gpu->device;
    }
}

static void check_spelling(Review *review, const Unit *unit) {
    Mention misspelt = unit->options->misspelt;
    if (!misspelt.text) return;
    int meant =
        pattern_int(review->arena, "(\\d{2,3})", text_replace(review->arena, misspelt.text, ".", ""), 0);
    with_unit(review, unit, NULL);
    WITH(review->out, {"written", .text = misspelt.text},
         {"wanted_sm", .number = wanted_architecture(review, meant)});
    raise_fault(review, "build.arch-misspelt/project", unit->certain, misspelt.place);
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
    raise_fault(review, "compiler.wrong-bitness/flag", unit->certain, unit->options->bits_32);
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
        with_unit(review, translation->unit, NULL);
        WITH(review->out, {"feature", .text = what}, {"needed", .number = api->min_sm},
             {"gone_from", .number = api->max_sm + 1}, {"arch", .number = architecture.sm},
             {"arch_place", .text = place_text(review, architecture.place)},
             {"wanted_sm", .number = wanted_architecture(review, api->min_sm)},
             {"replacement", .text = api->advice});
        raise_fault(review, too_low ? "build.arch-too-low/project" : "build.removed-api/architecture",
                    certain, event->place);
    }
}

#include "rules/choice/reasons.h"

static const char *gpu_names(Arena *arena, const Needs *needs) {
    TextList names = {0};
    VEC_EACH (const Gpu, gpu, needs->gpus)
        if (gpu->sm)
            text_list_add_new(arena, &names,
                              text_format(arena, "%s (sm_%d)", gpu_title(arena, gpu), gpu->sm));
    return text_join(arena, names, " and ");
}

static const char *driver_name(const Driver *driver) {
    return text_or(driver->version.text, "in use");
}

const char *unmet_text(Arena *arena, const Manifests *manifests, const Needs *needs, Unmet unmet) {
    TextList reasons = {0};
    VEC_EACH (const ReleaseNeed, need, needs->releases) VEC_PUSH(arena, reasons, need->reason);
    switch (unmet) {
    case UNMET_COMPILER:
        return needs->os == OS_WINDOWS
                   ? "no installed compiler is compatible with it"
                   : "no installed compiler is compatible with it (--with gcc brings one)";
    case UNMET_GLIBC:
        return text_format(arena, "it cannot parse the headers of glibc %s (--with gcc brings older ones)",
                           needs->glibc.text);
    case UNMET_FULL_DRIVER:
    case UNMET_DRIVER:
        return text_format(arena, "driver %s supports CUDA in full only up to %s", driver_name(needs->driver),
                           text_or(driver_cuda_level(manifests, needs->driver).text, "an older release"));
    case UNMET_GPU: return text_format(arena, "it does not build for %s", gpu_names(arena, needs));
    case UNMET_RELEASE: return text_join(arena, reasons, ", and ");
    }
    return "the source does not offer it";
}

static const char *gravest_text(Arena *arena, const Manifests *manifests, const Needs *needs,
                                const Toolchain *toolchain) {
    return unmet_text(arena, manifests, needs, toolchain_gravest(toolchain));
}

bool reasons_for_none(Arena *arena, const Manifests *manifests, const Needs *needs, Error *err) {
    const Toolchain *with_gcc = chooser_best_with_gcc(arena, manifests, needs);
    if (with_gcc) {
        error_set(
            err, ERR_FAILED,
            "CUDA %s is the release for this driver and GPU, and it cannot parse the headers of glibc %s",
            with_gcc->traits.release.text, needs->glibc.text);
        return error_remedy(err, "add --with gcc, which brings a compiler with older headers from the conda "
                                 "channel that --channel names");
    }
    ToolchainList ranked = chooser_rank(arena, manifests, needs, NULL, INSTALLABLE_RELEASES);
    Buffer text = {.arena = arena};
    /* The nearest miss, and then the best of those that do meet the need which it fails. */
    int named = 0;
    VEC_EACH (const Toolchain, one, ranked)
        if (named < 2 && (!named || !(one->unmet & toolchain_gravest(ranked.items))))
            buffer_format(&text, "; %sas for %s, %s", named++ ? "and " : "", one->traits.release.text,
                          gravest_text(arena, manifests, needs, one));
    error_set(err, ERR_FAILED, "no release that cudaenv can install is compatible with this machine%s",
              buffer_text(&text));
    const Toolchain *older = chooser_best(arena, manifests, needs, NULL, ALL_RELEASES);
    return older && !(older->unmet & UNMET_FULL_DRIVER)
               ? error_remedy(err, "CUDA %s would, from NVIDIA's own installer; see 'cudaenv doctor'",
                              older->traits.release.text)
               : error_remedy(err, "'cudaenv doctor' says what to update");
}

static const char *driver_reason(Arena *arena, const Needs *needs, const Toolchain *chosen) {
    const Release *row = chosen->traits.row;
    if (chosen->driver != DRIVER_FIT_UNKNOWN)
        return text_format(arena, "Driver %s supports %s%s.", driver_name(needs->driver), row->version.text,
                           chosen->driver == DRIVER_FITS ? ""
                                                         : " in part: machine code runs, and PTX does not");
    return text_format(arena, "%s; programs built with %s will want %s or later.",
                       needs->wrong_driver ? text_format(arena, "Driver %s cannot run this GPU",
                                                         driver_name(needs->wrong_driver))
                                           : "No driver was found",
                       row->version.text,
                       text_or(driver_floor_on(&row->driver, needs->os).text, "a recent one"));
}

TextList reasons_for_release(Arena *arena, const Manifests *manifests, const Needs *needs,
                             const Toolchain *chosen) {
    const Release *row = chosen->traits.row;
    const char *gpus = gpu_names(arena, needs);
    TextList reasons = {0};
    VEC_PUSH(arena, reasons, driver_reason(arena, needs, chosen));
    if (*gpus) VEC_PUSH(arena, reasons, text_format(arena, "It builds for %s.", gpus));
    if (chosen->compiler)
        VEC_PUSH(arena, reasons,
                 text_format(arena, "It accepts %s, at %s.", compiler_title(arena, chosen->compiler),
                             chosen->compiler->path));
    if (chosen->unmet & UNMET_COMPILER)
        VEC_PUSH(arena, reasons,
                 text_format(arena, "But %s.", unmet_text(arena, manifests, needs, UNMET_COMPILER)));
    if (row != manifests_newest_release(manifests)) {
        Toolchain next = chooser_rate(manifests, needs, row[1].version);
        /* Of two mild faults, the driver's is the one that --with gcc would not cure. */
        if (toolchain_is_usable(&next) && next.unmet & UNMET_FULL_DRIVER) next.unmet = UNMET_FULL_DRIVER;
        VEC_PUSH(arena, reasons,
                 text_format(arena, "Not %s, since %s.", row[1].version.text,
                             gravest_text(arena, manifests, needs, &next)));
    }
    const Toolchain *with_gcc = chooser_best_with_gcc(arena, manifests, needs);
    if (with_gcc && chosen->driver == DRIVER_FITS_MINOR && with_gcc->traits.row != row)
        VEC_PUSH(arena, reasons,
                 text_format(arena, "--with gcc would allow %s, which the driver supports in full.",
                             with_gcc->traits.release.text));
    return reasons;
}

static const char *gpu_objection(Arena *arena, const Manifests *manifests, const ToolkitTraits *traits,
                                 const Gpu *gpu) {
    TargetKind kind = target_for(traits->architectures, gpu->sm).kind;
    const Release *first = manifests_first_release_for(manifests, gpu->sm);
    /* A GPU that is newer than every release has none that fits it better. */
    if (!first || (kind != TARGET_NONE && kind != TARGET_PTX)) return NULL;
    return text_format(arena,
                       version_before(traits->release, first->version)
                           ? "is older than %s (sm_%d), where only its PTX can run"
                           : "cannot build for %s (sm_%d)",
                       gpu_title(arena, gpu), gpu->sm);
}

const char *reasons_against(Arena *arena, const Manifests *manifests, const Snapshot *machine,
                            Version release, bool has_compiler) {
    Needs needs = needs_of_machine(arena, manifests, machine);
    Toolchain asked = chooser_rate(manifests, &needs, release);
    const char *cuda = asked.traits.release.text;
    TextList objections = {0};
    VEC_EACH (const Gpu, gpu, needs.gpus)
        text_list_add_new(arena, &objections, gpu_objection(arena, manifests, &asked.traits, gpu));
    /* A login node's leftover driver runs nothing, so its age does not matter. */
    if (needs.gpus.len && asked.unmet & UNMET_DRIVER)
        VEC_PUSH(arena, objections,
                 text_format(arena, "builds programs that driver %s cannot run", driver_name(needs.driver)));
    if (!objections.len)
        return !has_compiler && !asked.compiler && asked.unmet & UNMET_GLIBC
                   ? text_format(arena, "With the system's compiler, CUDA %s is unusable: %s.", cuda,
                                 unmet_text(arena, manifests, &needs, UNMET_GLIBC))
                   : NULL;
    const char *said = text_format(arena, "CUDA %s %s.", cuda, text_join(arena, objections, ", and "));
    const Toolchain *with_gcc = chooser_best_with_gcc(arena, manifests, &needs);
    const Toolchain *best =
        with_gcc ? with_gcc : chooser_best(arena, manifests, &needs, NULL, INSTALLABLE_RELEASES);
    if (!best) return text_format(arena, "%s 'cudaenv doctor' says what would fit this machine.", said);
    return text_format(arena, "%s CUDA %s fits this machine: cudaenv install %s%s", said,
                       best->traits.release.text, best->traits.release.text, with_gcc ? " --with gcc" : "");
}

#include "rules/rank.h"

/* What stands against a release, the mildest first. From BAR_GLIBC on, it is never chosen. */
typedef enum {
    BAR_NONE,
    BAR_DRIVER_IN_PART,
    BAR_COMPILER,
    BAR_COMPILER_AND_DRIVER_IN_PART,
    BAR_GLIBC,
    BAR_DRIVER,
    BAR_GPU
} Bar;

/* A GPU that the driver's branch does not run. That driver has to go, so it rules out no release. */
static const Gpu *gpu_beyond_driver(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    int branch = machine->driver ? machine->driver->version.parts[0] : 0;
    const Gpu *found = NULL;
    VEC_EACH (const Gpu, gpu, machine->gpus) {
        if (!snapshot_uses_gpu(machine, gpu)) continue;
        GpuSupport support = gpu_support(arena, manifests, gpu);
        if (!branch || gpu->device.known ||
            (branch >= support.first_branch && (!support.last_branch || branch <= support.last_branch)))
            return NULL;
        found = gpu;
    }
    return found;
}

static Snapshot with_usable_driver(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    Snapshot usable = *machine;
    if (gpu_beyond_driver(arena, manifests, machine)) usable.driver = NULL;
    return usable;
}

static DriverFit fit_of(const Manifests *manifests, const ToolkitTraits *traits, const Snapshot *machine) {
    return machine->driver ? driver_fit(manifests, traits, machine->driver, machine->host.os)
                           : DRIVER_FIT_UNKNOWN;
}

static const Compiler *suiting_compiler(const Manifests *manifests, const ToolkitTraits *traits,
                                        const Snapshot *machine) {
    const Compiler *found = NULL;
    VEC_EACH (const Compiler, compiler, machine->compilers)
        if ((!found || compiler->active) && compiler_suits(manifests, traits, compiler)) found = compiler;
    return found;
}

static Bar bar_of(const Manifests *manifests, const Release *release, const Snapshot *machine,
                  bool brings_gcc) {
    ToolkitTraits traits = traits_of_release(release);
    const Compiler *compiler = suiting_compiler(manifests, &traits, machine);
    /* release_suits judges all at once, so it is shown the GPUs alone. */
    Snapshot facts = {.host = {.os = machine->host.os}, .gpus = machine->gpus};
    if (!release_suits(manifests, &traits, &facts)) return BAR_GPU;
    DriverFit fit = fit_of(manifests, &traits, machine);
    if (fit == DRIVER_TOO_OLD) return BAR_DRIVER;
    Version glibc = compiler && version_known(compiler->glibc) ? compiler->glibc : machine->host.glibc;
    if (!brings_gcc && !glibc_fits(&traits, glibc)) return BAR_GLIBC;
    bool builds = compiler || brings_gcc || !(machine->facts & FACT_COMPILERS);
    if (fit == DRIVER_FITS_MINOR) return builds ? BAR_DRIVER_IN_PART : BAR_COMPILER_AND_DRIVER_IN_PART;
    return builds ? BAR_NONE : BAR_COMPILER;
}

/* On Linux a missing compiler is the milder, since --with gcc brings one. On Windows it takes an
 * administrator. */
static Bar place_of(Bar bar, Os os) {
    if (os == OS_WINDOWS) return bar;
    return bar == BAR_COMPILER ? BAR_DRIVER_IN_PART : bar == BAR_DRIVER_IN_PART ? BAR_COMPILER : bar;
}

/* All that came as archives, the best first. */
static const Release **in_order(Arena *arena, const Manifests *manifests, const Snapshot *machine,
                                bool brings_gcc) {
    const Release **order = arena_alloc(arena, (manifests->releases.len + 1) * sizeof *order), **next = order;
    for (Bar place = BAR_NONE; place <= BAR_GPU; place++)
        for (size_t i = manifests->releases.len; i-- > 0;) {
            const Release *release = &manifests->releases.items[i];
            if (release->updates.len &&
                place_of(bar_of(manifests, release, machine, brings_gcc), machine->host.os) == place)
                *next++ = release;
        }
    *next = NULL;
    return order;
}

/* The release that a companion GCC makes the best, when that beats all that this machine has without one. */
static const Release *better_with_gcc(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    const Release *with = *in_order(arena, manifests, machine, true);
    if (!with || machine->host.os == OS_WINDOWS) return NULL;
    Bar without = bar_of(manifests, *in_order(arena, manifests, machine, false), machine, false);
    Bar bar = bar_of(manifests, with, machine, true);
    return bar < without && bar < BAR_GLIBC ? with : NULL;
}

static const char *gpu_names(Arena *arena, const Snapshot *machine) {
    TextList names = {0};
    VEC_EACH (const Gpu, gpu, machine->gpus)
        if (snapshot_uses_gpu(machine, gpu) && gpu->sm)
            text_list_add_new(arena, &names,
                              text_format(arena, "%s (sm_%d)", gpu_title(arena, gpu), gpu->sm));
    return text_join(arena, names, " and ");
}

static const char *bar_text(Arena *arena, const Manifests *manifests, const Snapshot *machine, Bar bar) {
    switch (bar) {
    case BAR_NONE: return "the source does not offer it";
    case BAR_COMPILER:
        return machine->host.os == OS_WINDOWS ? "no installed compiler suits it"
                                              : "no installed compiler suits it (--with gcc brings one)";
    case BAR_GLIBC:
        return text_format(arena, "it cannot parse the headers of glibc %s (--with gcc brings older ones)",
                           machine->host.glibc.text);
    case BAR_GPU: return text_format(arena, "it does not build for %s", gpu_names(arena, machine));
    default:
        return text_format(arena, "driver %s supports CUDA in full only up to %s",
                           text_or(machine->driver->version.text, "in use"),
                           text_or(driver_cuda_level(manifests, machine->driver).text, "an older release"));
    }
}

bool rank_releases(Arena *arena, const Manifests *manifests, const Snapshot *found, bool brings_gcc,
                   VersionList *ranked, Error *err) {
    Snapshot usable = with_usable_driver(arena, manifests, found), *machine = &usable;
    const Release **order = in_order(arena, manifests, machine, brings_gcc), *nearest = *order;
    for (; *order && bar_of(manifests, *order, machine, brings_gcc) < BAR_GLIBC; order++)
        VEC_PUSH(arena, *ranked, (*order)->version);
    if (ranked->len || !nearest) return true;
    const Release *with_gcc = brings_gcc ? NULL : better_with_gcc(arena, manifests, machine);
    if (with_gcc) {
        error_set(
            err, ERR_FAILED,
            "CUDA %s is the release for this driver and GPU, and it cannot parse the headers of glibc %s",
            with_gcc->version.text, machine->host.glibc.text);
        return error_remedy(err, "add --with gcc, which brings a compiler with older headers from the conda "
                                 "channel that --channel names");
    }
    const Release *best = best_release_for(manifests, machine);
    error_set(err, ERR_FAILED, "no release that cudaenv can install suits this machine; as for %s, %s",
              nearest->version.text,
              bar_text(arena, manifests, machine, bar_of(manifests, nearest, machine, brings_gcc)));
    return best ? error_remedy(err, "CUDA %s would, from NVIDIA's own installer; see 'cudaenv doctor'",
                               best->version.text)
                : error_remedy(err, "'cudaenv doctor' says what to update");
}

TextList rank_reasons(Arena *arena, const Manifests *manifests, const Snapshot *found, bool brings_gcc,
                      Version release) {
    Snapshot usable = with_usable_driver(arena, manifests, found), *machine = &usable;
    const Release *row = manifests_release(manifests, release);
    ToolkitTraits traits = traits_of_release(row);
    const Compiler *compiler = suiting_compiler(manifests, &traits, machine);
    const char *gpus = gpu_names(arena, machine), *cuda = row->version.text;
    TextList reasons = {0};
    DriverFit fit = fit_of(manifests, &traits, machine);
    const char *no_driver =
        found->driver == machine->driver
            ? "No driver was found"
            : text_format(arena, "Driver %s cannot run this GPU", found->driver->version.text);
    VEC_PUSH(arena, reasons,
             fit == DRIVER_FIT_UNKNOWN
                 ? text_format(arena, "%s; programs built with %s will want %s or later.", no_driver, cuda,
                               text_or(driver_floor_on(&row->driver, machine->host.os).text, "a recent one"))
                 : text_format(arena, "Driver %s supports %s%s.",
                               text_or(machine->driver->version.text, "in use"), cuda,
                               fit == DRIVER_FITS ? "" : " in part: machine code runs, and PTX does not"));
    if (*gpus) VEC_PUSH(arena, reasons, text_format(arena, "It builds for %s.", gpus));
    if (compiler && !brings_gcc)
        VEC_PUSH(
            arena, reasons,
            text_format(arena, "It accepts %s, at %s.", compiler_title(arena, compiler), compiler->path));
    else if (!brings_gcc && machine->facts & FACT_COMPILERS)
        VEC_PUSH(arena, reasons,
                 text_format(arena, "But %s.", bar_text(arena, manifests, machine, BAR_COMPILER)));
    if (row != manifests_newest_release(manifests))
        VEC_PUSH(arena, reasons,
                 text_format(
                     arena, "Not %s, since %s.", row[1].version.text,
                     bar_text(arena, manifests, machine, bar_of(manifests, row + 1, machine, brings_gcc))));
    const Release *with_gcc = brings_gcc ? NULL : better_with_gcc(arena, manifests, machine);
    if (with_gcc && fit == DRIVER_FITS_MINOR && with_gcc != row)
        VEC_PUSH(arena, reasons,
                 text_format(arena, "--with gcc would allow %s, which the driver supports in full.",
                             with_gcc->version.text));
    return reasons;
}

bool rank_needs_gcc(Arena *arena, const Manifests *manifests, const Snapshot *found, Version release) {
    Snapshot machine = with_usable_driver(arena, manifests, found);
    if (!version_known(release)) return better_with_gcc(arena, manifests, &machine) != NULL;
    const Release *row = manifests_release(manifests, release);
    return row && machine.host.os != OS_WINDOWS &&
           bar_of(manifests, row, &machine, true) != bar_of(manifests, row, &machine, false);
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

const char *rank_misfit(Arena *arena, const Manifests *manifests, const Snapshot *found, Version release,
                        bool has_compiler) {
    Snapshot machine = with_usable_driver(arena, manifests, found);
    ToolkitTraits traits = traits_of_toolkit(manifests, &(Toolkit){.version = version_prefix(release, 2)});
    TextList objections = {0};
    bool has_gpu = false;
    VEC_EACH (const Gpu, gpu, machine.gpus) {
        if (!snapshot_uses_gpu(&machine, gpu)) continue;
        has_gpu = true;
        text_list_add_new(arena, &objections, gpu_objection(arena, manifests, &traits, gpu));
    }
    /* A login node's leftover driver runs nothing, so its age does not matter. */
    if (has_gpu && fit_of(manifests, &traits, &machine) == DRIVER_TOO_OLD)
        VEC_PUSH(arena, objections,
                 text_format(arena, "builds programs that driver %s cannot run",
                             text_or(machine.driver->version.text, "in use")));
    bool clashes = !has_compiler && !glibc_fits(&traits, machine.host.glibc) &&
                   !suiting_compiler(manifests, &traits, &machine);
    if (!objections.len)
        return clashes ? text_format(arena, "With the system's compiler, CUDA %s is unusable: %s.",
                                     traits.release.text, bar_text(arena, manifests, &machine, BAR_GLIBC))
                       : NULL;
    const char *said =
        text_format(arena, "CUDA %s %s.", traits.release.text, text_join(arena, objections, ", and "));
    const Release *with_gcc = better_with_gcc(arena, manifests, &machine);
    const Release *best = with_gcc ? with_gcc : *in_order(arena, manifests, &machine, false);
    if (!best || bar_of(manifests, best, &machine, true) >= BAR_GLIBC)
        return text_format(arena, "%s 'cudaenv doctor' says what would fit this machine.", said);
    return text_format(arena, "%s CUDA %s fits this machine: cudaenv install %s%s", said, best->version.text,
                       best->version.text, with_gcc ? " --with gcc" : "");
}

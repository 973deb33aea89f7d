#include "rules/choice/chooser.h"

/* nvcc's own pick if it can stand. */
static const Compiler *best_compiler(const Manifests *manifests, const Needs *needs,
                                     const ToolkitTraits *traits) {
    const Compiler *best = NULL;
    VEC_EACH (const Compiler, compiler, needs->compilers) {
        if (!compiler_fits(manifests, traits, compiler)) continue;
        if (compiler->active) return compiler;
        if (compiler_is_better(compiler, best)) best = compiler;
    }
    return best;
}

static bool release_is_allowed(const Manifests *manifests, const Toolchain *toolchain, VersionRange allowed) {
    /* One version may name an update, which only an installed toolkit has. */
    return toolchain->installed && text_equals(allowed.min.text, allowed.max.text)
               ? toolkit_is_version(manifests, toolchain->installed, allowed.min)
               : version_in_range(toolchain->traits.release, allowed);
}

static Toolchain rate(const Manifests *manifests, const Needs *needs, ToolkitTraits traits,
                      const Toolkit *installed) {
    const Compiler *compiler = best_compiler(manifests, needs, &traits);
    Toolchain rated = {traits, installed, .compiler = compiler};
    VEC_EACH (const ReleaseNeed, need, needs->releases)
        if (!release_is_allowed(manifests, &rated, need->allowed)) rated.unmet |= UNMET_RELEASE;
    /* A GPU that is newer than every release can only be reached through PTX. */
    VEC_EACH (const Gpu, gpu, needs->gpus)
        if (manifests_first_release_for(manifests, gpu->sm) && !int_list_has(traits.architectures, gpu->sm))
            rated.unmet |= UNMET_GPU;
    if (needs->driver) rated.driver = driver_fit(manifests, &traits, needs->driver, needs->os);
    if (rated.driver == DRIVER_TOO_OLD) rated.unmet |= UNMET_DRIVER;
    if (rated.driver == DRIVER_FITS_MINOR) rated.unmet |= UNMET_FULL_DRIVER;
    if (!glibc_fits(&traits, compiler && version_known(compiler->glibc) ? compiler->glibc : needs->glibc))
        rated.unmet |= UNMET_GLIBC;
    if (needs->needs_compiler && !compiler) rated.unmet |= UNMET_COMPILER;
    return rated;
}

Toolchain chooser_rate(const Manifests *manifests, const Needs *needs, Version release) {
    return rate(manifests, needs, traits_of_version(manifests, release), NULL);
}

bool toolchain_is_usable(const Toolchain *toolchain) {
    return toolchain->unmet < UNMET_GLIBC;
}

Unmet toolchain_gravest(const Toolchain *toolchain) {
    unsigned gravest = UNMET_RELEASE;
    while (gravest > toolchain->unmet) gravest >>= 1;
    return (Unmet)gravest;
}

/* Lower is better. Of an unusable toolkit, only the gravest fault matters. */
static unsigned penalty(const Toolchain *toolchain) {
    return toolchain_is_usable(toolchain) ? toolchain->unmet : toolchain_gravest(toolchain);
}

/* On Linux a missing compiler is the milder of the two mild faults, since --with gcc brings one. On Windows
 * it takes an administrator. */
static unsigned rank_on(Os os, const Toolchain *toolchain) {
    if (os == OS_WINDOWS) return penalty(toolchain);
    return toolchain->unmet == UNMET_COMPILER      ? UNMET_FULL_DRIVER
           : toolchain->unmet == UNMET_FULL_DRIVER ? UNMET_COMPILER
                                                   : penalty(toolchain);
}

static bool is_better(Os os, const Toolchain *a, const Toolchain *b) {
    if (rank_on(os, a) != rank_on(os, b)) return rank_on(os, a) < rank_on(os, b);
    if (!a->installed != !b->installed) return a->installed;
    if (a->installed && a->installed->active != b->installed->active) return a->installed->active;
    return version_compare(a->traits.nvcc, b->traits.nvcc) > 0;
}

static void insert(Arena *arena, Os os, ToolchainList *list, Toolchain toolchain) {
    Toolchain *slot = VEC_ADD(arena, *list);
    for (; slot > list->items && is_better(os, &toolchain, slot - 1); slot--) slot[0] = slot[-1];
    *slot = toolchain;
}

ToolchainList chooser_rank(Arena *arena, const Manifests *manifests, const Needs *needs,
                           const Snapshot *machine, ReleaseSet releases) {
    ToolchainList ranked = {0};
    for (size_t i = 0; machine && i < machine->toolkits.len; i++) {
        const Toolkit *toolkit = &machine->toolkits.items[i];
        if (!toolkit->problem && !toolkit->untrusted && !toolkit->missing.len)
            insert(arena, needs->os, &ranked,
                   rate(manifests, needs, traits_of_toolkit(manifests, toolkit), toolkit));
    }
    for (size_t i = manifests->releases.len; releases && i-- > 0;) {
        const Release *release = &manifests->releases.items[i];
        /* Only those with updates came as archives. */
        if (releases == ALL_RELEASES || release->updates.len)
            insert(arena, needs->os, &ranked, rate(manifests, needs, traits_of_release(release), NULL));
    }
    return ranked;
}

const Toolchain *chooser_best(Arena *arena, const Manifests *manifests, const Needs *needs,
                              const Snapshot *machine, ReleaseSet releases) {
    ToolchainList ranked = chooser_rank(arena, manifests, needs, machine, releases);
    return ranked.len && toolchain_is_usable(ranked.items) ? ranked.items : NULL;
}

bool release_fits_machine(Arena *arena, const Manifests *manifests, const ToolkitTraits *traits,
                          const Snapshot *machine) {
    Needs needs = needs_without_compilers(arena, machine);
    return !rate(manifests, &needs, *traits, NULL).unmet;
}

static const Release *newest_that_meets(const Manifests *manifests, const Needs *needs) {
    for (size_t i = manifests->releases.len; i-- > 0;) {
        const Release *release = &manifests->releases.items[i];
        unsigned unmet = rate(manifests, needs, traits_of_release(release), NULL).unmet;
        if (!unmet) return release;
        /* Older releases have no recorded limit, and will do no better with a glibc that this one refuses. */
        if (unmet & UNMET_GLIBC) break;
    }
    return NULL;
}

const Release *best_release_for(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    Needs needs = needs_without_compilers(arena, machine);
    return newest_that_meets(manifests, &needs);
}

const Release *best_release_with_any_gcc(Arena *arena, const Manifests *manifests, const Snapshot *machine) {
    Needs needs = needs_without_compilers(arena, machine), relaxed = needs_with_gcc(&needs);
    const Release *best = newest_that_meets(manifests, &needs);
    return best ? best : newest_that_meets(manifests, &relaxed);
}

const Toolchain *chooser_best_with_gcc(Arena *arena, const Manifests *manifests, const Needs *needs) {
    Needs relaxed = needs_with_gcc(needs);
    const Toolchain *with = chooser_best(arena, manifests, &relaxed, NULL, INSTALLABLE_RELEASES),
                    *without = chooser_best(arena, manifests, needs, NULL, INSTALLABLE_RELEASES);
    return with && needs->os != OS_WINDOWS && (!without || with->unmet < without->unmet) ? with : NULL;
}

bool chooser_wants_gcc(Arena *arena, const Manifests *manifests, const Needs *needs, Version release) {
    if (!version_known(release)) return chooser_best_with_gcc(arena, manifests, needs) != NULL;
    Needs relaxed = needs_with_gcc(needs);
    Toolchain with = chooser_rate(manifests, &relaxed, release),
              without = chooser_rate(manifests, needs, release);
    return with.traits.row && needs->os != OS_WINDOWS && penalty(&with) != penalty(&without);
}

IntList chooser_architectures(Arena *arena, const Needs *needs, const ToolkitTraits *toolkit) {
    IntList chosen = {0};
    VEC_EACH (const Gpu, gpu, needs->gpus) {
        int sm = toolkit->architectures.len ? target_for(toolkit->architectures, gpu->sm).sm : gpu->sm;
        if (sm) int_list_insert(arena, &chosen, sm);
    }
    return chosen;
}

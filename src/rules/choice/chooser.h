/* The one chooser: turns needs into a toolkit, its host compiler and the architectures to build for. */
#pragma once

#include "knowledge/fit.h"
#include "rules/choice/needs.h"

/* The needs that a toolkit can leave unmet, the mildest first. From UNMET_GLIBC on, it is unusable. */
typedef enum {
    UNMET_FULL_DRIVER = 1, /* machine code runs, and PTX does not */
    UNMET_COMPILER = 2,
    UNMET_GLIBC = 4,
    UNMET_DRIVER = 8,
    UNMET_GPU = 16,
    UNMET_RELEASE = 32,
} Unmet;

/* One toolkit, rated against the needs. */
typedef struct {
    ToolkitTraits traits;
    const Toolkit *installed; /* NULL for a release that would have to be installed */
    const Compiler *compiler; /* NULL when none of the needs' compilers is compatible */
    DriverFit driver;
    unsigned unmet;
} Toolchain;
typedef VEC(Toolchain) ToolchainList;

typedef enum { NO_RELEASES, INSTALLABLE_RELEASES, ALL_RELEASES } ReleaseSet;

/* Rates the working toolkits of `machine`, which may be NULL, and the releases. The best comes first: those
 * that meet all, then those that lack either a compiler or the driver's full support, then those that lack
 * both, then the unusable. Among equals the active toolkit leads, then the other installed ones, then the
 * newest. */
ToolchainList chooser_rank(Arena *arena, const Manifests *manifests, const Needs *needs,
                           const Snapshot *machine, ReleaseSet releases);
/* The first of those, or NULL when none is usable. */
const Toolchain *chooser_best(Arena *arena, const Manifests *manifests, const Needs *needs,
                              const Snapshot *machine, ReleaseSet releases);
/* Rates one release, which the manifests need not know. */
Toolchain chooser_rate(const Manifests *manifests, const Needs *needs, Version release);
bool toolchain_is_usable(const Toolchain *toolchain);
/* The gravest of its unmet needs, or 0. */
Unmet toolchain_gravest(const Toolchain *toolchain);

/* Whether this machine's driver supports the toolkit in full, and the toolkit its GPUs and its glibc. */
bool release_fits_machine(Arena *arena, const Manifests *manifests, const ToolkitTraits *traits,
                          const Snapshot *machine);
/* The newest that does, or NULL. */
const Release *best_release_for(Arena *arena, const Manifests *manifests, const Snapshot *machine);
/* That or, where the system's glibc rules out all, the newest that a GCC with older headers makes usable. */
const Release *best_release_with_any_gcc(Arena *arena, const Manifests *manifests, const Snapshot *machine);

/* The installable release that --with gcc makes the best, when that beats all that there is without; or NULL.
 */
const Toolchain *chooser_best_with_gcc(Arena *arena, const Manifests *manifests, const Needs *needs);
/* Whether --with gcc does better than the needs' compilers: for that release, or for the best one when it is
 * unknown. */
bool chooser_wants_gcc(Arena *arena, const Manifests *manifests, const Needs *needs, Version release);

/* What to build so that each GPU can run it, in ascending order. One that the toolkit has dropped gets none.
 */
IntList chooser_architectures(Arena *arena, const Needs *needs, const ToolkitTraits *toolkit);

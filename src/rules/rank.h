/* Which release "auto" means for a machine, and what stands against another. It touches no file. */
#pragma once

#include "facts/home/package.h"
#include "knowledge/fit.h"

/* The releases that the driver, GPUs and glibc allow, the best first: those with nothing against them, then
 * those that lack either a compiler or the driver's full support, then those that lack both. With
 * `brings_gcc`, neither the machine's compilers nor its glibc's headers matter. */
bool rank_releases(Arena *arena, const Manifests *manifests, const Snapshot *machine, bool brings_gcc,
                   VersionList *ranked, Error *err);
/* Why that one, and why no newer. */
TextList rank_reasons(Arena *arena, const Manifests *manifests, const Snapshot *machine, bool brings_gcc,
                      Version release);
/* Whether a companion GCC does better than the machine's compilers: for that release, or for "auto" when it
 * is unknown. */
bool rank_needs_gcc(Arena *arena, const Manifests *manifests, const Snapshot *machine, Version release);
/* Sentences on why the release cannot serve the machine, and which can; or NULL. With `has_compiler`, the
 * system's glibc does not matter. */
const char *rank_misfit(Arena *arena, const Manifests *manifests, const Snapshot *machine, Version release,
                        bool has_compiler);

/* The chooser's decisions, in words. */
#pragma once

#include "rules/choice/chooser.h"

/* Why that installable release, and why no newer: a sentence each. */
TextList reasons_for_release(Arena *arena, const Manifests *manifests, const Needs *needs,
                             const Toolchain *chosen);
/* The error for when no installable release is usable. It names the two needs that collide. */
bool reasons_for_none(Arena *arena, const Manifests *manifests, const Needs *needs, Error *err);
/* Sentences on why a release that was asked for cannot serve the machine, and which can; or NULL. With
 * `has_compiler`, the system's glibc does not matter. */
const char *reasons_against(Arena *arena, const Manifests *manifests, const Snapshot *machine,
                            Version release, bool has_compiler);
/* A clause, such as "it does not build for NVIDIA H200 (sm_90)". */
const char *unmet_text(Arena *arena, const Manifests *manifests, const Needs *needs, Unmet unmet);

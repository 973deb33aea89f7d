/* Whether an MSVC toolset goes with a toolkit. There are two gates: CUDA's host_config.h refuses compilers,
 * and Microsoft's C++ library refuses toolkits. */
#pragma once

#include "knowledge/fit.h"

typedef enum {
    MSVC_FITS, /* as far as is known */
    MSVC_TOO_OLD,
    MSVC_TOO_NEW,
    MSVC_STL_REFUSES,
} MsvcFit;

/* The oldest CUDA that its library lets through: its own header's word, or else the manifests'. */
Version msvc_stl_floor(const Manifests *manifests, const Compiler *compiler);
MsvcFit msvc_fit(const Manifests *manifests, const ToolkitTraits *toolkit, const Compiler *compiler);

/* The installed compiler to build with: one that fits, for x64, and if possible an installation's default.
 * Only those of `visual_studio`, when that is given. NULL when none fits. */
const Compiler *msvc_best(Arena *arena, const Manifests *manifests, const ToolkitTraits *toolkit,
                          const Snapshot *snapshot, const char *visual_studio);
/* The default compiler of the newest installation. There must be a compiler. */
Compiler *msvc_usual(const Snapshot *snapshot);
/* Whether it makes 32-bit code, or code for another processor, where the toolkit links x64 libraries. */
bool msvc_has_wrong_target(const Toolkit *toolkit, const Compiler *compiler);

/* What a toolkit for Windows builds for, as MSVC names it: "x64" or "arm64". Takes NULL. */
const char *msvc_target_of(const Toolkit *toolkit);

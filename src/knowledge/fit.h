/* NVIDIA's compatibility rules: whether a toolkit, a driver, a GPU and a compiler go together. */
#pragma once

#include "knowledge/manifests.h"

/* A toolkit as the rules see it: what its own files say, and the manifests' row for the rest. */
typedef struct {
    Version release; /* major.minor */
    Version nvcc;    /* with the build number, where that is known */
    const Release *row;
    IntList architectures;
    int default_arch;
    VersionRange accepts[COMPILER_KINDS];
} ToolkitTraits;

ToolkitTraits traits_of_release(const Release *release);
/* By the release that `version` belongs to, which the manifests need not know. */
ToolkitTraits traits_of_version(const Manifests *manifests, Version version);
ToolkitTraits traits_of_toolkit(const Manifests *manifests, const Toolkit *toolkit);

/* Whether a version as people write it names this toolkit: 12, 12.4, nvcc's 12.4.131 or the update's 12.4.1.
 */
bool toolkit_is_version(const Manifests *manifests, const Toolkit *toolkit, Version wanted);

/* The newest CUDA that the driver supports in full: its own word, or else its branch's. */
Version driver_cuda_level(const Manifests *manifests, const Driver *driver);

typedef enum {
    DRIVER_FIT_UNKNOWN,
    DRIVER_FITS,
    DRIVER_FITS_MINOR, /* machine code runs and PTX does not */
    DRIVER_TOO_OLD,
} DriverFit;

DriverFit driver_fit(const Manifests *manifests, const ToolkitTraits *toolkit, const Driver *driver, Os os);

typedef enum {
    TARGET_UNKNOWN,
    TARGET_EXACT,
    TARGET_SAME_MAJOR, /* machine code for an earlier GPU of this generation runs on it */
    TARGET_PTX,        /* the driver must compile PTX for an earlier generation */
    TARGET_NONE,       /* the GPU is older than all that the toolkit builds for */
} TargetKind;

typedef struct {
    TargetKind kind;
    int sm; /* the architecture to build for */
} Target;

Target target_for(IntList architectures, int gpu_sm);
bool machine_code_runs_on(int code_sm, int gpu_sm);

/* The drivers that a GPU can use. A zero is no limit. */
typedef struct {
    int first_branch, last_branch;
    bool open_module, closed_module;
    const char *generation;
} GpuSupport;

GpuSupport gpu_support(Arena *arena, const Manifests *manifests, const Gpu *gpu);
/* Whether it may use NVIDIA's forward-compatibility package. */
Truth gpu_allows_compat(Arena *arena, const Manifests *manifests, const Gpu *gpu);

/* A known clash between a toolkit and a compiler that it accepts, or NULL. */
const CompilerConflict *compiler_conflict(const Manifests *manifests, const ToolkitTraits *toolkit,
                                          const Compiler *compiler);
/* Whether the toolkit can parse this glibc's headers, as far as is known. */
bool glibc_fits(const ToolkitTraits *toolkit, Version glibc);
/* Accepted, working, and in no known clash. */
bool compiler_fits(const Manifests *manifests, const ToolkitTraits *toolkit, const Compiler *compiler);

/* Of two that fit. `other` may be NULL. */
bool compiler_is_better(const Compiler *compiler, const Compiler *other);
/* The installed GCC or Clang to build with in place of nvcc's own pick, or NULL when none fits. */
const Compiler *best_other_compiler(const Manifests *manifests, const ToolkitTraits *toolkit,
                                    const Snapshot *snapshot);

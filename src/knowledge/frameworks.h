/* What the manifests know of Python frameworks. */
#pragma once

#include "model/snapshot.h"

typedef struct {
    const char *file, *pattern;
} FileClue;
typedef VEC(FileClue) FileClueList;

typedef struct {
    Version cuda;
    Os os;
    int min_sm, max_sm;
    const char *install, *uv_backend;
} FrameworkBuild;

typedef struct {
    const char *name, *module, *extends, *packages;
    bool builds_extensions, needs_cudnn, cpu_by_default;
    FileClueList version, other, cpu, cuda, architectures, ptx;
    VEC(FrameworkBuild) builds;
} FrameworkRow;

typedef struct {
    const char *shared_wheel_pattern;
    VEC(FrameworkRow) rows;
} FrameworksManifest;

extern const RecordType framework_row_type;

/* NULL when there is none. */
const FrameworkRow *frameworks_row(const FrameworksManifest *manifest, const char *name);
/* The installed framework with a known CUDA whose extensions nvcc builds, or NULL. */
const Framework *framework_with_extensions(const FrameworksManifest *manifest, const Python *python);

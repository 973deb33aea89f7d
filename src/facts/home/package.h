/* One archive of a source, as its index describes it. */
#pragma once

#include "base/text.h"
#include "base/version.h"

typedef enum {
    PACKAGE_NVIDIA,   /* one top folder, whose contents are merged into the toolkit */
    PACKAGE_CONDA,    /* part of the toolkit, in conda's layout */
    PACKAGE_COMPILER, /* part of the host compiler, which keeps conda's layout in a folder of its own */
} PackageKind;

typedef struct {
    PackageKind kind;
    const char *name, *version, *licence;
    const char *base; /* the address or folder of its source; it may hold credentials */
    const char *path; /* under `base` */
    const char *sha256;
    uint64_t size;
    bool is_pinned;          /* this very version was asked for */
    const char *folder;      /* inside the toolkit, for one that is not merged; or NULL */
    const char *product;     /* NVIDIA's name for it, when that is not CUDA: "cudnn" */
    const char *index_path;  /* under `base`: the index that lists it */
    const char *index_entry; /* for mirrors: a conda package's row, or all of NVIDIA's index */
} Package;

#define MAX_PACKAGE_BYTES (UINT64_C(64) << 30)

typedef VEC(Package) PackageList;

/* Whether what an index says of it is complete, and safe to make paths from. */
bool package_is_sound(const Package *package);

/* What it takes once unpacked: an estimate, since no index gives that. */
uint64_t package_disk_bytes(const Package *package);

/* Inserts in ascending order, unless it is unknown or there already. */
void versions_add(Arena *arena, VersionList *list, Version version);

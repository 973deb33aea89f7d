/* Reads NVIDIA's redistrib_X.Y.Z.json files, and the listings that name them. */
#pragma once

#include "base/error.h"
#include "facts/home/package.h"

typedef struct {
    const char *file;
    Version version;
    Version cuda; /* NCCL has a file for each: redistrib_2.30.7-cuda12.9.json */
} RedistFile;
typedef VEC(RedistFile) RedistFiles;

/* The files that a web page or a list of names mentions, oldest first. */
RedistFiles redist_listing(Arena *arena, const char *listing);
/* Every archive for this platform. Where a component has one for each CUDA, it takes that for `cuda`. */
bool redist_parse(Arena *arena, Slice json, const char *platform, Version cuda, PackageList *packages,
                  Error *err);

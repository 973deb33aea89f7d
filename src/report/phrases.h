/* Wording that several reports share. */
#pragma once

#include "model/snapshot.h"

/* "lab-07: Ubuntu 24.04, x86_64, in a docker container" */
const char *phrase_host(Arena *arena, const Host *host);
/* "NVIDIA H200 (sm_90, 140 GiB)" */
const char *phrase_gpu(Arena *arena, const Gpu *gpu);
/* "PyTorch 2.11.0, for CUDA 13.0: passed on GPU 0" */
const char *phrase_framework(Arena *arena, const Framework *framework);
/* "sm_50 to sm_90" */
const char *phrase_architectures(Arena *arena, IntList architectures);
/* "3.3 to 17", "up to 13" or "unknown" */
const char *phrase_range(Arena *arena, VersionRange range);
/* "a, b and c" */
const char *phrase_list(Arena *arena, TextList items);

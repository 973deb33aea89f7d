/* Wording that several reports share. */
#pragma once

#include "model/snapshot.h"

/* "lab-07: Ubuntu 24.04, x86_64, in a docker container" */
const char *phrase_host(Arena *arena, const Host *host);
/* "PyTorch 2.11.0, for CUDA 13.0: passed on GPU 0" */
const char *phrase_framework(Arena *arena, const Framework *framework);
/* "3.3 to 17", "up to 13" or "unknown" */
const char *phrase_range(Arena *arena, VersionRange range);
/* "a, b and c" */
const char *phrase_list(Arena *arena, TextList items);

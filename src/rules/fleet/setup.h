/* A machine's set-up in a few words for each aspect. Machines with the same words are set up alike. */
#pragma once

#include "model/snapshot.h"

#define VALUE_NONE "none"
#define VALUE_UNKNOWN "unknown"

typedef enum { ASPECT_SYSTEM, ASPECT_GPUS, ASPECT_DRIVER, ASPECT_TOOLKIT, ASPECT_COMPILER, ASPECTS } Aspect;
/* As keys and labels, and for people. */
extern const char *const ASPECT_NAMES[ASPECTS], *const ASPECT_TITLES[ASPECTS];

/* Never NULL: "Ubuntu 24.04, x86_64", "8 x NVIDIA H200", "580.178.04", "13.0.88", "GCC 13.3.0". */
const char *aspect_of(Arena *arena, const Snapshot *snapshot, Aspect aspect);

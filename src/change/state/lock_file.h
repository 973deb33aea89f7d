/* The archives that each declared toolkit stands for, by platform, with their hashes. */
#pragma once

#include "change/state/state.h"

typedef struct {
    const char *wanted; /* as wanted_toolkit_text gives it */
    Receipt receipt;
} LockedToolkit;

typedef struct {
    int schema;
    VEC(LockedToolkit) toolkits;
} LockFile;

/* cuda.lock for cuda.json. */
const char *lock_file_beside(Arena *arena, const char *state_file);
/* A NULL text is an empty one. */
bool lock_file_parse(Arena *arena, const char *text, LockFile *lock, Error *err);
/* Without the toolkits that the state no longer has. */
const char *lock_file_text(Arena *arena, const LockFile *lock, const DeclaredState *state);

/* NULL when it is not pinned for that platform. */
const Receipt *lock_file_find(Arena *arena, const LockFile *lock, const WantedToolkit *wanted,
                              const char *platform);
/* It pins bytes and not places, so the addresses are left out. */
void lock_file_add(Arena *arena, LockFile *lock, const WantedToolkit *wanted, Receipt receipt);

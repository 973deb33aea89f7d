/* Locks between processes. The system holds them, so one that is killed leaves none behind. */
#pragma once

#include "base/error.h"

typedef enum { LOCK_SHARED, LOCK_EXCLUSIVE } LockKind;
typedef struct Lock Lock;

/* Creates the file at `path` if need be, but not its folder. NULL on failure, which is ERR_EXISTS when
 * another holds the lock. Children do not inherit it. */
Lock *lock_try(Arena *arena, const char *path, LockKind kind, Error *err);
/* An exclusive lock takes its file with it. Takes NULL. */
void lock_release(Lock *lock);

/* The same on every system: lock.c. Waits for as long as another holds the lock, and calls `on_wait`, if
 * given, once before it starts to. */
Lock *lock_take(Arena *arena, const char *path, LockKind kind, void (*on_wait)(void *data), void *data,
                Error *err);

/* Unpacks verified packages into one new folder. libarchive only reads: we create each file, and never over
 * another. Links are made last, so nothing is ever written through one. */
#pragma once

#include "change/toolkits/cache.h"

typedef struct {
    const char *place, *target; /* a hard link's target is a place too */
    bool hard;
} PendingLink;

/* A file that holds the folder in which conda built it. */
typedef struct {
    const char *place, *placeholder;
    bool binary;
} Relocation;

/* What is left to do once every package is unpacked. */
typedef struct {
    Arena *arena;
    VEC(PendingLink) links;
    VEC(Relocation) relocations;
} Unpacked;

/* Threads may unpack different packages into one folder at once. */
bool unpack(const char *archive, const Package *package, const char *folder, bool windows,
            const FetchWatcher *watcher, Unpacked *unpacked, Error *err);

/* Downloaded archives, kept by their SHA-256 in <cache>/archives-v1. */
#pragma once

#include "change/toolkits/transfer.h"

/* For lock_take, with an Installer as its data. */
void notice_lock_wait(void *installer);

/* Keeps `cache clean` away until it is released. NULL on failure. */
Lock *cache_open(const Installer *installer, Error *err);
/* How many of a package's bytes need no download: those in the cache, or all for one in a folder. */
uint64_t cache_held(Arena *arena, const char *cache, const Package *package);

/* The path of a file whose size and SHA-256 are the package's, or NULL. It downloads only what is missing,
 * and uses a package in a folder where it lies. Threads and processes may call it at once. */
const char *cache_fetch(Arena *arena, const Installer *installer, const Package *package,
                        const FetchWatcher *watcher, Error *err);
/* Whether the file at `path` is that package. */
bool cache_verify(Arena *arena, const char *path, const Package *package, Error *err);

/* Removes the archives and what killed installs left, after waiting for running ones. With `dry_run` it only
 * counts. */
bool cache_clean(const Installer *installer, bool dry_run, uint64_t *freed, Error *err);

/* Called on several threads at once, with the package's place in the list and its verified file. */
typedef bool (*PackageUse)(void *data, size_t index, const char *file, const FetchWatcher *watcher,
                           Error *err);

/* pipeline.c. Fetches packages on a few threads, and hands each to others as soon as it is verified. The
 * first failure stops the rest. The cache must be open. */
bool pipeline_run(const Installer *installer, PackageList packages, PackageUse use, void *data, Error *err);

/* Fetches packages on a few threads, and hands each to others as soon as it is verified. */
#pragma once

#include "change/toolkits/cache.h"

/* Called on several threads at once, with the package's place in the list and its verified file. */
typedef bool (*PackageUse)(void *data, size_t index, const char *file, const FetchWatcher *watcher,
                           Error *err);

/* The first failure stops the rest. The cache must be open. */
bool pipeline_run(const Installer *installer, const Catalogue *catalogue, PackageList packages,
                  PackageUse use, void *data, Error *err);

/* The bundle that is kept in cudaenv's home, and fetching a newer one. */
#pragma once

#include "change/toolkits/install.h"
#include "knowledge/bundle.h"

const char *store_file(Arena *arena, const Settings *settings);
/* Checks it afresh. It has no files when there is none, or when the built-in manifests are as new. While the
 * settings name no key, the one that was trusted when it was fetched still is. */
bool store_load(Arena *arena, const Settings *settings, Bundle *bundle, Error *err);

typedef struct {
    const char *source; /* an address or a file, or a folder of either kind */
    TextList keys;
    int other_serial; /* of what serves without a bundle in this home */
    bool dry_run;
} UpdateRequest;

typedef struct {
    int before, after; /* the serials in use */
} Updated;

/* Keeps the source's bundle if one of the keys signed it and it is newer. On failure all is as it was. */
bool store_update(const Installer *installer, const UpdateRequest *request, Updated *updated, Error *err);

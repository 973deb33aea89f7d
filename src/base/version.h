/* Dotted version numbers, parsed once. A zeroed Version is unknown. */
#pragma once

#include "base/arena.h"

enum { VERSION_MAX_PARTS = 5 };

typedef struct {
    int parts[VERSION_MAX_PARTS];
    int count;
    char text[56]; /* as written, since drivers keep leading zeros: 580.178.04 */
} Version;
typedef VEC(Version) VersionList;

/* Both ends are inclusive and compare by prefix: a max of 13 covers 13.4.0. An unknown end is no limit. */
typedef struct {
    Version min, max;
} VersionRange;

/* Unknown unless all of `text` is a version. Takes NULL. */
Version version_parse(const char *text);
Version version_make(int major, int minor);
/* The first `count` parts: 12.4 of 12.4.131. */
Version version_prefix(Version version, int count);
/* From CUDA's integer form: 12040 is 12.4. */
Version version_from_cuda_number(int number);

bool version_known(Version version);
/* Orders two versions; missing parts count as zero. */
int version_compare(Version a, Version b);
/* Both are known, and `a` is lower in the parts that both have: 550 is not before 550.54, nor after it. */
bool version_before(Version a, Version b);
/* Both are known and agree in the parts that both have. */
bool version_matches(Version a, Version b);
bool version_in_range(Version version, VersionRange range);

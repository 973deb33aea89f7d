/* The Requires-Dist lines of a Python package's metadata (PEP 508), as far as GPU packages use them. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name;     /* normalized */
    TextList extras;      /* of the package that is required */
    const char *versions; /* ">=9.8,<10", or "" for any */
    const char *extra;    /* of the requiring package, which alone has it; or NULL */
} PackageRequirement;
typedef VEC(PackageRequirement) PackageRequirements;

const char *package_name_normalized(Arena *arena, const char *name);
/* Those whose marker names only the other system are left out; the rest of a marker is not looked at. */
PackageRequirements requirements_in_metadata(Arena *arena, const char *metadata, bool windows);
/* Negative for a version that is too old, positive for one too new, and zero for one that meets it. */
int requirement_compare(Arena *arena, const PackageRequirement *requirement, const char *version);
/* As pip takes it. */
const char *requirement_text(Arena *arena, const PackageRequirement *requirement);

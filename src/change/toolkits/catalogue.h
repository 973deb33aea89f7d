/* What manifests/packages.json knows: platforms, and the components of each profile. Its schema describes
 * each field. */
#pragma once

#include "facts/home/installed.h"
#include "model/snapshot.h"

/* What --with calls the static libraries of all the other components. */
#define WITH_STATIC "static"

typedef struct {
    const char *name;
    Os os;
    const char *arch;
    bool jetson;
    Version jetson_from;
    const char *subdir, *arm_variant, *gcc;
} Platform;

typedef struct {
    Version from;
    VersionRange releases;
    Os os;
    int min_sm;
    Version driver;
} Demand;

typedef struct {
    const char *name;
    Profile profile;
    bool required;
    VersionRange releases;
    TextList nvidia, conda, conda_follows;
    const char *product, *folder;
    const char *tool_libraries; /* a pattern for those of a compiler that are not for its programs */
    TextList needs, loads;
    Os os;
    TextList conda_runtime;
    const char *static_of, *library, *elsewhere;
    VEC(Demand) demands;
} Component;

typedef struct {
    const char *from, *to;
} Replacement;

typedef struct {
    const char *nvidia_address, *licence_address;
    Version nvidia_first_release;
    VEC(Platform) platforms;
    VEC(Component) components;
    TextList driver_parts;
    Component gcc;
    VEC(Replacement) profile_edits;
    TextList ca_bundles;
} Catalogue;

/* A component that an install is to have. */
typedef struct {
    const Component *component;
    bool by_name;    /* --with asked for it */
    Version version; /* from NAME=VERSION */
} Wanted;
typedef VEC(Wanted) WantedList;

bool catalogue_load(Arena *arena, Catalogue *catalogue, Error *err);

/* By name or, when that is NULL, the one for `host`. NULL when there is none. */
const Platform *catalogue_platform(Arena *arena, const Catalogue *catalogue, const char *name,
                                   const Host *host, Error *err);
/* The rows of a profile, then those that `with` names and that they need. A name that the catalogue lacks is
 * taken to be the source's own. It refuses parts of the driver. */
bool catalogue_select(Arena *arena, const Catalogue *catalogue, Profile profile, TextList with,
                      WantedList *wanted, Error *err);
/* Whether the choice of any of these components depends on the GPUs or the driver. */
bool components_have_demands(Arena *arena, const Catalogue *catalogue, TextList with);
/* The error for a component that was asked for by name, and that the source does not have. */
bool catalogue_not_offered(Arena *arena, const Catalogue *catalogue, const Wanted *wanted, Version release,
                           const Platform *platform, Error *err);

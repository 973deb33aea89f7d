/* One source with all that it includes, as one run of the compiler sees it. */
#pragma once

#include "facts/project/source.h"

/* Every source that has been scanned. */
typedef struct {
    Project *project;
    const CodeKnowledge *knowledge;
    Map sources;
    Map device_definitions; /* the event for each device function or variable that other files can use */
    Map plain_headers;      /* whether each name that was not found is the system's */
} Sources;

typedef struct {
    const Event *event;
    bool certain;
    const Event *include; /* the line of the source itself that leads here; NULL for its own events */
    bool nested;          /* inside the includer's braces, or renamed by a macro */
} Sighting;
typedef VEC(Sighting) SightingList;

typedef struct {
    Arena *arena;
    const Unit *unit;
    SightingList definitions, declarations, launches, uses;
    SightingList missing_headers; /* includes that were not found */
    TextList libraries;
    Map macros, types, defined;
    Map entered;
    bool incomplete; /* a header that may define anything was not found */
} Translation;

/* What the compiler defines. */
typedef struct {
    Version cuda;
    int sm; /* 0 when unknown */
    Os os;
} Pass;

/* NULL for a file that cannot be read. */
const Source *sources_get(Sources *sources, const char *path);
void sources_free(Sources *sources);

Translation translate(Arena *arena, Sources *sources, const Unit *unit, Pass pass);
void translation_free(Translation *translation);
/* The row of the manifest that a use falls under, or NULL. */
const Api *translation_api(const Translation *translation, const Event *use);

/* preprocessor.c. A macro's value is NOT_DEFINED when it surely is not, and has a mark when in doubt. */
extern const char NOT_DEFINED[];
Truth condition_holds(const Map *macros, TokenList condition);

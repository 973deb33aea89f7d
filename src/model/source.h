/* The few things in a project's sources that bear on its build. */
#pragma once

#include "base/map.h"
#include "model/project.h"
#include "model/snapshot.h"

/* A row of manifests/code.json. */
typedef struct {
    TextList names, types;
    const char *form, *title, *library, *advice, *unless_macro;
    bool in_kernel;
    int min_sm, max_sm;
    Version until, removed;
} Api;
typedef VEC(const Api *) ApiList;

typedef struct {
    const char *text; /* a directive is one token: "#", then its whole line */
    int line;
} Token;
typedef VEC(Token) TokenList;

typedef enum {
    EVENT_IF, /* these two have a `condition`; #else is an #elif without one */
    EVENT_ELIF,
    EVENT_ENDIF,
    EVENT_DEFINE, /* `detail` is the value, or NULL for #undef */
    EVENT_INCLUDE,
    EVENT_LIBRARY,     /* #pragma comment(lib, ...) */
    EVENT_TYPEDEF,     /* `detail` is the type */
    EVENT_DEFINITION,  /* of a function, a class or a device variable; `detail` has the words of its head */
    EVENT_DECLARATION, /* of a function or a device variable */
    EVENT_LAUNCH,
    EVENT_USE, /* of one of the manifest's names; `detail` is the type that it is used on, or NULL */
} EventKind;

/* Of a function, and of the events inside it. */
enum {
    IS_DEVICE = 1,
    IS_KERNEL = 2,
    IS_TEMPLATE = 4,
    IS_PRIVATE = 8, /* inline, static or the like, or it may be: several files can each have it */
    IS_VARIABLE = 16,
    IS_QUOTED = 32,    /* of an include */
    IS_NESTED = 64,    /* of an include: it stands inside braces */
    IS_INDEXED = 128,  /* of a kernel: it reads threadIdx or blockIdx */
    IS_IN_MACRO = 256, /* of a use, which counts only where the macro is used */
};

typedef struct {
    EventKind kind;
    unsigned traits;
    Place place;
    const char *name, *detail;
    TokenList condition;
    TextList calls;      /* that a device function makes whatever the preprocessor says */
    const ApiList *rows; /* of a use */
} Event;

typedef struct {
    const char *path, *folder;
    VEC(Event) events;
    bool guarded; /* its first #if is an include guard */
} Source;

typedef struct {
    const Event *event;
    bool certain;
    const Event *include; /* the line of the source itself that leads here; NULL for its own events */
    bool nested;          /* inside the includer's braces, or renamed by a macro */
} Occurrence;
typedef VEC(Occurrence) OccurrenceList;

/* One source with all that it includes, as one run of the compiler sees it. */
typedef struct {
    Arena *arena;
    const Unit *unit;
    OccurrenceList definitions, declarations, launches, uses;
    OccurrenceList missing_headers; /* includes that were not found */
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

void translation_free(Translation *translation);
/* The row of the manifest that a use falls under, or NULL. */
const Api *translation_api(const Translation *translation, const Event *use);

/* A project's sources, read as the rules ask for them: all translations at once would not fit in memory. */
typedef struct Sources Sources;
struct Sources {
    const Project *project;
    const struct CodeKnowledge *knowledge;
    const Source *(*get)(Sources *sources, const char *path); /* NULL for a file that cannot be read */
    Translation (*translate)(Arena *arena, Sources *sources, const Unit *unit, Pass pass);
    const char *(*resolve)(const Sources *sources, const char *path); /* NULL when nothing is there */
    Map device_definitions; /* the event for each device function or variable that other files can use */
};

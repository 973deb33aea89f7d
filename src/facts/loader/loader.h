/* What the system's loader would load, worked out from files as ld.so(8) and Microsoft's "Dynamic-link
 * library search order" describe. Nothing is run. */
#pragma once

#include "facts/machine/machine.h"
#include "formats/binary/binary.h"

/* One import, and the file that answers it. */
typedef struct Loaded Loaded;
typedef VEC(Loaded *) LoadedList;
struct Loaded {
    const char *name;       /* as it was first asked for */
    const Loaded *importer; /* the first that asked; NULL for the program and what is preloaded */
    SharedLibrary library;  /* absent when it is not found, and broken when the loader stops at it */
    const char *origin;     /* $ORIGIN */
    Binary binary;
    LoadedList imports;
};

/* One process. Start it as `{machine, host}`. */
typedef struct {
    const Machine *machine;
    const Host *host;
    LoadedList all; /* in the order of loading; the first is the program */
    Slice cache;    /* /etc/ld.so.cache, once it has been read */
} Loader;

/* Starts the program at `path`, with what is preloaded and every import, breadth first. A library may stand
 * for the program. */
const Loaded *loader_start(Loader *loader, const char *path);
/* As dlopen or LoadLibrary from `caller`, which may be NULL. What is loaded already is not looked for again.
 */
const Loaded *loader_open(Loader *loader, const char *name, const Loaded *caller);

/* Every copy that a program with no run path could get, the one that it gets first. */
typedef VEC(SharedLibrary) LibraryList;
LibraryList loader_copies(const Machine *machine, const Host *host, const char *name);
SharedLibrary loader_find(const Machine *machine, const Host *host, const char *name);
/* What the file at `path` is, going by its name and its headers. */
SharedLibrary loader_describe(const Machine *machine, const Host *host, const char *path, const char *via);

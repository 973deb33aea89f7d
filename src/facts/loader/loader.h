/* What the system's loader would load, worked out from files as ld.so(8) and Microsoft's "Dynamic-link
 * library search order" describe. Nothing is run. */
#pragma once

#include "facts/machine/machine.h"
#include "formats/binary/binary.h"
#include "formats/binary/symbols.h"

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
    Slice mapped;           /* its bytes, once its symbols have been asked for */
    const Symbols *symbols; /* NULL when they are not known */
};

typedef struct {
    const Loaded *caller; /* whose run path is searched, or NULL */
    TextList folders;     /* to take libraries from first; on Windows, as by AddDllDirectory */
    bool global;          /* its symbols serve all that is opened later */
    bool skips_path;      /* on Windows: not PATH or the working folder, but the DLL's own folder */
} OpenOptions;

/* One process. Start it as `{machine, host}`. */
typedef struct {
    const Machine *machine;
    const Host *host;
    LoadedList all; /* in the order of loading; the first is the program */
    OpenOptions opening;
    const Loaded *opened; /* by the loader_open in hand */
    Slice cache;          /* /etc/ld.so.cache, once it has been read */
} Loader;

/* Starts the program at `path`, with what is preloaded and every import, breadth first. A library may stand
 * for the program. */
const Loaded *loader_start(Loader *loader, const char *path);
/* Finds the files that dlopen or LoadLibrary would, and binds nothing. What is loaded already is not looked
 * for again. */
Loaded *loader_open(Loader *loader, const char *name, OpenOptions options);

/* Every copy that a program with no run path could get, the one that it gets first. */
typedef VEC(SharedLibrary) LibraryList;
LibraryList loader_copies(const Machine *machine, const Host *host, const char *name);
SharedLibrary loader_find(const Machine *machine, const Host *host, const char *name);
/* What the file at `path` is, going by its name and its headers. */
SharedLibrary loader_describe(const Machine *machine, const Host *host, const char *path, const char *via);

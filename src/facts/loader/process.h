/* A process that opens libraries with immediate binding, as Python does: whether every file is found, and
 * every symbol in them. Nothing is run. */
#pragma once

#include "facts/loader/loader.h"

typedef struct {
    Loader loader;
    LoadedList global; /* whose symbols serve every library */
    /* Patterns for what is taken to be there when it is not found, or NULL. So are the C symbols of a file
     * that imports such a library. */
    const char *assumed_libraries, *assumed_symbols;
    const char *assumed; /* the latest such library */
    bool never_fails;    /* to see what else would fail, once that is repaired */
} Process;

/* Why an open fails. */
typedef struct {
    const Loaded *importer; /* NULL when it is the very file that was asked for */
    const Loaded *library;  /* absent, broken or without the symbol; NULL when a symbol's is not known */
    Symbol symbol;          /* zero unless it is a symbol or a version that is missing */
} OpenFailure;

/* A state to come back to. */
typedef struct {
    size_t loaded, global;
} ProcessMark;

void process_start(Process *process, const Machine *machine, const Host *host, const char *program);
/* NULL on failure, which leaves the process as it was. */
const Loaded *process_open(Process *process, const char *name, OpenOptions options, OpenFailure *failure);
ProcessMark process_mark(const Process *process);
/* To a zeroed mark, this ends the process. */
void process_rewind(Process *process, ProcessMark mark);

/* The file and all that it imports, however indirectly. */
LoadedList loaded_with_imports(Arena *arena, const Loaded *file);
bool file_defines(const Machine *machine, const char *path, Symbol symbol);

/* One source with all that it includes, as one run of the compiler sees it. */
#pragma once

#include "facts/project/project.h"
#include "facts/project/source.h"

typedef struct {
    Sources sources;
    const ProjectReader *project;
    Map scanned;
    Map plain_headers; /* whether each name that was not found is the system's */
} SourceReader;

SourceReader source_reader_new(const ProjectReader *project, const CodeKnowledge *knowledge);
void source_reader_free(SourceReader *reader);

/* preprocessor.c. A macro's value is NOT_DEFINED when it surely is not, and has a mark when uncertain. */
extern const char NOT_DEFINED[];
Truth condition_holds(const Map *macros, TokenList condition);

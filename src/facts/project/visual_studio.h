/* What Visual Studio's two kinds of project share. */
#pragma once

#include "facts/project/project.h"
#include "formats/xml.h"

/* One configuration of a project. */
typedef struct {
    ProjectReader *project;
    Arena *arena;
    const char *folder;
    Map properties; /* by their names in lower case */
    Product product;
} Studio;

/* `configuration` is "Debug|x64", and stands at `place`. */
Studio studio_begin(ProjectReader *project, BuildSystem system, const char *configuration, Place place);
void studio_end(Studio *studio);
void studio_set(Studio *studio, const char *name, const char *value);
/* Replaces each $(Name). Takes NULL. */
const char *studio_expand(Studio *studio, const char *text);

/* Each takes expanded text. */
void studio_add_includes(Studio *studio, CompilerOptions *options, const char *list);
void studio_add_defines(Studio *studio, CompilerOptions *options, const char *list);
void studio_add_flags(Studio *studio, CompilerOptions *options, const char *flags, Place place);
void studio_add_libraries(Studio *studio, const char *list);
void studio_note_library_folders(Studio *studio, const char *list, Place place);
/* Notes a setting that asks for this many bits, should the platform have the other number. */
void studio_note_bits(Studio *studio, int bits, const char *words, Place place);

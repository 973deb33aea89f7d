/* Reads the lines of shell profiles that set CUDA's variables, and follows the files that they source. It
 * runs nothing and knows no conditions, so a line that it gives may never be reached. */
#pragma once

#include "change/plan.h"

typedef struct {
    const char *file;
    size_t number;
    const char *variable;
    const char *text; /* what follows the name, with the variables that are known filled in */
} StartupLine;
typedef VEC(StartupLine) StartupLines;

/* Each file counts once. */
StartupLines startup_lines_in(Arena *arena, const ShellSetup *shells, TextList files);
/* For a part of a profile. */
StartupLines startup_lines_of(Arena *arena, const ShellSetup *shells, const char *text);

/* `suspect` is NAME=text, as in a Finding. */
bool startup_line_fits(Arena *arena, const StartupLine *line, const char *suspect);
/* Whether it activates a conda environment or loads a module. */
bool startup_line_activates(const StartupLine *line);
/* Whether it could undo what `cudaenv env` does. */
bool startup_line_disturbs(Arena *arena, const ShellSetup *shells, const StartupLine *line);

/* What building the probes takes on Windows: MSVC's environment, and paths that nvcc can spell. */
#pragma once

#include "facts/probe/build.h"

/* Folders in which to build when TEMP will not do, best first. Any user may write there. */
TextList windows_spare_temp_folders(const Machine *machine);
/* The path itself when it is plain ASCII, and otherwise its 8.3 form, where it has one. */
const char *windows_plain_path(Arena *arena, const char *path);
/* Sets the build's environment and first arguments, or its `unready`. */
void windows_prepare_build(ProbeBuild *build);

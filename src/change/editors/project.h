/* The projects of `cudaenv new` keep this machine's paths apart from their build files, in cudaenv.cmake,
 * cudaenv.mk or cudaenv.props, so that they can be shared and can change toolkit. */
#pragma once

#include "change/editors/workspace.h"

/* Sets `kinds`, and the value "name", from the build files that include one of those. */
void project_recognise(Workspace *space);
/* Writes them, for the `kinds`. */
void plan_machine_files(Workspace *space);
/* Says so when a CMake build folder was configured with other compilers. */
void project_note_stale_build(Workspace *space);

/* Whether a Visual Studio that is compatible with the toolkit can take its build customisations straight from
 * it. */
bool project_can_use_msbuild(const Workspace *space);
/* The values that choose that Visual Studio and its toolset, for CMake and for MSBuild. */
void project_set_studio_values(Workspace *space);

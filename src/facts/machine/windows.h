/* Detection on Windows, where the registry and Visual Studio take the place of sysfs and GCC. */
#pragma once

#include "facts/machine/machine.h"

/* Steps of detect.c. The first creates `snapshot->windows`. */
void detect_windows_host(const Machine *machine, Snapshot *snapshot);
/* Visual Studio, its compilers, and the one to build with. It needs the active toolkit's parts. */
void detect_windows_compilers(const Machine *machine, Snapshot *snapshot);

/* Gives the whole environment of a new terminal. */
Environment windows_read_saved_variables(const Machine *machine, WindowsFacts *facts);
/* The Windows SDKs too. */
void windows_find_visual_studios(const Machine *machine, WindowsFacts *facts);

/* SystemRoot, and two more of the system's folders. */
const char *windows_folder(const Machine *machine);
const char *windows_program_files_x86(const Machine *machine);
const char *windows_program_data(const Machine *machine);

/* NVIDIA's number from Windows': 32.0.15.6094 is 560.94. */
Version windows_driver_number(Arena *arena, const char *windows_version);
/* The oldest CUDA that a toolset's yvals_core.h lets through; unknown when it has no such check. */
Version windows_stl_floor(Arena *arena, const char *header);
/* Gives `env` the variables that the toolset's vcvarsall.bat sets. */
ProcResult msvc_enter(const Machine *machine, const Msvc *msvc, Environment *env);

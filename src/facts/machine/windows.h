/* Detection on Windows, where the registry and Visual Studio take the place of sysfs and GCC. */
#pragma once

#include "facts/machine/machine.h"

/* Steps of detect.c. The first creates `snapshot->windows`. */
void detect_windows_host(const Machine *machine, Snapshot *snapshot);
void detect_windows_gpus(const Machine *machine, Snapshot *snapshot);
/* Visual Studio, its compilers, and the one to build with. It needs the active toolkit's parts. */
void detect_windows_compilers(const Machine *machine, Snapshot *snapshot);
/* The driver's files, and the active toolkit's DLLs and build customisations. */
void detect_windows_libraries(const Machine *machine, Snapshot *snapshot, Driver *driver);
/* The version of the driver that Windows has given to a GPU, for when NVML does not say. */
Version windows_installed_driver(const Snapshot *snapshot);

/* Gives the whole environment of a new terminal. */
Environment windows_read_saved_variables(const Machine *machine, WindowsFacts *facts);
void windows_find_visual_studios(const Machine *machine, WindowsFacts *facts);
void windows_find_sdks(const Machine *machine, WindowsFacts *facts);

/* Windows' halves of detect/toolkit.h. */
TextList windows_default_places(const Machine *machine);
TextList windows_other_places(const Machine *machine);
const char *windows_toolkit_origin(const Machine *machine, const char *root);
bool windows_runtime_in(const Machine *machine, const char *folder, Runtime *runtime);
/* Fills in `lib`, or adds to `missing`. `folders` are those that the user's flags name. */
void windows_inspect_runtime(const Machine *machine, const Host *host, Toolkit *toolkit, TextList folders);

const char *windows_program_files(const Machine *machine);
const char *windows_program_files_x86(const Machine *machine);
const char *windows_program_data(const Machine *machine);

/* NVIDIA's number from Windows': 32.0.15.6094 is 560.94. */
Version windows_driver_number(Arena *arena, const char *windows_version);
/* The oldest CUDA that a toolset's yvals_core.h lets through; unknown when it has no such check. */
Version windows_stl_floor(Arena *arena, const char *header);

/* Whether programs built with it here are for arm64. A toolkit may hold the libraries of x64 too. */
bool windows_builds_arm64(const Machine *machine, const Host *host, const Toolkit *toolkit);

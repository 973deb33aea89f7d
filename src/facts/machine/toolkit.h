/* Recognising one toolkit from its files, and where to look for them. */
#pragma once

#include "facts/machine/machine.h"

/* What stands before the version in the banners of nvcc and ptxas, and in their files. */
#define TOOL_BANNER "compilation tools, release "

/* The toolkit behind an nvcc, which may be a link or a wrapper script. Nothing is run. */
Toolkit toolkit_of_nvcc(const Machine *machine, const Host *host, const char *nvcc);
/* Its version without running it. This may read all of nvcc. */
Version toolkit_recorded_version(const Machine *machine, const Toolkit *toolkit);
/* The nvcc of the toolkit in `folder`, or NULL. */
const char *toolkit_nvcc_in(const Machine *machine, const char *folder);
/* As fs_unsafe_for_root, over what a build runs, loads or compiles in. */
const char *toolkit_unsafe_for_root(const Machine *machine, const Toolkit *toolkit);
/* True when `folder` holds CUDA's runtime library. */
bool runtime_in(const Machine *machine, const Host *host, const char *folder, Runtime *runtime);

/* The release of the headers in that folder. */
Version toolkit_header_version(const Machine *machine, const char *include);
/* For Windows: its runtime library, or NULL; and whether programs built with it here are for arm64, since a
 * toolkit may hold the libraries of x64 too. */
const char *toolkit_cudart_dll(const Machine *machine, const char *root);
bool toolkit_builds_arm64(const Machine *machine, const Host *host, const Toolkit *toolkit);
/* The words of the two variables that add to every nvcc command. */
TextList nvcc_user_flags(const Machine *machine);
/* Where nvcc looks for the programs that it starts. `toolkit` may be NULL. */
TextList nvcc_search_path(const Machine *machine, const Toolkit *toolkit);

Version toolkit_banner_version(Arena *arena, const char *output);
/* Such as "targets/x86_64-linux", or "" when the toolkit has no such folder. */
const char *toolkit_target_folder(const Machine *machine, const Host *host, const char *root);

/* The platform's default places, best first, and every other folder in which a toolkit may be. */
TextList toolkit_default_places(const Machine *machine);
TextList toolkit_other_places(const Machine *machine);

/* host_config.c. Which host compilers the #error guards of a toolkit's host_config.h accept. No limits when
 * the header has no guard for this kind, as when a user has commented it out. */
VersionRange host_config_range(Arena *arena, const char *header, CompilerKind kind);

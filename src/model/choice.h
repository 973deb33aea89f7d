/* A toolkit to build with, and all that its environment needs. */
#pragma once

#include "base/record.h"

/* Names a toolkit that was asked for by name, which a pin or the default must then not replace. */
#define HELD_VARIABLE "CUDAENV_HELD"
/* Fits LOADEDMODULES when a module brings a toolkit. A library's "fftw/3-cuda" comes with one too. */
#define CUDA_MODULE_PATTERN "(?i)cuda(?!env)|nvhpc"
/* The folder that integration/linker/real-ld gives programs as their run path. */
#define RUN_PATH_VARIABLE "CUDAENV_RUN_PATH"
/* When it is 1, the toolkit's libraries go on LD_LIBRARY_PATH too. */
#define LIBRARY_PATH_VARIABLE "CUDAENV_LIBRARY_PATH"

typedef struct {
    const char *path;
    Version name;               /* as people call it: 12.4.1, or 12.4 */
    Version nvcc;               /* 12.4.131 */
    const char *home;           /* for CUDA_HOME: `path`, unless a distribution has spread it over /usr */
    TextList program_folders;   /* for PATH, in order */
    const char *library_folder; /* of its shared libraries; NULL when the loader knows it, and on Windows */
    const char *compiler;       /* to name to nvcc and CMake; NULL when nvcc's own pick stands */
    const char *caution;        /* why a build may fail all the same, or NULL */
    /* These two are not remembered. */
    const char *linker_folder; /* for COMPILER_PATH, or NULL */
    bool on_library_path;      /* the user wants `library_folder` on LD_LIBRARY_PATH */
} Choice;

extern const RecordType choice_type;

/* Whether this nvcc reads NVCC_CCBIN, and whether NVCC_PREPEND_FLAGS can carry this compiler's path. */
bool nvcc_reads_ccbin_variable(Version nvcc);
bool nvcc_flags_can_name(Version nvcc, const char *compiler);

/* What a person types to apply `cudaenv env`. `shell` is a program's name or path, or NULL. */
const char *env_command_for(const char *shell, bool windows);

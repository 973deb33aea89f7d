/* Looks up a preset in CMakePresets.json and CMakeUserPresets.json. */
#pragma once

#include "base/environment.h"
#include "base/record.h"

enum { PRESETS_MAX_INHERITANCE = 16, PRESETS_MAX_MACROS = 16 };

/* Each is NULL when the preset does not say, or uses a macro that only CMake can expand. */
typedef struct {
    const char *build_folder; /* absolute, or from the source folder */
    const char *nvcc;         /* its CMAKE_CUDA_COMPILER */
} CmakePreset;

/* `documents` is an array of those files and of all that they include. `section` is "configurePresets", or
 * "buildPresets" or "workflowPresets" for the configure preset that such a one uses. */
CmakePreset cmake_preset_find(Arena *arena, const json_t *documents, const char *section, const char *name,
                              const char *source_folder, const Environment *env);

/* Loads shared libraries by the system's own search. Only helper processes do this: see driver/helper.h. */
#pragma once

#include "base/error.h"

typedef struct Library Library;
typedef void (*LibraryFunction)(void);

/* What the driver's two libraries are called on this system. */
extern const char CUDA_LIBRARY_NAME[], NVML_LIBRARY_NAME[];

/* Stays loaded. On failure the cause is the loader's message, and the kind ERR_NOT_FOUND only when there
 * is no such library at all. */
Library *library_open(const char *name, Error *err);
/* NULL when the library has no such function. */
LibraryFunction library_function(Library *library, const char *name);
/* The file that was loaded, or NULL. */
const char *library_path(Arena *arena, Library *library);

/* The manifests and probes that the build compiles into the program. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; /* its path in the source tree, such as "probes/histogram.cu" */
    Slice contents;   /* followed by a NUL */
} EmbeddedFile;

/* Ended by a row whose name is NULL. */
extern const EmbeddedFile embedded_files[];

/* The data is NULL for a name that was not embedded. */
Slice embedded_file(const char *name);
/* Those that start so. */
TextList embedded_names(Arena *arena, const char *prefix);

/* Lets newer manifests stand in for the embedded ones. So that a command which reads none pays nothing,
 * `provide` is called once, when the first is asked for. It gives a table like embedded_files, or NULL. Ask
 * before starting threads. */
void embedded_replace_manifests(const EmbeddedFile *(*provide)(void *data), void *data);
/* As it was built in, whatever stands in for it. */
Slice embedded_original(const char *name);

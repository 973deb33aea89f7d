/* The things that an action changes, read and written as plain bytes. */
#pragma once

#include "base/error.h"
#include "model/action.h"

enum { TARGET_MAX_BYTES = 64 << 20 };

typedef struct {
    ActionKind kind;
    const char *name, *key; /* an action's target and key; for packages, the interpreter and the tool */
} ActionTarget;

typedef struct {
    bool exists;
    Slice bytes; /* a file's, a value's text, a toolkit's receipt, or the state of packages */
    ValueType type;
    int mode; /* permission bits for a file that has to be made anew; 0 for the usual ones */
} Content;

bool target_read(Arena *arena, ActionTarget target, Content *content, Error *err);
/* Whole or not at all. Not for a toolkit or packages. */
bool target_write(Arena *arena, ActionTarget target, const Content *content, Error *err);
bool content_equals(const Content *a, const Content *b);
/* Removes the temporary file that a write leaves beside its target when it is killed. */
void target_sweep(Arena *arena, ActionTarget target);

/* The outermost folder that a file at `path` would need made, or NULL. */
const char *first_missing_folder(Arena *arena, const char *path);
/* Removes the folders around `path` while they are empty, up to and including `outermost`, which may be NULL.
 */
void remove_made_folders(Arena *arena, const char *path, const char *outermost);

/* Switches an environment to a toolkit. A variable in it records what was done, so that the next switch takes
 * exactly that back and leaves the user's own settings as they are. */
#pragma once

#include "base/environment.h"
#include "model/choice.h"

#define STATE_VARIABLE "CUDAENV_STATE"

typedef enum { EDIT_SET, EDIT_PREPEND_FOLDER, EDIT_PREPEND_WORD } EditKind;

typedef struct {
    EditKind kind;
    const char *name, *value;
} VariableEdit;
typedef VEC(VariableEdit) VariableEdits;

/* A NULL value unsets it. */
typedef struct {
    const char *name, *value;
} Assignment;
typedef VEC(Assignment) Assignments;

enum {
    SWITCH_HOLD = 1,         /* mark the toolkit as asked for by name */
    SWITCH_NO_COMPILER = 2,  /* name no host compiler */
    SWITCH_NO_UNSETTING = 4, /* prefer variables that do no harm when they can only be emptied later */
};

/* What `base` needs for this toolkit. Fails for a folder that no search path can hold. */
bool switch_edits(Arena *arena, const Choice *choice, const Environment *base, unsigned flags,
                  VariableEdits *edits, Error *err);
/* `base` with those edits and their record. It must hold no earlier switch. */
bool switch_enter(Arena *arena, const Choice *choice, const Environment *base, unsigned flags,
                  Environment *entered, Error *err);
/* `env` without its last switch. A variable that the user has set since keeps that value. */
Environment switch_leave(Arena *arena, const Environment *env);
/* The toolkit that `env` was switched to, while its folders are still on the search paths, and none is
 * on LD_LIBRARY_PATH unasked; else NULL. */
const char *switch_current(Arena *arena, const Environment *env);

/* What turns one environment into the other. */
Assignments environment_difference(Arena *arena, const Environment *from, const Environment *to);

/* undo: takes back the last change, or lists those that can be. */
#pragma once

#include "change/journal/undo.h"
#include "workflows/install.h"

typedef struct {
    const Entry *entry; /* the one that was tried; NULL when there is none */
    Plan plan;
    bool has_earlier;     /* after a failure: the next undo goes on to an earlier change */
    bool was_interrupted; /* the last change was, and has now been rolled back */
} UndoResult;

/* `sources` are for a toolkit that comes back. */
bool undo_last(const Context *context, const InstallOptions *sources, UndoResult *result, Error *err);
/* Newest first. */
bool list_changes(const Context *context, EntryList *entries, Error *err);

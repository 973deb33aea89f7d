/* The named values that a rule gives to the catalogue's words. */
#pragma once

#include "model/snapshot.h"

/* One member beside the name is set. A NULL, zero, false or empty one is unknown. Nothing is copied. */
typedef struct {
    const char *name;
    const char *text; /* quoted where it stands in a command */
    const char *code; /* written for the user's shell already */
    int number;
    bool flag;
    Version version;
    TextList list;
    struct {
        const RecordType *type;
        const void *data;
    } record; /* its fields are NAME.field, as in its JSON */
} Value;
typedef VEC(Value) ValueList;

/* The last with this name, with a number, flag or version as its `text`. A name with dots is a field of one
 * of the records, or else of the snapshot. */
Value value_named(Arena *arena, ValueList values, const Snapshot *machine, const char *name);

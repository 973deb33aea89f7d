/* Reads and writes structs as JSON from one table of their fields.
 * A missing or null field reads as the zeroed value, which means unknown; fields we do not know are ignored.
 */
#pragma once

#include "base/error.h"
#include "base/truth.h"
#include "base/version.h"

#include <jansson.h>

/* For numbers whose zero is a real value. */
typedef struct {
    bool known;
    int value;
} MaybeInt;

MaybeInt known_int(int value);
bool maybe_int_is(MaybeInt number, int value);

typedef enum {
    FIELD_TEXT,      /* const char *, NULL when unknown */
    FIELD_VERSION,   /* Version */
    FIELD_INT,       /* int, 0 when unknown */
    FIELD_MAYBE_INT, /* MaybeInt */
    FIELD_BYTES,     /* uint64_t, 0 when unknown; written as a string of digits, as NVIDIA does */
    FIELD_BOOL,      /* bool */
    FIELD_TRUTH,     /* Truth */
    FIELD_ENUM,      /* an enum, written by name; a name we do not know reads as 0 */
    FIELD_TEXTS,     /* TextList */
    FIELD_INTS,      /* IntList */
    FIELD_MAP,       /* TextList of NAME=value, written as an object */
    FIELD_RECORD,    /* a struct in place */
    FIELD_POINTER,   /* a pointer to a struct, or NULL */
    FIELD_RECORDS,   /* a VEC of structs */
} FieldKind;

typedef struct RecordType RecordType;

typedef struct {
    const char *name;
    FieldKind kind;
    size_t offset;
    const RecordType *type;   /* for the last three kinds */
    const char *const *names; /* for FIELD_ENUM, ended by NULL; "" is written as null */
    bool required;
} Field;

struct RecordType {
    size_t size;
    const Field *fields;
    size_t field_count;
};

/* Rows of a field table: `{FIELD(Gpu, name, FIELD_TEXT), .required = true}`. */
#define FIELD_AS(key, Type, member, field_kind)                                                              \
    .name = (key), .kind = (field_kind), .offset = offsetof(Type, member)
#define FIELD(Type, member, field_kind) FIELD_AS(#member, Type, member, field_kind)
#define RECORD_TYPE(Type, table)                                                                             \
    { sizeof(Type), (table), COUNT_OF(table) }

extern const RecordType version_range_type;

/* Fills a zeroed `record`, copying into `arena`. The error names the field, as in `gpus[0].sm`. */
bool record_read(Arena *arena, const RecordType *type, const json_t *object, void *record, Error *err);
/* The same from JSON text. */
bool record_parse(Arena *arena, const RecordType *type, Slice json, void *record, Error *err);
/* A new reference. */
json_t *record_write(Arena *arena, const RecordType *type, const void *record);

/* Parses UTF-8 JSON and refuses repeated keys. A new reference, or NULL. */
json_t *json_parse(Slice text, Error *err);
/* A copy of the string under `key`, or NULL. */
const char *json_text_at(Arena *arena, const json_t *object, const char *key);
/* A size that is written as a number or as a string of digits; 0 for anything else. */
uint64_t json_bytes(const json_t *value);
/* A new string (repaired when not UTF-8), or null for NULL. */
json_t *json_from_text(Arena *arena, const char *text);
/* A new array of those. */
json_t *json_from_texts(Arena *arena, TextList texts);

typedef struct {
    /* Gives `text` itself to leave it. `key` is that of the nearest field around it. */
    const char *(*apply)(Arena *arena, void *data, const char *key, const char *text);
    void *data;
} TextEdit;
/* Rewrites every string, and says whether any changed. */
bool json_edit(Arena *arena, TextEdit edit, json_t *document);

/* Indented and ending in a newline. It is pure ASCII, which no shell's redirection can garble. Addresses lose
 * their credentials. Takes over the reference. */
const char *json_render(Arena *arena, json_t *value);
/* With the credentials: only for a document that must stay as its owner wrote it. */
const char *json_render_exact(Arena *arena, json_t *value);
/* The same on one line, with no line end. */
const char *json_render_line(Arena *arena, json_t *value);

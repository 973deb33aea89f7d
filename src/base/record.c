#include "base/record.h"

#include "base/secrets.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The layout of every VEC, copied in and out so that no pointer is aliased. */
typedef VEC(char) AnyVec;

static const Field RANGE_FIELDS[] = {
    {FIELD(VersionRange, min, FIELD_VERSION)},
    {FIELD(VersionRange, max, FIELD_VERSION)},
};
const RecordType version_range_type = RECORD_TYPE(VersionRange, RANGE_FIELDS);

MaybeInt known_int(int value) {
    return (MaybeInt){true, value};
}

bool maybe_int_is(MaybeInt number, int value) {
    return number.known && number.value == value;
}

/* While reading fails, `err->context` gathers the path to the field, from the inside out. */
static bool expected(Error *err, const char *what) {
    return error_set(err, ERR_INPUT, "should be %s", what);
}

static bool failed_in(Arena *arena, Error *err, const char *step) {
    const char *inner = text_copy(arena, err->context);
    return error_context(err, "%s%s%s", step, *inner && *inner != '[' ? "." : "", inner);
}

static bool read_int(const json_t *value, int *number, Error *err) {
    json_int_t wide = json_integer_value(value);
    if (!json_is_integer(value) || wide < INT_MIN || wide > INT_MAX) return expected(err, "a whole number");
    *number = (int)wide;
    return true;
}

static bool read_text(Arena *arena, const json_t *value, Text *text, Error *err) {
    if (!json_is_string(value)) return expected(err, "a string");
    *text = text_copy(arena, json_string_value(value));
    return true;
}

static bool read_fields(Arena *arena, const RecordType *type, const json_t *object, char *record, Error *err);

static bool read_list(Arena *arena, const Field *field, const json_t *array, void *slot, Error *err) {
    if (!json_is_array(array)) return expected(err, "a list");
    size_t size = field->kind == FIELD_TEXTS  ? sizeof(Text)
                  : field->kind == FIELD_INTS ? sizeof(int)
                                              : field->type->size;
    size_t len = json_array_size(array);
    AnyVec list = {arena_alloc(arena, len * size), len, len};
    for (size_t i = 0; i < len; i++) {
        const json_t *value = json_array_get(array, i);
        void *item = list.items + i * size;
        bool ok = field->kind == FIELD_TEXTS  ? read_text(arena, value, item, err)
                  : field->kind == FIELD_INTS ? read_int(value, item, err)
                                              : read_fields(arena, field->type, value, item, err);
        if (!ok) return failed_in(arena, err, text_format(arena, "[%zu]", i));
    }
    memcpy(slot, &list, sizeof list);
    return true;
}

static bool read_map(Arena *arena, json_t *object, TextList *entries, Error *err) {
    if (!json_is_object(object)) return expected(err, "an object");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at), *value = json_string_value(json_object_iter_value(at));
        if (!value) return expected(err, "a string") || failed_in(arena, err, key);
        VEC_PUSH(arena, *entries, text_format(arena, "%s=%s", key, value));
    }
    return true;
}

static bool read_field(Arena *arena, const Field *field, json_t *value, void *slot, Error *err) {
    switch (field->kind) {
    case FIELD_TEXT: return read_text(arena, value, slot, err);
    case FIELD_VERSION:
        *(Version *)slot = version_parse(json_string_value(value));
        return version_known(*(Version *)slot) || expected(err, "a version in quotes, such as \"12.4\"");
    case FIELD_INT: return read_int(value, slot, err);
    case FIELD_MAYBE_INT:
        ((MaybeInt *)slot)->known = true;
        return read_int(value, &((MaybeInt *)slot)->value, err);
    case FIELD_BYTES: *(uint64_t *)slot = json_bytes(value); return true;
    case FIELD_BOOL:
        *(bool *)slot = json_is_true(value);
        return json_is_boolean(value) || expected(err, "true or false");
    case FIELD_TRUTH:
        *(Truth *)slot = truth_of(json_is_true(value));
        return json_is_boolean(value) || expected(err, "true, false or null");
    case FIELD_ENUM:
        for (int i = 0; field->names[i]; i++)
            if (text_equals_nocase(field->names[i], json_string_value(value))) memcpy(slot, &i, sizeof i);
        return json_is_string(value) || expected(err, "a string");
    case FIELD_MAP: return read_map(arena, value, slot, err);
    case FIELD_RECORD: return read_fields(arena, field->type, value, slot, err);
    case FIELD_POINTER: {
        char *record = arena_alloc(arena, field->type->size);
        memcpy(slot, &record, sizeof record);
        return read_fields(arena, field->type, value, record, err);
    }
    default: return read_list(arena, field, value, slot, err);
    }
}

static bool read_fields(Arena *arena, const RecordType *type, const json_t *object, char *record,
                        Error *err) {
    if (!json_is_object(object)) return expected(err, "an object");
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        json_t *value = json_object_get(object, field->name);
        bool ok = value && !json_is_null(value) ? read_field(arena, field, value, record + field->offset, err)
                                                : !field->required || error_set(err, ERR_INPUT, "is missing");
        if (!ok) return failed_in(arena, err, field->name);
    }
    return true;
}

bool record_read(Arena *arena, const RecordType *type, const json_t *object, void *record, Error *err) {
    Error inner = {0};
    if (read_fields(arena, type, object, record, &inner)) return true;
    return error_set(err, ERR_INPUT, "%s %s", text_or(inner.context, "the document"), inner.cause);
}

static json_t *write_list(Arena *arena, const Field *field, const void *slot) {
    AnyVec list;
    memcpy(&list, slot, sizeof list);
    const void *items = list.items;
    json_t *array = json_array();
    for (size_t i = 0; i < list.len; i++) {
        json_t *item = field->kind == FIELD_TEXTS ? json_from_text(arena, ((const Text *)items)[i])
                       : field->kind == FIELD_INTS
                           ? json_integer(((const int *)items)[i])
                           : record_write(arena, field->type, list.items + i * field->type->size);
        json_array_append_new(array, item);
    }
    return array;
}

static json_t *write_map(Arena *arena, const TextList *entries) {
    json_t *object = json_object();
    VEC_EACH (const Text, entry, *entries) {
        size_t len = strcspn(*entry, "=");
        const char *key = text_valid_utf8(arena, slice_copy(arena, (Slice){*entry, len}));
        json_object_set_new(object, key, json_from_text(arena, (*entry)[len] ? *entry + len + 1 : ""));
    }
    return object;
}

static json_t *write_field(Arena *arena, const Field *field, const void *slot) {
    switch (field->kind) {
    case FIELD_TEXT: return json_from_text(arena, *(const Text *)slot);
    case FIELD_VERSION: return json_from_text(arena, text_or(((const Version *)slot)->text, NULL));
    case FIELD_INT: return *(const int *)slot ? json_integer(*(const int *)slot) : json_null();
    case FIELD_MAYBE_INT:
        return ((const MaybeInt *)slot)->known ? json_integer(((const MaybeInt *)slot)->value) : json_null();
    case FIELD_BYTES: {
        unsigned long long bytes = *(const uint64_t *)slot;
        return bytes ? json_sprintf("%llu", bytes) : json_null();
    }
    case FIELD_BOOL: return json_boolean(*(const bool *)slot);
    case FIELD_TRUTH:
        return *(const Truth *)slot ? json_boolean(*(const Truth *)slot == TRUTH_YES) : json_null();
    case FIELD_ENUM: {
        int index = 0;
        memcpy(&index, slot, sizeof index);
        return json_from_text(arena, text_or(field->names[index], NULL));
    }
    case FIELD_MAP: return write_map(arena, slot);
    case FIELD_RECORD: return record_write(arena, field->type, slot);
    case FIELD_POINTER: {
        const void *record = NULL;
        memcpy((void *)&record, slot, sizeof record);
        return record ? record_write(arena, field->type, record) : json_null();
    }
    default: return write_list(arena, field, slot);
    }
}

json_t *record_write(Arena *arena, const RecordType *type, const void *record) {
    json_t *object = json_object();
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++)
        json_object_set_new(object, field->name,
                            write_field(arena, field, (const char *)record + field->offset));
    return object;
}

bool record_parse(Arena *arena, const RecordType *type, Slice json, void *record, Error *err) {
    json_t *document = json_parse(json, err);
    bool ok = document && record_read(arena, type, document, record, err);
    json_decref(document);
    return ok;
}

const char *json_text_at(Arena *arena, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text_copy(arena, text) : NULL;
}

uint64_t json_bytes(const json_t *value) {
    const char *digits = json_string_value(value);
    if (!digits) return (uint64_t)json_integer_value(value);
    return digits[strspn(digits, "0123456789")] ? 0 : strtoull(digits, NULL, 10);
}

json_t *json_parse(Slice text, Error *err) {
    json_error_t problem;
    json_t *value = json_loadb(text.data, text.len, JSON_REJECT_DUPLICATES, &problem);
    if (value) return value;
    if (text.len == 0) error_set(err, ERR_INPUT, "it is empty");
    else if (memchr(text.data, 0, text.len))
        error_set(err, ERR_INPUT,
                  "it is not valid JSON (it holds zero bytes, as UTF-16 with no byte order mark does)");
    else if (json_error_code(&problem) == json_error_premature_end_of_input ||
             (size_t)problem.position > text.len)
        error_set(err, ERR_INPUT, "it is truncated: the JSON stops at line %d", problem.line);
    else error_set(err, ERR_INPUT, "it is not valid JSON (line %d: %s)", problem.line, problem.text);
    return NULL;
}

json_t *json_from_texts(Arena *arena, TextList texts) {
    json_t *array = json_array();
    VEC_EACH (const Text, text, texts) json_array_append_new(array, json_from_text(arena, *text));
    return array;
}

json_t *json_from_text(Arena *arena, const char *text) {
    return text ? json_string(text_valid_utf8(arena, text)) : json_null();
}

static int add_to_buffer(const char *bytes, size_t len, void *buffer) {
    buffer_add_slice(buffer, (Slice){bytes, len});
    return 0;
}

static const char *render(Arena *arena, json_t *value, size_t flags, const char *end) {
    Buffer text = {.arena = arena};
    json_dump_callback(value, add_to_buffer, &text, flags | JSON_ENSURE_ASCII);
    json_decref(value);
    buffer_add(&text, end);
    return buffer_text(&text);
}

static bool edit_value(Arena *arena, TextEdit edit, const char *key, json_t *value) {
    bool changed = false;
    if (json_is_string(value)) {
        const char *before = json_string_value(value), *after = edit.apply(arena, edit.data, key, before);
        if (after != before) json_string_set(value, text_valid_utf8(arena, after));
        return after != before;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        changed = edit_value(arena, edit, key, json_array_get(value, i)) || changed;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        changed = edit_value(arena, edit, json_object_iter_key(at), json_object_iter_value(at)) || changed;
    return changed;
}

bool json_edit(Arena *arena, TextEdit edit, json_t *document) {
    return edit_value(arena, edit, "", document);
}

static const char *hide_in_addresses(Arena *arena, void *unused, const char *key, const char *text) {
    (void)unused, (void)key;
    return secrets_hide_in_addresses(arena, text);
}

const char *json_render_exact(Arena *arena, json_t *value) {
    return render(arena, value, JSON_INDENT(2), "\n");
}

const char *json_render(Arena *arena, json_t *value) {
    json_edit(arena, (TextEdit){hide_in_addresses, NULL}, value);
    return json_render_exact(arena, value);
}

const char *json_render_line(Arena *arena, json_t *value) {
    json_edit(arena, (TextEdit){hide_in_addresses, NULL}, value);
    return render(arena, value, JSON_ENCODE_ANY, "");
}

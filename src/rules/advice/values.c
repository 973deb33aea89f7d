#include "rules/advice/values.h"

#include <string.h>

static const Field *field_named(const RecordType *type, const char *name) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++)
        if (text_equals(field->name, name)) return field;
    return NULL;
}

static Value member_of(Arena *arena, Value whole, const char *name) {
    static const char *const TRUTHS[] = {NULL, "false", "true"};
    const Field *field = whole.record.data ? field_named(whole.record.type, name) : NULL;
    if (!field) return (Value){0};
    const void *slot = (const char *)whole.record.data + field->offset;
    const MaybeInt *maybe = slot;
    switch (field->kind) {
    case FIELD_TEXT: return (Value){.text = *(const Text *)slot};
    case FIELD_VERSION: return (Value){.version = *(const Version *)slot};
    case FIELD_INT: return (Value){.number = *(const int *)slot};
    case FIELD_MAYBE_INT:
        return (Value){.text = maybe->known ? text_format(arena, "%d", maybe->value) : NULL};
    case FIELD_BOOL: return (Value){.flag = *(const bool *)slot};
    case FIELD_TRUTH: return (Value){.text = TRUTHS[*(const Truth *)slot]};
    case FIELD_ENUM: return (Value){.text = field->names[*(const int *)slot]};
    case FIELD_TEXTS: return (Value){.list = *(const TextList *)slot};
    case FIELD_RECORD: return (Value){.record = {field->type, slot}};
    case FIELD_POINTER: return (Value){.record = {field->type, *(const void *const *)slot}};
    default: return (Value){0};
    }
}

static Value find(Arena *arena, ValueList values, const Snapshot *machine, const char *name) {
    const char *dot = strrchr(name, '.');
    if (text_starts_with(name, "variables.")) return (Value){.text = snapshot_variable(machine, dot + 1)};
    if (!dot) {
        for (size_t i = values.len; i-- > 0;)
            if (text_equals(values.items[i].name, name)) return values.items[i];
        return (Value){0};
    }
    TextList path = text_split(arena, name, ".");
    Value value = path.len ? find(arena, values, machine, path.items[0]) : (Value){0};
    bool own = value.record.type != NULL;
    if (!own) value = (Value){.record = {&snapshot_type, machine}};
    for (size_t i = own; i < path.len; i++) value = member_of(arena, value, path.items[i]);
    return value;
}

Value value_named(Arena *arena, ValueList values, const Snapshot *machine, const char *name) {
    Value value = find(arena, values, machine, name);
    if (value.number) value.text = text_format(arena, "%d", value.number);
    if (value.flag || value.record.data) value.text = "true";
    if (version_known(value.version)) value.text = text_copy(arena, value.version.text);
    return value;
}

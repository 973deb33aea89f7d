#include "change/state/lock_file.h"

#include "base/pattern.h"

enum { LOCK_SCHEMA = 1 };

static const Field LOCKED_FIELDS[] = {
    {FIELD(LockedToolkit, wanted, FIELD_TEXT), .required = true},
    {FIELD(LockedToolkit, receipt, FIELD_RECORD), .type = &receipt_type, .required = true},
};
static const RecordType locked_type = RECORD_TYPE(LockedToolkit, LOCKED_FIELDS);

static const Field LOCK_FIELDS[] = {
    {FIELD(LockFile, schema, FIELD_INT), .required = true},
    {FIELD(LockFile, toolkits, FIELD_RECORDS), .type = &locked_type},
};
static const RecordType lock_type = RECORD_TYPE(LockFile, LOCK_FIELDS);

const char *lock_file_beside(Arena *arena, const char *state_file) {
    return text_format(arena, "%s.lock",
                       text_or(pattern_capture(arena, "(?is)\\A(.+)\\.jsonc?\\z", state_file), state_file));
}

bool lock_file_parse(Arena *arena, const char *text, LockFile *lock, Error *err) {
    *lock = (LockFile){.schema = LOCK_SCHEMA};
    if (!text) return true;
    json_t *document = json_parse(slice_of(text), err);
    bool is_newer = json_integer_value(json_object_get(document, "schema")) > LOCK_SCHEMA;
    bool ok = document && !is_newer && record_read(arena, &lock_type, document, lock, err);
    json_decref(document);
    if (is_newer)
        return error_set(err, ERR_INPUT, "a newer cudaenv wrote it") || error_remedy(err, "update cudaenv");
    return ok || error_remedy(err, "restore it, or delete it and run 'cudaenv apply --lock'");
}

const char *lock_file_text(Arena *arena, const LockFile *lock, const DeclaredState *state) {
    LockFile kept = {.schema = LOCK_SCHEMA};
    VEC_EACH (const WantedToolkit, wanted, state->toolkits)
        VEC_EACH (const LockedToolkit, locked, lock->toolkits)
            if (text_equals(locked->wanted, wanted_toolkit_text(arena, wanted)))
                VEC_PUSH(arena, kept.toolkits, *locked);
    return json_render(arena, record_write(arena, &lock_type, &kept));
}

const Receipt *lock_file_find(Arena *arena, const LockFile *lock, const WantedToolkit *wanted,
                              const char *platform) {
    const char *text = wanted_toolkit_text(arena, wanted);
    VEC_EACH (const LockedToolkit, locked, lock->toolkits)
        if (text_equals(locked->wanted, text) && text_equals(locked->receipt.platform, platform))
            return &locked->receipt;
    return NULL;
}

void lock_file_add(Arena *arena, LockFile *lock, const WantedToolkit *wanted, Receipt receipt) {
    receipt.mirror = receipt.channel = NULL;
    receipt.entries = (TextList){0};
    VEC_PUSH(arena, lock->toolkits, ((LockedToolkit){wanted_toolkit_text(arena, wanted), receipt}));
}

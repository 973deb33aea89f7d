#include "platform/text_file.h"

#include "platform/fs.h"
#include "platform/system.h"

bool text_decode(Arena *arena, Slice bytes, Slice *text, Error *err) {
    if (encoding_is_utf16(encoding_of(bytes))) return system_utf16_to_utf8(arena, bytes, text, err);
    *text = without_byte_order_mark(bytes);
    return true;
}

bool text_file_read(Arena *arena, const char *path, size_t limit, Slice *text, Error *err) {
    return fs_read(arena, path, limit, text, err) && text_decode(arena, *text, text, err);
}

bool record_file_read(Arena *arena, const char *path, size_t limit, const RecordType *type, void *record,
                      Error *err) {
    Slice text;
    return (text_file_read(arena, path, limit, &text, err) && record_parse(arena, type, text, record, err)) ||
           error_context(err, "%s", path);
}

#include "formats/binary/view.h"

#include <stdio.h>
#include <string.h>

static bool fetch_from_memory(void *source, uint64_t offset, void *bytes, size_t len, Error *err) {
    (void)err;
    memcpy(bytes, (const char *)source + offset, len);
    return true;
}

View view_of(Slice bytes) {
    return (View){fetch_from_memory, (void *)bytes.data, 0, bytes.len};
}

bool view_part(View view, uint64_t offset, uint64_t size, const char *what, View *part, Error *err) {
    *part = (View){view.fetch, view.source, 0, 0};
    if (offset > view.size || size > view.size - offset) return damaged(err, "%s is cut short", what);
    part->start = view.start + offset;
    part->size = size;
    return true;
}

bool view_read(View view, uint64_t offset, void *bytes, size_t len, const char *what, Error *err) {
    View part;
    return view_part(view, offset, len, what, &part, err) &&
           (!len || part.fetch(part.source, part.start, bytes, len, err));
}

bool view_text(View view, uint64_t offset, char *text, size_t room, const char *what, Error *err) {
    uint64_t left = offset < view.size ? view.size - offset : 0;
    size_t len = left < room ? (size_t)left : room - 1;
    text[len] = 0;
    return view_read(view, offset, text, len, what, err);
}

uint64_t little_endian(const uint8_t *bytes, size_t len) {
    uint64_t value = 0;
    while (len--) value = value << 8 | bytes[len];
    return value;
}

bool damaged(Error *err, const char *format, ...) {
    char cause[256];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    error_set(err, ERR_INPUT, "it is damaged (%s)", cause);
    return error_remedy(err, "download, copy or build it again");
}

bool beyond_limit(Error *err, int limit, const char *what) {
    return error_set(err, ERR_INPUT, "it is past the limit of %d %s", limit, what);
}

#include "base/encoding.h"

#include <string.h>

static const char *const MARKS[] = {[ENCODING_PLAIN] = "",
                                    [ENCODING_UTF8_MARKED] = "\xEF\xBB\xBF",
                                    [ENCODING_UTF16_LE] = "\xFF\xFE",
                                    [ENCODING_UTF16_BE] = "\xFE\xFF"};

Encoding encoding_of(Slice bytes) {
    for (Encoding each = ENCODING_UTF8_MARKED; each <= ENCODING_UTF16_BE; each++)
        if (bytes.len >= strlen(MARKS[each]) && !memcmp(bytes.data, MARKS[each], strlen(MARKS[each])))
            return each;
    return ENCODING_PLAIN;
}

bool encoding_is_utf16(Encoding encoding) {
    return encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE;
}

Slice without_byte_order_mark(Slice bytes) {
    size_t mark = strlen(MARKS[encoding_of(bytes)]);
    return mark ? (Slice){bytes.data + mark, bytes.len - mark} : bytes;
}

static void add_utf16(Buffer *bytes, Encoding encoding, const char *text) {
    IntList units = text_utf16_units(bytes->arena, text);
    VEC_EACH (const int, unit, units) {
        char high = (char)(*unit >> 8), low = (char)(*unit & 0xFF);
        buffer_add_slice(
            bytes, (Slice){encoding == ENCODING_UTF16_BE ? (char[]){high, low} : (char[]){low, high}, 2});
    }
}

Slice text_encode(Arena *arena, const char *text, Encoding encoding) {
    Buffer bytes = {.arena = arena};
    buffer_add(&bytes, MARKS[encoding]);
    if (encoding_is_utf16(encoding)) add_utf16(&bytes, encoding, text);
    else buffer_add(&bytes, text);
    return (Slice){buffer_text(&bytes), bytes.len};
}

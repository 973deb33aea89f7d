#include "facts/log/log_file.h"

#include "platform/file.h"
#include "platform/text_file.h"

#include <string.h>

enum { PIECE = 1 << 16, MARK = 2, LONGEST_MAGIC = 8 };

/* A program holds every error message that it could print, and would seem to have printed them. */
static bool is_text(const char *start, Error *err) {
    static const char *const INSPECT = "to see what it needs, run 'cudaenv inspect' on it",
                             *const UNPACK =
                                 "unpack it, or pipe it in, as with 'zcat FILE | cudaenv explain -'";
    const struct {
        const char *magic, *kind, *remedy;
    } BINARIES[] = {
        {"\177ELF", "a program", INSPECT},
        {"MZ\x90", "a program", INSPECT},
        {"!<arch>\n", "a library", INSPECT},
        {"PK\3\4", "a zip archive", UNPACK},
        {"\x1F\x8B", "compressed", UNPACK},
        {"\3757zXZ", "compressed", UNPACK},
        {"\x28\xB5\x2F\xFD", "compressed", UNPACK},
        {"\x89PNG", "a picture", "copy the text itself into a file"},
    };
    for (size_t i = 0; i < COUNT_OF(BINARIES); i++) {
        if (!text_starts_with(start, BINARIES[i].magic)) continue;
        error_set(err, ERR_INPUT, "it is %s, and not a log", BINARIES[i].kind);
        return error_remedy(err, "%s", BINARIES[i].remedy);
    }
    return true;
}

/* `piece` starts with the byte order mark. That stays there for the next call, followed by any character that
 * is not whole yet. */
static bool feed_utf16(Arena *scratch, Scanner *scanner, char *piece, size_t *len, Error *err) {
    size_t whole = *len / 2 * 2, high_byte = encoding_of((Slice){piece, MARK}) == ENCODING_UTF16_LE;
    Slice utf8;
    if (((unsigned char)piece[whole - 2 + high_byte] & 0xFC) == 0xD8) whole -= 2;
    if (!text_decode(scratch, (Slice){piece, whole}, &utf8, err)) return false;
    scanner_feed(scanner, utf8);
    arena_reset(scratch);
    memmove(piece + MARK, piece + whole, *len - whole);
    *len = MARK + *len - whole;
    return true;
}

static bool feed_all(Arena *scratch, File *file, char *piece, Scanner *scanner, Error *err) {
    size_t len = 0, got = 1;
    for (; got && len < LONGEST_MAGIC; len += got)
        if (!file_read(file, piece + len, PIECE - len, &got, err)) return false;
    if (!is_text(piece, err)) return false;
    bool utf16 = encoding_is_utf16(encoding_of((Slice){piece, len}));
    if (!utf16) memset(piece, 0, len - without_byte_order_mark((Slice){piece, len}).len);
    for (bool more = got > 0;; more = got > 0, len += got) {
        if (utf16 && !feed_utf16(scratch, scanner, piece, &len, err)) return false;
        if (!utf16) scanner_feed(scanner, (Slice){piece, len});
        if (!utf16) len = 0;
        if (!more) return true;
        if (!file_read(file, piece + len, PIECE - len, &got, err)) return false;
    }
}

bool log_file_feed(Arena *arena, const char *path, Scanner *scanner, Error *err) {
    File *file = path ? file_open(arena, path, OPEN_TO_READ, err) : file_standard_input(arena);
    if (!file) return false;
    Arena *scratch = arena_new();
    bool ok = feed_all(scratch, file, arena_alloc(arena, PIECE + 1), scanner, err);
    arena_free(scratch);
    if (path) file_close(file, NULL);
    return ok;
}

#include "formats/row_scanner.h"

#include <string.h>

enum { TABLE_DEPTH = 2, ROW_DEPTH = 3 };

struct RowScanner {
    RowReader reader;
    int depth;
    bool in_string, escaped, in_row, closed;
    size_t key_len, row_len;
    char key[ROW_MAX_KEY + 1], row[ROW_MAX_BYTES];
};

RowScanner *row_scanner_new(Arena *arena, RowReader reader) {
    RowScanner *scanner = ARENA_NEW(arena, RowScanner);
    scanner->reader = reader;
    return scanner;
}

static void keep_key(RowScanner *scanner, const char *from, const char *to) {
    size_t len = (size_t)(to - from), room = ROW_MAX_KEY - scanner->key_len;
    memcpy(scanner->key + scanner->key_len, from, len < room ? len : room);
    scanner->key_len += len < room ? len : room;
}

static bool keep_row(RowScanner *scanner, const char *from, const char *to, Error *err) {
    size_t len = (size_t)(to - from);
    if (len > ROW_MAX_BYTES - scanner->row_len)
        return error_set(err, ERR_FAILED, "one of its rows is larger than the limit of %d KiB",
                         ROW_MAX_BYTES / 1024);
    memcpy(scanner->row + scanner->row_len, from, len);
    scanner->row_len += len;
    return true;
}

/* Gives what follows the string, or `end`. Nearly all of an index's bytes pass through here. */
static const char *pass_string(RowScanner *scanner, const char *start, const char *end) {
    const char *at = start;
    while (at < end && scanner->in_string) {
        if (scanner->escaped) {
            scanner->escaped = false;
            at++;
            continue;
        }
        const char *quote = memchr(at, '"', (size_t)(end - at)), *stop = quote ? quote : end, *run = stop;
        while (run > at && run[-1] == '\\') run--;
        bool escapes = (stop - run) % 2;
        scanner->escaped = !quote && escapes;
        scanner->in_string = !quote || escapes;
        at = quote ? quote + 1 : end;
    }
    if (scanner->depth == TABLE_DEPTH) keep_key(scanner, start, scanner->in_string ? at : at - 1);
    return at;
}

static bool not_an_object(Error *err) {
    return error_set(err, ERR_FAILED, "it is not a JSON object");
}

bool row_scanner_feed(RowScanner *scanner, Slice bytes, Error *err) {
    const RowReader *reader = &scanner->reader;
    const char *at = bytes.data, *end = at + bytes.len, *row = at;
    while (at < end) {
        if (scanner->in_string) {
            at = pass_string(scanner, at, end);
            continue;
        }
        char byte = *at++;
        if (scanner->depth == 0 && (byte != '{' || scanner->closed)) {
            /* White space, or a byte order mark. */
            if (!byte || !strchr(" \t\r\n\xEF\xBB\xBF", byte)) return not_an_object(err);
        } else if (byte == '"') {
            scanner->in_string = true;
            if (scanner->depth <= TABLE_DEPTH) scanner->key_len = 0;
        } else if (byte == '{' || byte == '[') {
            if (++scanner->depth > ROW_MAX_DEPTH)
                return error_set(err, ERR_FAILED, "it nests deeper than the limit of %d", ROW_MAX_DEPTH);
            if (scanner->depth != ROW_DEPTH || byte != '{') continue;
            scanner->key[scanner->key_len] = '\0';
            scanner->in_row = !reader->wants || reader->wants(reader->data, scanner->key);
            scanner->row_len = 0;
            row = at - 1;
        } else if (byte == '}' || byte == ']') {
            scanner->closed = --scanner->depth == 0;
            if (scanner->depth != TABLE_DEPTH || !scanner->in_row) continue;
            scanner->in_row = false;
            if (!keep_row(scanner, row, at, err) ||
                !reader->take(reader->data, scanner->key, (Slice){scanner->row, scanner->row_len}, err))
                return false;
        }
    }
    return !scanner->in_row || keep_row(scanner, row, end, err);
}

bool row_scanner_finish(const RowScanner *scanner, Error *err) {
    return scanner->closed || error_set(err, ERR_FAILED, "it is empty or truncated");
}

#include "formats/jsonc.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *text;
    size_t at;
    Error *err;
} JsoncScanner;

static bool fail(const JsoncScanner *scanner, const char *what) {
    size_t line = 1;
    for (size_t i = 0; i < scanner->at; i++) line += scanner->text[i] == '\n';
    return error_set(scanner->err, ERR_INPUT, "line %zu: %s", line, what);
}

size_t jsonc_skip_remarks(const char *text, size_t at) {
    for (;;) {
        size_t next = at + strspn(text + at, " \t");
        if (text_starts_with(text + next, "//")) return next + strcspn(text + next, "\r\n");
        const char *close = text_starts_with(text + next, "/*") ? strstr(text + next + 2, "*/") : NULL;
        if (!close) return next;
        at = (size_t)(close - text) + 2;
    }
}

/* Gives the first byte that means something. */
static char peek(JsoncScanner *scanner) {
    for (;;) {
        scanner->at = jsonc_skip_remarks(scanner->text, scanner->at);
        char next = scanner->text[scanner->at];
        if (next != '\r' && next != '\n') return next;
        scanner->at++;
    }
}

static bool fail_expecting(const JsoncScanner *scanner, const char *what) {
    const char *rest = scanner->text + scanner->at;
    if (text_starts_with(rest, "/*")) return fail(scanner, "a comment is never closed");
    return fail(scanner,
                text_format(scanner->arena, "%s%s is expected", *rest ? "" : "it ends where ", what));
}

/* jansson judges and decodes each token. */
static bool scan_token(JsoncScanner *scanner, const char **string) {
    const char *start = scanner->text + scanner->at;
    size_t len = strcspn(start, " \t\r\n,:/[]{}");
    if (*start == '"') {
        for (len = 1; start[len] && start[len] != '"'; len++) len += start[len] == '\\' && start[len + 1];
        len += start[len] == '"';
    }
    /* A file in an old code page is still the user's settings. */
    const char *token = text_valid_utf8(scanner->arena, slice_copy(scanner->arena, (Slice){start, len}));
    json_t *value = json_loads(token, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!value)
        return *start == '"' ? fail(scanner, "a string is not closed, or has a wrong escape")
                             : fail_expecting(scanner, "a value");
    if (json_is_string(value)) *string = text_copy(scanner->arena, json_string_value(value));
    json_decref(value);
    scanner->at += len;
    return true;
}

static bool scan_key(JsoncScanner *scanner, JsoncValue *member) {
    if (peek(scanner) != '"') return fail_expecting(scanner, "a key in double quotes");
    if (!scan_token(scanner, &member->key)) return false;
    if (peek(scanner) != ':') return fail_expecting(scanner, "a colon");
    scanner->at++;
    return true;
}

static bool scan_value(JsoncScanner *scanner, JsoncValue *value, int depth);

static bool scan_children(JsoncScanner *scanner, JsoncValue *parent, int depth) {
    char close = parent->kind == JSONC_OBJECT ? '}' : ']';
    if (depth == JSONC_MAX_DEPTH)
        return fail(scanner, text_format(scanner->arena, "it nests more than %d deep", JSONC_MAX_DEPTH));
    scanner->at++;
    while (peek(scanner) != close) {
        if (parent->last && !parent->last->comma)
            return fail_expecting(scanner, close == '}' ? "a comma or }" : "a comma or ]");
        JsoncValue *child = ARENA_NEW(scanner->arena, JsoncValue);
        child->entry = scanner->at;
        if ((close == '}' && !scan_key(scanner, child)) || !scan_value(scanner, child, depth + 1))
            return false;
        if (peek(scanner) == ',') child->comma = ++scanner->at;
        *(parent->last ? &parent->last->next : &parent->first) = child;
        parent->last = child;
    }
    scanner->at++;
    return true;
}

static bool scan_value(JsoncScanner *scanner, JsoncValue *value, int depth) {
    char first = peek(scanner);
    value->start = scanner->at;
    value->kind = first == '{'   ? JSONC_OBJECT
                  : first == '[' ? JSONC_ARRAY
                  : first == '"' ? JSONC_STRING
                                 : JSONC_OTHER;
    bool ok = first == '{' || first == '[' ? scan_children(scanner, value, depth)
                                           : scan_token(scanner, &value->string);
    value->end = scanner->at;
    return ok;
}

bool jsonc_scan(Arena *arena, const char *text, JsoncValue *root, Error *err) {
    JsoncScanner scanner = {arena, text, 0, err};
    *root = (JsoncValue){0};
    if (!peek(&scanner)) return true;
    root->entry = scanner.at;
    return scan_value(&scanner, root, 0) &&
           (!peek(&scanner) || fail_expecting(&scanner, "the end of the file"));
}

const JsoncValue *jsonc_member(const JsoncValue *object, const char *key) {
    const JsoncValue *found = NULL;
    for (const JsoncValue *member = object->first; member; member = member->next)
        if (text_equals(member->key, key)) found = member;
    return found;
}

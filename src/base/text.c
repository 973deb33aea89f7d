#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char WHITE_SPACE[] = " \t\r\n";

Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

const char *slice_find(Slice bytes, const char *needle) {
    size_t len = strlen(needle);
    for (size_t at = 0; len && at + len <= bytes.len; at++) {
        const char *start = memchr(bytes.data + at, needle[0], bytes.len - len - at + 1);
        if (!start) break;
        if (memcmp(start, needle, len) == 0) return start;
        at = (size_t)(start - bytes.data);
    }
    return NULL;
}

char *slice_copy(Arena *arena, Slice bytes) {
    char *copy = arena_alloc(arena, bytes.len + 1);
    if (bytes.len) memcpy(copy, bytes.data, bytes.len);
    return copy;
}

void buffer_add_slice(Buffer *buffer, Slice bytes) {
    if (!buffer->data || buffer->len + bytes.len >= buffer->cap) {
        buffer->cap = (buffer->len + bytes.len) * 2 + 32;
        char *larger = arena_alloc(buffer->arena, buffer->cap);
        if (buffer->data) memcpy(larger, buffer->data, buffer->len);
        buffer->data = larger;
    }
    if (bytes.len) memcpy(buffer->data + buffer->len, bytes.data, bytes.len);
    buffer->len += bytes.len;
    buffer->data[buffer->len] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_slice(buffer, slice_of(text));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_add(buffer, text_vformat(buffer->arena, format, args));
    va_end(args);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *text_copy(Arena *arena, const char *text) {
    return slice_copy(arena, slice_of(text));
}

char *text_between(Arena *arena, const char *start, const char *end) {
    return slice_copy(arena, (Slice){start, (size_t)(end - start)});
}

char *text_before(Arena *arena, const char *text, const char *stops) {
    return slice_copy(arena, (Slice){text, strcspn(text, stops)});
}

char *text_vformat(Arena *arena, const char *format, va_list args) {
    va_list measured;
    va_copy(measured, args);
    int len = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = len > 0 ? (size_t)len + 1 : 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, args);
    return text;
}

char *text_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = text_vformat(arena, format, args);
    va_end(args);
    return text;
}

static char ascii_lower(char letter) {
    if (letter >= 'A' && letter <= 'Z') return (char)(letter - 'A' + 'a');
    return letter;
}

char *text_lower(Arena *arena, const char *text) {
    char *lower = text_copy(arena, text);
    for (char *at = lower; *at; at++) *at = ascii_lower(*at);
    return lower;
}

char *text_trim(Arena *arena, const char *text) {
    Slice rest = slice_of(text + strspn(text, WHITE_SPACE));
    while (rest.len && strchr(WHITE_SPACE, rest.data[rest.len - 1])) rest.len--;
    return slice_copy(arena, rest);
}

const char *text_replace(Arena *arena, const char *text, const char *from, const char *to) {
    Buffer result = {.arena = arena};
    for (const char *at = strstr(text, from); at && *from; at = strstr(text, from)) {
        buffer_add_slice(&result, (Slice){text, (size_t)(at - text)});
        buffer_add(&result, to);
        text = at + strlen(from);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

const char *text_or(const char *text, const char *fallback) {
    return text && *text ? text : fallback;
}

bool text_equals(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

bool text_equals_nocase(const char *a, const char *b) {
    if (!a || !b) return false;
    for (; *a && ascii_lower(*a) == ascii_lower(*b); a++) b++;
    return !*a && !*b;
}

bool text_starts_with(const char *text, const char *prefix) {
    return text && prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    if (!text || !suffix || strlen(text) < strlen(suffix)) return false;
    return strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

bool text_contains(const char *text, const char *part) {
    return text && part && strstr(text, part);
}

bool is_one_of(const char *word, const char *list) {
    size_t len = word ? strlen(word) : 0;
    for (const char *at = list; len && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[len] || at[len] == ' ')) return true;
    return false;
}

/* Only the last star is tried again, so no pattern takes long. */
bool glob_matches(const char *glob, const char *text) {
    const char *star = NULL, *resume = NULL;
    while (*text) {
        if (*glob == '*') star = ++glob, resume = text;
        else if (*glob == *text) glob++, text++;
        else if (star) glob = star, text = ++resume;
        else return false;
    }
    return !glob[strspn(glob, "*")];
}

bool text_to_int(const char *text, int *value) {
    size_t digits = text ? strspn(text, "0123456789") : 0;
    if (digits == 0 || digits > 9 || text[digits]) return false;
    *value = (int)strtol(text, NULL, 10);
    return true;
}

TextList text_split(Arena *arena, const char *text, const char *separators) {
    TextList pieces = {0};
    while (text && *text) {
        size_t len = strcspn(text, separators);
        if (len) VEC_PUSH(arena, pieces, slice_copy(arena, (Slice){text, len}));
        text += len ? len : 1;
    }
    return pieces;
}

TextList text_words(Arena *arena, const char *text) {
    TextList words = {0};
    while (text && *(text += strspn(text, WHITE_SPACE))) {
        Buffer word = {.arena = arena};
        for (char quote = 0; *text && (quote || !strchr(WHITE_SPACE, *text)); text++) {
            if (*text == quote) quote = 0;
            else if (!quote && (*text == '"' || *text == '\'')) quote = *text;
            else buffer_add_slice(&word, (Slice){text, 1});
        }
        VEC_PUSH(arena, words, buffer_text(&word));
    }
    return words;
}

const char *text_join(Arena *arena, TextList list, const char *separator) {
    Buffer joined = {.arena = arena};
    for (size_t i = 0; i < list.len; i++) {
        if (i) buffer_add(&joined, separator);
        buffer_add(&joined, list.items[i]);
    }
    return buffer_text(&joined);
}

TextList text_list_of(const Text *text) {
    return (TextList){(Text *)text, *text ? 1 : 0, 0};
}

bool text_list_has(TextList list, const char *text) {
    VEC_EACH (const Text, item, list)
        if (text_equals(*item, text)) return true;
    return false;
}

void text_list_format(Arena *arena, TextList *list, const char *format, ...) {
    va_list args;
    va_start(args, format);
    VEC_PUSH(arena, *list, text_vformat(arena, format, args));
    va_end(args);
}

void text_list_add_new(Arena *arena, TextList *list, const char *text) {
    if (text && !text_list_has(*list, text)) VEC_PUSH(arena, *list, text);
}

void text_list_add_all(Arena *arena, TextList *list, TextList more) {
    VEC_EACH (const Text, text, more) VEC_PUSH(arena, *list, *text);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const Text *)a, *(const Text *)b);
}

void text_list_sort(TextList list) {
    if (list.len) qsort((void *)list.items, list.len, sizeof(Text), compare_texts);
}

/* The length of the well-formed sequence at `at` (Unicode table 3-7), or 0. */
static size_t utf8_length(const unsigned char *at) {
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xC2 || at[0] > 0xF4) return 0;
    size_t len = at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    int low = at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
    int high = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;
    if (at[1] < low || at[1] > high) return 0;
    for (size_t i = 2; i < len; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return len;
}

static const char *repair(Arena *arena, const char *text, bool spell_controls) {
    Buffer result = {.arena = arena};
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~') plain++;
    buffer_add_slice(&result, (Slice){text, plain});
    for (const unsigned char *at = (const unsigned char *)text + plain; *at;) {
        size_t len = utf8_length(at);
        bool control = at[0] < 0x20 || at[0] == 0x7F || (len == 2 && at[0] == 0xC2 && at[1] < 0xA0);
        if (len == 0) buffer_add(&result, "\xEF\xBF\xBD");
        else if (control && spell_controls) buffer_format(&result, "\\x%02x", at[len - 1]);
        else buffer_add_slice(&result, (Slice){(const char *)at, len});
        at += len ? len : 1;
    }
    return buffer_text(&result);
}

const char *text_valid_utf8(Arena *arena, const char *text) {
    return repair(arena, text, false);
}

const char *text_printable(Arena *arena, const char *text) {
    return repair(arena, text, true);
}

IntList text_utf16_units(Arena *arena, const char *text) {
    IntList units = {0};
    for (const unsigned char *at = (const unsigned char *)text_valid_utf8(arena, text); *at;) {
        int more = *at < 0x80 ? 0 : *at < 0xE0 ? 1 : *at < 0xF0 ? 2 : 3;
        int point = *at++ & (more ? 0x3F >> more : 0x7F);
        for (; more; more--) point = point << 6 | (*at++ & 0x3F);
        if (point > 0xFFFF) VEC_PUSH(arena, units, 0xD800 + ((point - 0x10000) >> 10));
        VEC_PUSH(arena, units, point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
    }
    return units;
}

const char *text_shorten(Arena *arena, const char *text, size_t limit) {
    if (strlen(text) <= limit) return text;
    size_t keep = limit - 3;
    while (keep && ((unsigned char)text[keep] & 0xC0) == 0x80) keep--;
    return text_format(arena, "%.*s...", (int)keep, text);
}

enum { LONGEST_WORD = 64 };

static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_WORD + 1], len = strlen(b);
    if (len > LONGEST_WORD || strlen(a) > LONGEST_WORD) return SIZE_MAX;
    for (size_t j = 0; j <= len; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= len; j++) {
            size_t best = diagonal + (ascii_lower(*a) != ascii_lower(b[j - 1]));
            diagonal = row[j];
            if (row[j] + 1 < best) best = row[j] + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            row[j] = best;
        }
    }
    return row[len];
}

const char *text_nearest(const char *word, TextList candidates) {
    const char *nearest = NULL;
    size_t least = strlen(word) > 3 ? 3 : 2;
    VEC_EACH (const Text, candidate, candidates) {
        size_t distance = edit_distance(word, *candidate);
        if (distance >= least) continue;
        least = distance;
        nearest = *candidate;
    }
    return nearest;
}

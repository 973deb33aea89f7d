/* Strings and byte slices. Text is UTF-8 where it can be, but paths and tool output keep their bytes.
 * The predicates take NULL, which stands for unknown and matches nothing. */
#pragma once

#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

typedef struct {
    const char *data;
    size_t len;
} Slice;

static inline bool is_ascii_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

Slice slice_of(const char *text);
/* The first place where `needle` stands in the bytes, or NULL. */
const char *slice_find(Slice bytes, const char *needle);
/* A NUL-terminated copy. */
char *slice_copy(Arena *arena, Slice bytes);

/* A growing string. Start one as `Buffer buffer = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    char *data;
    size_t len, cap;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_slice(Buffer *buffer, Slice bytes);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* NUL-terminated and never NULL. */
const char *buffer_text(const Buffer *buffer);

char *text_copy(Arena *arena, const char *text);
/* Copies up to `end`, or up to the first of the `stops` if there is one. */
char *text_between(Arena *arena, const char *start, const char *end);
char *text_before(Arena *arena, const char *text, const char *stops);
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);
char *text_lower(Arena *arena, const char *text);
char *text_trim(Arena *arena, const char *text);
const char *text_replace(Arena *arena, const char *text, const char *from, const char *to);
/* `text`, or `fallback` when that is NULL or empty. */
const char *text_or(const char *text, const char *fallback);

bool text_equals(const char *a, const char *b);
/* Folds ASCII letters only, whatever the locale. */
bool text_equals_nocase(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_contains(const char *text, const char *part);
/* Whether `word` is one of the words of `list`, which has one space between them. */
bool is_one_of(const char *word, const char *list);
/* Whether all of `text` fits a pattern in which `*` stands for anything. Neither may be NULL. */
bool glob_matches(const char *glob, const char *text);

/* Reads a whole string of at most nine decimal digits. */
bool text_to_int(const char *text, int *value);

/* Cuts at any of the `separators` and drops empty pieces. NULL gives an empty list. */
TextList text_split(Arena *arena, const char *text, const char *separators);
/* Splits at white space as a shell would, honouring and removing quotes. Backslashes stay. */
TextList text_words(Arena *arena, const char *text);
const char *text_join(Arena *arena, TextList list, const char *separator);
void text_list_add_all(Arena *arena, TextList *list, TextList more);
/* A list of one, which borrows the pointer. */
TextList text_list_of(const Text *text);
bool text_list_has(TextList list, const char *text);
/* Appends a formatted text. */
void text_list_format(Arena *arena, TextList *list, const char *format, ...) PRINTF_LIKE(3, 4);
/* Appends unless the text is NULL or there already. */
void text_list_add_new(Arena *arena, TextList *list, const char *text);
void text_list_sort(TextList list);

/* Valid UTF-8, with U+FFFD for each stray byte. */
const char *text_valid_utf8(Arena *arena, const char *text);
/* Valid UTF-8 with control characters spelt out, so that it is one line and cannot steer a terminal. */
const char *text_printable(Arena *arena, const char *text);
/* The UTF-16 code units of text_valid_utf8. */
IntList text_utf16_units(Arena *arena, const char *text);
/* At most `limit` bytes, ending in "..." when cut. */
const char *text_shorten(Arena *arena, const char *text, size_t limit);
/* The candidate that a mistyped `word` most likely meant, or NULL when none is close. */
const char *text_nearest(const char *word, TextList candidates);

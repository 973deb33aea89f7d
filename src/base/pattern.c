#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pcre2_code *try_compile(const char *pattern) {
    int failure = 0;
    PCRE2_SIZE offset = 0;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE, &failure,
                                     &offset, context);
    pcre2_compile_context_free(context);
    return code;
}

bool pattern_is_valid(const char *pattern) {
    pcre2_code *code = try_compile(pattern);
    bool valid = code != NULL;
    pcre2_code_free(code);
    return valid;
}

typedef struct {
    char *pattern;
    pcre2_code *code;
    pcre2_match_data *match;
} Compiled;

/* Each thread has its own, so none waits. A pattern takes the slot of another with the same hash, which
 * bounds the memory for those that are made from input. */
enum { SLOTS = 1024 };
static _Thread_local Compiled cache[SLOTS];

static void forget(Compiled *slot) {
    free(slot->pattern);
    pcre2_match_data_free(slot->match);
    pcre2_code_free(slot->code);
    *slot = (Compiled){0};
}

void pattern_end_thread(void) {
    for (size_t i = 0; i < SLOTS; i++) forget(&cache[i]);
}

static const Compiled *compiled(const char *pattern) {
    uint32_t hash = 2166136261U;
    size_t len = 0;
    for (; pattern[len]; len++) hash = (hash ^ (unsigned char)pattern[len]) * 16777619U;
    Compiled *slot = &cache[hash % SLOTS];
    if (text_equals(slot->pattern, pattern)) return slot;
    forget(slot);
    slot->code = try_compile(pattern);
    slot->match = slot->code ? pcre2_match_data_create_from_pattern(slot->code, NULL) : NULL;
    slot->pattern = malloc(len + 1);
    if (!slot->match || !slot->pattern) {
        /* Patterns are ours, so this is a bug and no fault of the input. */
        fprintf(stderr, "cudaenv: internal error: cannot compile the pattern %s\n", pattern);
        abort();
    }
    memcpy(slot->pattern, pattern, len + 1);
    return slot;
}

/* Counts up to `limit` matches, and collects their captures when `found` is given. */
static size_t search(Arena *arena, const char *pattern, const char *text, size_t limit, TextList *found) {
    if (!text) return 0;
    const Compiled *own = compiled(pattern);
    size_t count = 0, len = strlen(text);
    for (size_t start = 0; count < limit && start <= len; count++) {
        int groups = pcre2_match(own->code, (PCRE2_SPTR)text, len, start, 0, own->match, NULL);
        if (groups <= 0) break;
        const PCRE2_SIZE *whole = pcre2_get_ovector_pointer(own->match);
        const PCRE2_SIZE *span = groups > 1 && whole[2] != PCRE2_UNSET ? whole + 2 : whole;
        if (found) VEC_PUSH(arena, *found, slice_copy(arena, (Slice){text + span[0], span[1] - span[0]}));
        start = whole[1] > whole[0] ? whole[1] : whole[1] + 1;
    }
    return count;
}

bool pattern_matches(const char *pattern, const char *text) {
    return search(NULL, pattern, text, 1, NULL) > 0;
}

const char *pattern_capture(Arena *arena, const char *pattern, const char *text) {
    TextList found = {0};
    search(arena, pattern, text, 1, &found);
    return found.len ? found.items[0] : NULL;
}

TextList pattern_capture_all(Arena *arena, const char *pattern, const char *text) {
    TextList found = {0};
    search(arena, pattern, text, SIZE_MAX, &found);
    return found;
}

Version pattern_version(Arena *arena, const char *pattern, const char *text) {
    return version_parse(pattern_capture(arena, pattern, text));
}

int pattern_int(Arena *arena, const char *pattern, const char *text, int fallback) {
    int value = 0;
    return text_to_int(pattern_capture(arena, pattern, text), &value) ? value : fallback;
}

const char *pattern_replace(Arena *arena, const char *pattern, const char *text, const char *replacement) {
    const Compiled *own = compiled(pattern);
    Buffer result = {.arena = arena};
    size_t done = 0, len = strlen(text);
    while (done < len) {
        int outcome = pcre2_match(own->code, (PCRE2_SPTR)text, len, done, PCRE2_NOTEMPTY, own->match, NULL);
        if (outcome == PCRE2_ERROR_NOMATCH) break;
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(own->match);
        if (outcome >= 0) buffer_add_slice(&result, (Slice){text + done, span[0] - done});
        buffer_add(&result, replacement);
        done = outcome >= 0 ? span[1] : len;
    }
    if (!done) return text;
    buffer_add(&result, text + done);
    return buffer_text(&result);
}

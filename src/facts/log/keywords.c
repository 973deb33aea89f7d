#include "facts/log/keywords.h"

#include <string.h>

/* A filter on five bytes, small enough for the processor's first cache, rules out most positions, and no
 * position's test waits for the one before. Dozens of phrases start with the same five, such as "error", so
 * those that have eight are filed under the eight. */
enum { SHORT_STEM = 5, LONG_STEM = 8, START_BITS = 15, STEM_BITS = 17, BUCKETS = 8192 };

typedef struct Keyword {
    uint64_t stem;
    size_t start;
    const char *phrase;
    size_t owner;
    const bool *retired;
    struct Keyword *next;
} Keyword;

struct Keywords {
    Arena *arena;
    uint8_t starts[1 << START_BITS], stems[1 << STEM_BITS]; /* 1 where a phrase hashes to */
    Keyword *buckets[BUCKETS];
};

/* Setting bit 5 folds letters, and some signs as well, which the full comparison tells apart. */
static uint64_t long_stem_at(const char *text) {
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes | 0x2020202020202020U;
}

static uint64_t short_stem_at(const char *text) {
    static const unsigned char KEPT[LONG_STEM] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    uint64_t kept;
    memcpy(&kept, KEPT, sizeof kept);
    return long_stem_at(text) & kept;
}

static size_t hash_of(uint64_t stem) {
    return (size_t)(stem * 0x9E3779B97F4A7C15U >> (64 - STEM_BITS));
}

static size_t start_slot(const char *text) {
    return (size_t)(short_stem_at(text) * 0xC2B2AE3D27D4EB4FU >> (64 - START_BITS));
}

Keywords *keywords_new(Arena *arena) {
    Keywords *keywords = ARENA_NEW(arena, Keywords);
    keywords->arena = arena;
    return keywords;
}

static void let_through(Keywords *keywords, const Keyword *keyword) {
    keywords->starts[keyword->start] = keywords->stems[hash_of(keyword->stem)] = 1;
}

static void file_under(Keywords *keywords, const char *start, uint64_t stem, Keyword keyword) {
    Keyword *entry = ARENA_NEW(keywords->arena, Keyword),
            **bucket = &keywords->buckets[hash_of(stem) % BUCKETS];
    *entry = keyword;
    entry->stem = stem;
    entry->start = start_slot(start);
    entry->next = *bucket;
    *bucket = entry;
    let_through(keywords, entry);
}

void keywords_add(Keywords *keywords, const char *phrase, size_t owner, const bool *retired) {
    Keyword keyword = {.phrase = text_lower(keywords->arena, phrase), .owner = owner, .retired = retired};
    char start[LONG_STEM] = {0};
    size_t len = strlen(phrase);
    memcpy(start, keyword.phrase, len < LONG_STEM ? len : LONG_STEM);
    if (len >= SHORT_STEM)
        file_under(keywords, start, len >= LONG_STEM ? long_stem_at(start) : short_stem_at(start), keyword);
    /* Any byte may follow a phrase that is one short. */
    for (int last = 0; len == SHORT_STEM - 1 && last < 256; last++) {
        start[len] = (char)last;
        if (last & 0x20) file_under(keywords, start, short_stem_at(start), keyword);
    }
    /* A line that wraps within the stem leaves the rest of the phrase whole. */
    if (len > 2 * LONG_STEM) {
        keyword.phrase += LONG_STEM + (phrase[LONG_STEM] == ' ');
        file_under(keywords, keyword.phrase, long_stem_at(keyword.phrase), keyword);
    }
}

void keywords_drop_retired(Keywords *keywords) {
    memset(keywords->starts, 0, sizeof keywords->starts);
    memset(keywords->stems, 0, sizeof keywords->stems);
    for (Keyword **bucket = keywords->buckets; bucket < keywords->buckets + BUCKETS; bucket++)
        for (Keyword **link = bucket; *link;) {
            if (*(*link)->retired) {
                *link = (*link)->next;
                continue;
            }
            let_through(keywords, *link);
            link = &(*link)->next;
        }
}

static bool stands_at(const char *phrase, const char *text) {
    for (const char *start = text; *phrase; phrase++, text++) {
        if (*text == '\n' || *text == '\r') return text - start >= LONG_STEM;
        if (*phrase != (*text >= 'A' && *text <= 'Z' ? *text | 0x20 : *text)) return false;
        while (*phrase == ' ' && text[1] == ' ') text++;
    }
    return true;
}

static void try_stem(const Keywords *keywords, uint64_t stem, const char *at, KeywordFound found,
                     void *data) {
    for (const Keyword *keyword = keywords->buckets[hash_of(stem) % BUCKETS]; keyword;
         keyword = keyword->next)
        if (keyword->stem == stem && !*keyword->retired && stands_at(keyword->phrase, at))
            found(data, keyword->owner, at);
}

/* The positions are sifted twice without a branch, since none here could be predicted. */
void keywords_find(const Keywords *keywords, Slice text, KeywordFound found, void *data) {
    enum { BATCH = 1024 };
    uint16_t passed[BATCH] = {0};
    for (size_t done = 0; done < text.len; done += BATCH) {
        const char *start = text.data + done;
        size_t likely = 0, count = 0, len = text.len - done < BATCH ? text.len - done : BATCH;
        for (size_t i = 0; i < len; i++) {
            passed[likely] = (uint16_t)i;
            likely += keywords->starts[start_slot(start + i)];
        }
        for (size_t i = 0; i < likely; i++) {
            const char *at = start + passed[i];
            passed[count] = passed[i];
            count += keywords->stems[hash_of(short_stem_at(at))] | keywords->stems[hash_of(long_stem_at(at))];
        }
        for (size_t i = 0; i < count; i++) {
            const char *at = start + passed[i];
            try_stem(keywords, short_stem_at(at), at, found, data);
            try_stem(keywords, long_stem_at(at), at, found, data);
        }
    }
}

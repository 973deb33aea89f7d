#include "formats/ld_cache.h"

#include "formats/binary/view.h"

#include <string.h>

static const char OLD_MAGIC[] = "ld.so-1.7.0", NEW_MAGIC[] = "glibc-ld.so.cache1.1";

enum {
    OLD_HEADER = 16,
    OLD_ENTRY = 12,
    NEW_HEADER = 48,
    NEW_ENTRY = 24,
    LONGEST_PATH = 4096,
    MAX_COPIES = 64
};

static size_t read_u32(const char *at) {
    return (size_t)little_endian((const uint8_t *)at, 4);
}

static const char *string_at(Slice cache, size_t offset) {
    if (offset >= cache.len) return NULL;
    size_t room = cache.len - offset;
    return memchr(cache.data + offset, '\0', room < LONGEST_PATH ? room : LONGEST_PATH) ? cache.data + offset
                                                                                        : NULL;
}

/* Before glibc 2.32, a table in the old format comes first. */
static Slice skip_old_table(Slice cache) {
    if (cache.len < OLD_HEADER || memcmp(cache.data, OLD_MAGIC, strlen(OLD_MAGIC)) != 0) return cache;
    uint64_t end = (OLD_HEADER + (uint64_t)read_u32(cache.data + 12) * OLD_ENTRY + 7) / 8 * 8;
    return end <= cache.len ? (Slice){cache.data + end, cache.len - (size_t)end} : (Slice){0};
}

TextList ld_cache_lookup(Arena *arena, Slice cache, const char *name) {
    TextList paths = {0};
    cache = skip_old_table(cache);
    if (cache.len < NEW_HEADER || memcmp(cache.data, NEW_MAGIC, strlen(NEW_MAGIC)) != 0) return paths;
    size_t count = read_u32(cache.data + 20), room = (cache.len - NEW_HEADER) / NEW_ENTRY;
    for (size_t i = 0; i < count && i < room && paths.len < MAX_COPIES; i++) {
        const char *entry = cache.data + NEW_HEADER + i * NEW_ENTRY;
        if (!text_equals(string_at(cache, read_u32(entry + 4)), name)) continue;
        const char *path = string_at(cache, read_u32(entry + 8));
        if (path) VEC_PUSH(arena, paths, text_copy(arena, path));
    }
    return paths;
}

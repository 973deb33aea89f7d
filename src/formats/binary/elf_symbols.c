/* The dynamic symbols of a 64-bit ELF file, by the System V ABI and the LSB's "Symbol Versioning". */
#include "formats/binary/symbols.h"

#include "formats/binary/elf_file.h"

#include <string.h>

enum {
    TAG_PLT_SIZE = 2,
    TAG_OLD_HASH = 4,
    TAG_SYMBOLS = 6,
    TAG_RELOCATIONS,
    TAG_RELOCATIONS_SIZE,
    TAG_STRINGS_SIZE = 10,
    TAG_PLT = 23,
    TAG_GNU_HASH = 0x6ffffef5,
    TAG_VERSION_INDICES = 0x6ffffff0,
    TAG_RELATIVE_COUNT = 0x6ffffff9,
    TAG_VERSIONS = 0x6ffffffc,
    TAG_NEEDED_VERSIONS = 0x6ffffffe,
};
enum { TAG_ROW = 16, SYMBOL_ROW = 24, RELOCATION_ROW = 24, BINDING_LOCAL = 0, BINDING_GLOBAL = 1 };
enum { VERSION_IS_BASE = 1, VERSION_IS_WEAK = 2, VERSION_IS_HIDDEN = 0x8000, OLDEST_VERSION = 2 };
/* Real chains have a few links, and glibc defines some forty versions. */
enum { MAX_CHAIN = 1024, MAX_VERSIONS = 4096 };

static uint64_t tag_value(Slice tags, uint64_t tag) {
    for (uint64_t at = 0; number_at(tags, at, 8); at += TAG_ROW)
        if (number_at(tags, at, 8) == tag) return number_at(tags, at + 8, 8);
    return 0;
}

static Slice part_of(Slice bytes, uint64_t start, uint64_t end) {
    return start < end && end <= bytes.len ? (Slice){bytes.data + start, (size_t)(end - start)} : (Slice){0};
}

static const char *string_at(const Symbols *symbols, uint64_t offset) {
    return offset < symbols->strings.len ? symbols->strings.data + offset : "";
}

static void set_version(Arena *arena, Symbols *symbols, uint64_t index, Symbol version) {
    if (index >= MAX_VERSIONS) return;
    while (symbols->versions.len <= index) VEC_PUSH(arena, symbols->versions, (Symbol){0});
    symbols->versions.items[index] = version;
}

static void read_defined_versions(Arena *arena, Symbols *symbols, Slice table) {
    for (uint64_t at = 0, next = 1, rows = 0; next && at < table.len && rows++ < MAX_VERSIONS; at += next) {
        const char *name = string_at(symbols, number_at(table, at + number_at(table, at + 12, 4), 4));
        if (!(number_at(table, at + 2, 2) & VERSION_IS_BASE))
            set_version(arena, symbols, number_at(table, at + 4, 2), (Symbol){.version = name});
        next = number_at(table, at + 16, 4);
    }
}

static void read_needed_versions(Arena *arena, Symbols *symbols, Slice table) {
    size_t rows = 0;
    for (uint64_t at = 0, next = 1; next && at < table.len && rows < MAX_VERSIONS; at += next) {
        const char *library = string_at(symbols, number_at(table, at + 4, 4));
        for (uint64_t row = at + number_at(table, at + 8, 4), step = 1; step && rows++ < MAX_VERSIONS;
             row += step) {
            Symbol version = {NULL, string_at(symbols, number_at(table, row + 8, 4)), .library = library};
            set_version(arena, symbols, number_at(table, row + 6, 2) & ~(uint64_t)VERSION_IS_HIDDEN, version);
            if (!(number_at(table, row + 4, 2) & VERSION_IS_WEAK))
                VEC_PUSH(arena, symbols->needed_versions, version);
            step = number_at(table, row + 12, 4);
        }
        next = number_at(table, at + 12, 4);
    }
}

bool elf_symbols_open(Arena *arena, Slice file, Symbols *symbols) {
    ElfFile elf;
    ElfSegment segment;
    Slice tags = {0};
    if (!elf_open(view_of(file), &elf, NULL) || elf.word != 8 || elf.segment_count > MAX_CHAIN) return false;
    for (uint64_t i = 0; i < elf.segment_count && elf_segment(&elf, i, &segment, NULL); i++) {
        Slice bytes = part_of(file, segment.offset, segment.offset + segment.size);
        if (segment.type == SEGMENT_LOAD)
            VEC_PUSH(arena, symbols->regions, ((Region){segment.address, bytes}));
        if (segment.type == SEGMENT_DYNAMIC) tags = bytes;
    }
    symbols->strings =
        part_of(symbols_at(symbols, tag_value(tags, TAG_STRINGS)), 0, tag_value(tags, TAG_STRINGS_SIZE));
    if (!symbols->strings.len || symbols->strings.data[symbols->strings.len - 1]) return false;
    symbols->entries = symbols_at(symbols, tag_value(tags, TAG_SYMBOLS));
    symbols->gnu_hash = symbols_at(symbols, tag_value(tags, TAG_GNU_HASH));
    symbols->old_hash = symbols_at(symbols, tag_value(tags, TAG_OLD_HASH));
    symbols->version_indices = symbols_at(symbols, tag_value(tags, TAG_VERSION_INDICES));
    /* The relative ones come first, name no symbol, and are most of the table. */
    symbols->relocations[0] =
        part_of(symbols_at(symbols, tag_value(tags, TAG_RELOCATIONS)),
                tag_value(tags, TAG_RELATIVE_COUNT) * RELOCATION_ROW, tag_value(tags, TAG_RELOCATIONS_SIZE));
    symbols->relocations[1] =
        part_of(symbols_at(symbols, tag_value(tags, TAG_PLT)), 0, tag_value(tags, TAG_PLT_SIZE));
    read_defined_versions(arena, symbols, symbols_at(symbols, tag_value(tags, TAG_VERSIONS)));
    read_needed_versions(arena, symbols, symbols_at(symbols, tag_value(tags, TAG_NEEDED_VERSIONS)));
    return symbols->entries.len && (symbols->gnu_hash.len || symbols->old_hash.len);
}

static bool is_defined(const Symbols *symbols, uint64_t index) {
    return number_at(symbols->entries, index * SYMBOL_ROW + 6, 2) != 0;
}

static uint64_t binding_of(const Symbols *symbols, uint64_t index) {
    return number_at(symbols->entries, index * SYMBOL_ROW + 4, 1) >> 4;
}

static Symbol symbol_at(const Symbols *symbols, uint64_t index) {
    uint64_t version = number_at(symbols->version_indices, index * 2, 2) & ~(uint64_t)VERSION_IS_HIDDEN;
    Symbol symbol = version < symbols->versions.len ? symbols->versions.items[version] : (Symbol){0};
    symbol.name = string_at(symbols, number_at(symbols->entries, index * SYMBOL_ROW, 4));
    return symbol;
}

static uint32_t gnu_hash_of(const char *name) {
    uint32_t hash = 5381;
    while (*name) hash = hash * 33 + (uint8_t)*name++;
    return hash;
}

static Symbol needed_at(const Symbols *symbols, uint64_t index) {
    Symbol symbol = symbol_at(symbols, index);
    symbol.hash = gnu_hash_of(symbol.name);
    return symbol;
}

/* By its relocations, since linkers leave undefined symbols in the table that nothing uses. */
SymbolList elf_symbols_needed(Arena *arena, const Symbols *symbols) {
    SymbolList needed = {0};
    VEC_EACH (const Symbol, version, symbols->needed_versions) VEC_PUSH(arena, needed, *version);
    for (const Slice *table = symbols->relocations; table < symbols->relocations + 2; table++)
        for (uint64_t at = 0, previous = 0; at < table->len; at += RELOCATION_ROW) {
            uint64_t index = number_at(*table, at + 12, 4);
            if (index != previous && !is_defined(symbols, index) &&
                binding_of(symbols, index) == BINDING_GLOBAL)
                VEC_PUSH(arena, needed, needed_at(symbols, index));
            previous = index;
        }
    return needed;
}

static bool answers(const Symbols *symbols, uint64_t index, Symbol wanted) {
    if (!is_defined(symbols, index) || binding_of(symbols, index) == BINDING_LOCAL) return false;
    Symbol found = symbol_at(symbols, index);
    uint64_t version = number_at(symbols->version_indices, index * 2, 2);
    if (strcmp(found.name, wanted.name) != 0) return false;
    if (wanted.version && found.version) return text_equals(wanted.version, found.version);
    return version < VERSION_IS_HIDDEN || (!wanted.version && version == VERSION_IS_HIDDEN + OLDEST_VERSION);
}

static bool in_gnu_hash(const Symbols *symbols, Symbol wanted) {
    Slice table = symbols->gnu_hash;
    uint32_t hash = wanted.hash ? wanted.hash : gnu_hash_of(wanted.name);
    uint64_t buckets = number_at(table, 0, 4), first = number_at(table, 4, 4),
             start = 16 + number_at(table, 8, 4) * 8;
    uint64_t index = buckets ? number_at(table, start + hash % buckets * 4, 4) : 0;
    for (int links = 0; index && index >= first && links < MAX_CHAIN; links++, index++) {
        uint64_t link = number_at(table, start + (buckets + index - first) * 4, 4);
        if ((link | 1) == (hash | 1) && answers(symbols, index, wanted)) return true;
        if (link & 1) break;
    }
    return false;
}

static bool in_old_hash(const Symbols *symbols, Symbol wanted) {
    Slice table = symbols->old_hash;
    uint32_t hash = 0;
    for (const char *at = wanted.name; *at; at++) {
        hash = (hash << 4) + (uint8_t)*at;
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    uint64_t buckets = number_at(table, 0, 4),
             index = buckets ? number_at(table, 8 + hash % buckets * 4, 4) : 0;
    for (int links = 0; index && links < MAX_CHAIN; links++) {
        if (answers(symbols, index, wanted)) return true;
        index = number_at(table, 8 + (buckets + index) * 4, 4);
    }
    return false;
}

/* A library that defines no version at all gets only a warning. */
static bool has_version(const Symbols *symbols, const char *wanted) {
    bool any = false;
    VEC_EACH (const Symbol, version, symbols->versions) {
        if (!version->version || version->library) continue;
        if (text_equals(version->version, wanted)) return true;
        any = true;
    }
    return !any;
}

bool elf_symbols_define(const Symbols *symbols, Symbol wanted) {
    if (!wanted.name) return has_version(symbols, wanted.version);
    return symbols->gnu_hash.len ? in_gnu_hash(symbols, wanted) : in_old_hash(symbols, wanted);
}

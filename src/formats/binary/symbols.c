#include "formats/binary/symbols.h"

#include "formats/binary/readers.h"

#include <string.h>

enum { PE_IMPORT_ROW = 20, PE_HINT = 2, MAX_PE_SYMBOLS = 1 << 20, MAX_PE_NAME = 1 << 13 };

static const char *pe_text(const Symbols *symbols, uint64_t address) {
    Slice bytes = symbols_at(symbols, address);
    return bytes.len && memchr(bytes.data, 0, bytes.len < MAX_PE_NAME ? bytes.len : MAX_PE_NAME) ? bytes.data
                                                                                                 : "";
}

static SymbolList pe_needed(Arena *arena, const Symbols *symbols) {
    SymbolList needed = {0};
    size_t rows = 0;
    for (uint64_t row = 0; number_at(symbols->imports, row + 12, 4); row += PE_IMPORT_ROW) {
        const char *library = pe_text(symbols, number_at(symbols->imports, row + 12, 4));
        Slice table = symbols_at(symbols, number_at(symbols->imports, row, 4));
        for (uint64_t at = 0, entry = 0; (entry = number_at(table, at, 8)) && ++rows < MAX_PE_SYMBOLS;
             at += 8) {
            bool by_ordinal = entry >> 63;
            if (!by_ordinal)
                VEC_PUSH(arena, needed, ((Symbol){pe_text(symbols, entry + PE_HINT), .library = library}));
        }
    }
    return needed;
}

/* The names are sorted, and Windows too searches them by halves. */
static bool pe_defines(const Symbols *symbols, const char *name) {
    Slice names = symbols_at(symbols, number_at(symbols->exports, 32, 4));
    for (uint64_t low = 0, high = number_at(symbols->exports, 24, 4); low < high;) {
        uint64_t middle = low + (high - low) / 2;
        int order = strcmp(name, pe_text(symbols, number_at(names, middle * 4, 4)));
        if (!order) return true;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return false;
}

bool symbols_open(Arena *arena, Slice file, Symbols *symbols) {
    BinaryFormat format = FORMAT_NONE;
    if (!format_of(view_of(file), &format, NULL)) return false;
    *symbols = (Symbols){.is_pe = format == FORMAT_PE};
    return symbols->is_pe ? pe_symbols_open(arena, file, symbols)
                          : format == FORMAT_ELF && elf_symbols_open(arena, file, symbols);
}

SymbolList symbols_needed(Arena *arena, const Symbols *symbols) {
    return symbols->is_pe ? pe_needed(arena, symbols) : elf_symbols_needed(arena, symbols);
}

bool symbols_define(const Symbols *symbols, Symbol wanted) {
    return symbols->is_pe ? pe_defines(symbols, wanted.name) : elf_symbols_define(symbols, wanted);
}

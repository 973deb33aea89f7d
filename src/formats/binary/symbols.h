/* The symbols that a program or library gives and takes, from the tables that the system's loader reads. */
#pragma once

#include "base/text.h"

#include <string.h>

/* Its texts point into the file. */
typedef struct {
    const char *name;    /* NULL for a need of the version alone */
    const char *version; /* NULL when any will do */
    const char *library; /* that is to give it; ELF says so only with a version */
    uint32_t hash;       /* of the name, which is looked up in many libraries; 0 when not worked out */
} Symbol;
typedef VEC(Symbol) SymbolList;

/* A part of the file, and the address at which it is loaded. */
typedef struct {
    uint64_t address;
    Slice bytes;
} Region;

typedef struct {
    VEC(Region) regions;
    bool is_pe;
    Slice exports, imports; /* of PE */
    Slice entries, strings, gnu_hash, old_hash, version_indices, relocations[2];
    SymbolList versions; /* by index; those that it defines have no library */
    SymbolList needed_versions;
} Symbols;

/* `file` must outlive them. False for one that is damaged or for 32 bits, of which nothing is then known. */
bool symbols_open(Arena *arena, Slice file, Symbols *symbols);
/* All that a load with immediate binding must find: versions first. Weak references are left out. */
SymbolList symbols_needed(Arena *arena, const Symbols *symbols);
bool symbols_define(const Symbols *symbols, Symbol wanted);

/* For the readers of each format. The bytes from an address to the end of its region; empty for none. */
Slice symbols_at(const Symbols *symbols, uint64_t address);
/* Zero beyond the end, which ends every table. */
static inline uint64_t number_at(Slice bytes, uint64_t offset, size_t len) {
    /* Every processor that CUDA runs on is little-endian, as these files are. */
    uint64_t number = 0;
    if (offset < bytes.len && len <= bytes.len - offset) memcpy(&number, bytes.data + offset, len);
    return number;
}

bool elf_symbols_open(Arena *arena, Slice file, Symbols *symbols);
SymbolList elf_symbols_needed(Arena *arena, const Symbols *symbols);
bool elf_symbols_define(const Symbols *symbols, Symbol wanted);
bool pe_symbols_open(Arena *arena, Slice file, Symbols *symbols);

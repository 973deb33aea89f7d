/* The tables of a little-endian ELF file, for host code and for cubins. */
#pragma once

#include "formats/binary/view.h"

enum { ELF_RELOCATABLE = 1, ELF_EXECUTABLE = 2, ELF_MACHINE_CUDA = 190 };
enum { SEGMENT_LOAD = 1, SEGMENT_DYNAMIC = 2, SEGMENT_INTERPRETER = 3, TAG_STRINGS = 5 };

typedef struct {
    View file, segments, sections, section_names;
    size_t word; /* 4 or 8 bytes */
    unsigned abi_version, type, machine;
    uint64_t version, flags, segment_count, section_count;
    uint64_t section_table, names_index; /* as in the header */
} ElfFile;

typedef struct {
    uint64_t type, offset, address, size;
} ElfSegment;

typedef struct {
    char name[24]; /* cut to fit */
    uint64_t offset, size;
    bool in_file;
} ElfSection;

/* The section table is opened apart, since it ends the file and a packed file is best read in order. */
bool elf_open(View file, ElfFile *elf, Error *err);
bool elf_open_sections(ElfFile *elf, Error *err);
bool elf_segment(const ElfFile *elf, uint64_t index, ElfSegment *segment, Error *err);
bool elf_section(const ElfFile *elf, uint64_t index, ElfSection *section, Error *err);

/* Offsets are those of the System V ABI, written in words so that they serve both classes. */
#include "formats/binary/elf_file.h"

enum { LARGEST_HEADER = 64, NO_BITS = 8, INDEX_IS_ELSEWHERE = 0xffff };

static size_t segment_size(const ElfFile *elf) {
    return 8 + 6 * elf->word;
}

static size_t section_size(const ElfFile *elf) {
    return 16 + 6 * elf->word;
}

bool elf_open(View file, ElfFile *elf, Error *err) {
    uint8_t header[LARGEST_HEADER];
    *elf = (ElfFile){.file = file};
    if (!view_read(file, 0, header, 16, "the ELF header", err)) return false;
    if (header[5] == 2)
        return error_set(err, ERR_INPUT, "it is for a big-endian processor, and CUDA has none");
    if (header[5] != 1 || (header[4] != 1 && header[4] != 2))
        return damaged(err, "the ELF header is garbled");
    size_t word = elf->word = header[4] == 1 ? 4 : 8;
    if (!view_read(file, 0, header, 40 + 3 * word, "the ELF header", err)) return false;
    const uint8_t *counts = header + 28 + 3 * word;
    elf->abi_version = header[8];
    elf->type = (unsigned)little_endian(header + 16, 2);
    elf->machine = (unsigned)little_endian(header + 18, 2);
    elf->version = little_endian(header + 20, 4);
    elf->section_table = little_endian(header + 24 + 2 * word, word);
    elf->flags = little_endian(header + 24 + 3 * word, 4);
    elf->segment_count = little_endian(counts + 4, 2);
    elf->section_count = little_endian(counts + 8, 2);
    elf->names_index = little_endian(counts + 10, 2);
    return view_part(file, little_endian(header + 24 + word, word), elf->segment_count * segment_size(elf),
                     "the program header table", &elf->segments, err);
}

bool elf_open_sections(ElfFile *elf, Error *err) {
    static const char WHAT[] = "the section table";
    uint8_t row[LARGEST_HEADER];
    size_t word = elf->word, size = section_size(elf);
    if (!elf->section_table) {
        elf->section_count = 0;
        return true;
    }
    /* Numbers too large for the header are in the first row. */
    if (!view_read(elf->file, elf->section_table, row, size, WHAT, err)) return false;
    if (!elf->section_count) elf->section_count = little_endian(row + 8 + 3 * word, 4);
    if (elf->names_index == INDEX_IS_ELSEWHERE) elf->names_index = little_endian(row + 8 + 4 * word, 4);
    return view_part(elf->file, elf->section_table, elf->section_count * size, WHAT, &elf->sections, err) &&
           view_read(elf->sections, elf->names_index * size, row, size, WHAT, err) &&
           view_part(elf->file, little_endian(row + 8 + 2 * word, word),
                     little_endian(row + 8 + 3 * word, word), "the table of section names",
                     &elf->section_names, err);
}

bool elf_segment(const ElfFile *elf, uint64_t index, ElfSegment *segment, Error *err) {
    uint8_t row[LARGEST_HEADER];
    size_t word = elf->word, size = segment_size(elf);
    if (!view_read(elf->segments, index * size, row, size, "the program header table", err)) return false;
    *segment = (ElfSegment){little_endian(row, 4), little_endian(row + word, word),
                            little_endian(row + 2 * word, word), little_endian(row + 4 * word, word)};
    return true;
}

bool elf_section(const ElfFile *elf, uint64_t index, ElfSection *section, Error *err) {
    uint8_t row[LARGEST_HEADER];
    size_t word = elf->word, size = section_size(elf);
    if (!view_read(elf->sections, index * size, row, size, "the section table", err)) return false;
    section->offset = little_endian(row + 8 + 2 * word, word);
    section->size = little_endian(row + 8 + 3 * word, word);
    section->in_file = little_endian(row + 4, 4) != NO_BITS;
    return view_text(elf->section_names, little_endian(row, 4), section->name, sizeof section->name,
                     "a section's name", err);
}

/* Machine code for one architecture: an ELF file with NVIDIA's flags and notes. The flags are LLVM's
 * EF_CUDA_*; the notes are as CUDA 12.0 to 13.2 write them. */
#include "formats/binary/readers.h"

#include "formats/binary/elf_file.h"

enum {
    NEW_ABI = 8,
    OLD_FLAG_ONE_ARCHITECTURE = 0x800,
    NEW_FLAG_ONE_ARCHITECTURE = 0x8,
    ATTRIBUTE_WITH_DATA = 4,
    ATTRIBUTE_ONE_ARCHITECTURE = 9,
    NOTE_TOOLKIT_OFFSET = 28,
};

/* 124 is CUDA 12.4. Releases before 5.5 put ELF's own version, 1, in its place. */
static Version toolkit_from(uint64_t number) {
    return number >= 55 && number < 1000 ? version_make((int)number / 10, (int)number % 10) : (Version){0};
}

static bool read_attributes(View attributes, Cubin *cubin, Error *err) {
    uint8_t row[4];
    for (uint64_t offset = 0; offset + sizeof row <= attributes.size; offset += sizeof row) {
        if (!view_read(attributes, offset, row, sizeof row, "a cubin's attribute", err)) return false;
        if (row[0] == ATTRIBUTE_WITH_DATA) offset += little_endian(row + 2, 2);
        else if (row[1] == ATTRIBUTE_ONE_ARCHITECTURE && row[2]) cubin->code.suffix = 'a';
    }
    return true;
}

bool cubin_read(View file, Cubin *cubin, Error *err) {
    ElfFile elf;
    View attributes = {0}, note = {0};
    if (!elf_open(file, &elf, err) || !elf_open_sections(&elf, err)) return false;
    bool new_abi = elf.abi_version >= NEW_ABI;
    bool alone = elf.flags & (new_abi ? NEW_FLAG_ONE_ARCHITECTURE : OLD_FLAG_ONE_ARCHITECTURE);
    *cubin = (Cubin){
        .code = {CODE_MACHINE, (int)(elf.flags >> (new_abi ? 8 : 0) & 0xff), alone ? 'a' : 0, .images = 1},
        .built_with = toolkit_from(elf.version),
    };
    for (uint64_t i = 0; i < elf.section_count; i++) {
        ElfSection section;
        if (!elf_section(&elf, i, &section, err)) return false;
        cubin->has_functions |= text_starts_with(section.name, ".text.");
        View *wanted = text_equals(section.name, ".nv.compat")        ? &attributes
                       : text_equals(section.name, ".note.nv.cuinfo") ? &note
                                                                      : NULL;
        if (wanted && !view_part(file, section.offset, section.size, "a cubin's note", wanted, err))
            return false;
    }
    uint8_t number[4];
    if (view_read(note, NOTE_TOOLKIT_OFFSET, number, sizeof number, "a cubin's note", NULL))
        cubin->built_with = toolkit_from(little_endian(number, sizeof number));
    return read_attributes(attributes, cubin, err);
}

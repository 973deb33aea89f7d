/* Windows programs, DLLs and objects, by Microsoft's "PE Format". */
#include "formats/binary/readers.h"

#include "formats/binary/symbols.h"

#include <string.h>

enum { FILE_HEADER = 20, BIG_FILE_HEADER = 56, SECTION_ROW = 40, SYMBOL_ROW = 18, BIG_SYMBOL_ROW = 20 };
enum { IMPORT_ROW = 20, IS_DLL = 0x2000, MAGIC_64_BIT = 0x20b, MAX_IMAGE_SECTIONS = 1024 };
enum { DIRECTORY_EXPORTS, DIRECTORY_IMPORTS };

typedef struct {
    View file, table;
    uint64_t count;
    uint64_t long_names; /* where an object keeps names of more than eight characters */
} Sections;

typedef struct {
    char name[24];
    uint64_t address, offset, size;
} Section;

static const char *processor_name(uint64_t machine) {
    return machine == 0x8664 ? "x86_64" : machine == 0x14c ? "x86" : machine == 0xaa64 ? "aarch64" : NULL;
}

static bool read_section(const Sections *sections, uint64_t index, Section *section, Error *err) {
    uint8_t row[SECTION_ROW];
    if (!view_read(sections->table, index * sizeof row, row, sizeof row, "the section table", err))
        return false;
    *section = (Section){.address = little_endian(row + 12, 4),
                         .size = little_endian(row + 16, 4),
                         .offset = little_endian(row + 20, 4)};
    if (!section->offset) section->size = 0;
    memcpy(section->name, row, 8);
    int place = 0;
    return row[0] != '/' || !sections->long_names || !text_to_int(section->name + 1, &place) ||
           view_text(sections->file, sections->long_names + (uint64_t)place, section->name,
                     sizeof section->name, "a section's name", err);
}

static bool read_code(BinaryReader *reader, const Sections *sections, Error *err) {
    uint64_t unread = sections->file.size;
    for (uint64_t i = 0; i < sections->count; i++) {
        Section section;
        View bytes;
        if (!read_section(sections, i, &section, err) ||
            !view_part(sections->file, section.offset, section.size, "a section", &bytes, err) ||
            !read_code_section(reader, section.name, sections->file, section.offset, section.size, &unread,
                               err))
            return false;
    }
    return true;
}

/* The bytes from an address to the end of its section. */
static bool view_at(const Sections *sections, uint64_t address, View *view, Error *err) {
    for (uint64_t i = 0; i < sections->count; i++) {
        Section section;
        if (!read_section(sections, i, &section, err)) return false;
        uint64_t within = address - section.address;
        if (within < section.size)
            return view_part(sections->file, section.offset + within, section.size - within, "a section",
                             view, err);
    }
    return damaged(err, "the import table lies in no section");
}

static bool read_imports(BinaryReader *reader, const Sections *sections, uint64_t address, Error *err) {
    View table = {0}, text = {0};
    if (!view_at(sections, address, &table, err)) return false;
    for (uint64_t i = 0; i <= MAX_IMPORTS; i++) {
        uint8_t row[IMPORT_ROW];
        char name[MAX_NAME_BYTES];
        if (!view_read(table, i * sizeof row, row, sizeof row, "the import table", err)) return false;
        uint64_t name_address = little_endian(row + 12, 4);
        if (!name_address) return true;
        if (!view_at(sections, name_address, &text, err) ||
            !view_text(text, 0, name, sizeof name, "a library's name", err))
            return false;
        VEC_PUSH(reader->arena, reader->binary->needs, text_copy(reader->arena, name));
    }
    return beyond_limit(err, MAX_IMPORTS, "imported libraries");
}

static bool open_sections(View file, uint64_t offset, uint64_t count, Sections *sections, Error *err) {
    *sections = (Sections){.file = file, .count = count};
    return view_part(file, offset, count * SECTION_ROW, "the section table", &sections->table, err);
}

typedef struct {
    uint8_t header[4 + FILE_HEADER], optional[128];
    Sections sections;
} Image;

static bool open_image(View file, Image *image, Error *err) {
    static const char WHAT[] = "the PE header";
    uint8_t pointer[4];
    *image = (Image){0};
    if (!view_read(file, 0x3c, pointer, sizeof pointer, WHAT, err)) return false;
    uint64_t start = little_endian(pointer, 4);
    if (!view_read(file, start, image->header, sizeof image->header, WHAT, err)) return false;
    if (memcmp(image->header, "PE\0\0", 4) != 0) return damaged(err, "%s is garbled", WHAT);
    size_t size = (size_t)little_endian(image->header + 20, 2);
    start += sizeof image->header;
    return view_read(file, start, image->optional,
                     size < sizeof image->optional ? size : sizeof image->optional, WHAT, err) &&
           open_sections(file, start + size, little_endian(image->header + 6, 2), &image->sections, err) &&
           (image->sections.count <= MAX_IMAGE_SECTIONS || beyond_limit(err, MAX_IMAGE_SECTIONS, "sections"));
}

static bool is_64_bit(const Image *image) {
    return little_endian(image->optional, 2) == MAGIC_64_BIT;
}

static uint64_t directory_address(const Image *image, size_t directory) {
    return little_endian(image->optional + (is_64_bit(image) ? 112 : 96) + 8 * directory, 4);
}

bool read_pe(BinaryReader *reader, View file, Error *err) {
    Image image;
    if (!open_image(file, &image, err)) return false;
    reader->binary->kind =
        little_endian(image.header + 22, 2) & IS_DLL ? BINARY_SHARED_LIBRARY : BINARY_PROGRAM;
    reader->binary->os = OS_WINDOWS;
    reader->binary->arch = processor_name(little_endian(image.header + 4, 2));
    uint64_t imports = directory_address(&image, DIRECTORY_IMPORTS);
    return (!imports || read_imports(reader, &image.sections, imports, err)) &&
           read_code(reader, &image.sections, err);
}

bool pe_symbols_open(Arena *arena, Slice file, Symbols *symbols) {
    Image image;
    if (!open_image(view_of(file), &image, NULL) || !is_64_bit(&image)) return false;
    for (uint64_t i = 0; i < image.sections.count; i++) {
        Section section;
        if (!read_section(&image.sections, i, &section, NULL) || section.offset + section.size > file.len)
            return false;
        VEC_PUSH(arena, symbols->regions,
                 ((Region){section.address, {file.data + section.offset, (size_t)section.size}}));
    }
    symbols->exports = symbols_at(symbols, directory_address(&image, DIRECTORY_EXPORTS));
    symbols->imports = symbols_at(symbols, directory_address(&image, DIRECTORY_IMPORTS));
    return true;
}

bool read_coff(BinaryReader *reader, View file, Error *err) {
    /* The class that marks /bigobj. Import stubs and /GL's objects start alike, and have no sections. */
    static const uint8_t BIG_OBJECT[] = {0xc7, 0xa1, 0xba, 0xd1};
    uint8_t header[BIG_FILE_HEADER] = {0};
    if (!view_read(file, 0, header, FILE_HEADER, "the COFF header", err)) return false;
    bool big = little_endian(header, 2) == 0;
    reader->binary->kind = BINARY_OBJECT;
    reader->binary->os = OS_WINDOWS;
    reader->binary->arch = processor_name(little_endian(header + (big ? 6 : 0), 2));
    if (big && memcmp(header + 12, BIG_OBJECT, sizeof BIG_OBJECT) != 0) {
        reader->binary->opaque |= little_endian(header + 4, 2) != 0;
        return true;
    }
    Sections sections;
    if (big ? !view_read(file, 0, header, sizeof header, "the COFF header", err) ||
                  !open_sections(file, sizeof header, little_endian(header + 44, 4), &sections, err)
            : !open_sections(file, FILE_HEADER + little_endian(header + 16, 2), little_endian(header + 2, 2),
                             &sections, err))
        return false;
    const uint8_t *symbols = header + (big ? 48 : 8);
    sections.long_names =
        little_endian(symbols, 4) + little_endian(symbols + 4, 4) * (big ? BIG_SYMBOL_ROW : SYMBOL_ROW);
    return read_code(reader, &sections, err);
}

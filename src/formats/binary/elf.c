/* Linux programs, libraries and objects. */
#include "formats/binary/readers.h"

#include "formats/binary/elf_file.h"

enum { TAG_END, TAG_NEEDED, TAG_SONAME = 14, TAG_RPATH, TAG_RUNPATH = 29, TAG_FLAGS_1 = 0x6ffffffb };
enum { FLAG_NO_DEFAULT_FOLDERS = 0x800 };

typedef struct {
    uint64_t tag, value;
} Tag;
typedef VEC(Tag) TagList;

static const char *processor_name(unsigned machine) {
    switch (machine) {
    case 3: return "x86";
    case 21: return "ppc64le";
    case 40: return "arm";
    case 62: return "x86_64";
    case 183: return "aarch64";
    default: return NULL;
    }
}

/* Keeps the tags that concern the loader, and gives the address of the strings. */
static bool read_tags(Arena *arena, const ElfFile *elf, ElfSegment dynamic, TagList *tags, uint64_t *strings,
                      Error *err) {
    static const char WHAT[] = "the dynamic section";
    uint8_t row[16];
    size_t size = 2 * elf->word;
    View table;
    if (!dynamic.size) return true;
    if (!view_part(elf->file, dynamic.offset, dynamic.size, WHAT, &table, err)) return false;
    for (uint64_t offset = 0; offset + size <= table.size; offset += size) {
        if (!view_read(table, offset, row, size, WHAT, err)) return false;
        Tag tag = {little_endian(row, elf->word), little_endian(row + elf->word, elf->word)};
        if (tag.tag == TAG_END) break;
        if (tag.tag == TAG_STRINGS) *strings = tag.value;
        if (tag.tag == TAG_NEEDED || tag.tag == TAG_SONAME || tag.tag == TAG_RPATH ||
            tag.tag == TAG_RUNPATH || tag.tag == TAG_FLAGS_1)
            VEC_PUSH(arena, *tags, tag);
        if (tags->len > MAX_IMPORTS) return beyond_limit(err, MAX_IMPORTS, "imported libraries");
    }
    return true;
}

static bool read_tag_texts(BinaryReader *reader, View strings, TagList tags, Error *err) {
    Binary *binary = reader->binary;
    char name[MAX_NAME_BYTES];
    VEC_EACH (const Tag, tag, tags) {
        if (tag->tag == TAG_FLAGS_1) {
            binary->skips_default_folders = tag->value & FLAG_NO_DEFAULT_FOLDERS;
            continue;
        }
        const char **search_path = tag->tag == TAG_RPATH     ? &binary->rpath
                                   : tag->tag == TAG_RUNPATH ? &binary->runpath
                                                             : NULL;
        if (search_path && *search_path) continue;
        size_t room = search_path ? SCRATCH_BYTES : sizeof name;
        char *text = search_path ? reader->scratch : name;
        if (!view_text(strings, tag->value, text, room, "a library's name", err)) return false;
        const char *copy = text_copy(reader->arena, text);
        if (search_path) *search_path = copy;
        else if (tag->tag == TAG_SONAME) binary->own_name = copy;
        else VEC_PUSH(reader->arena, binary->needs, copy);
    }
    return true;
}

static bool read_imports(BinaryReader *reader, const ElfFile *elf, Error *err) {
    ElfSegment segment, dynamic = {0};
    TagList tags = {0};
    uint64_t address = 0;
    ElfSegment interpreter = {0};
    for (uint64_t i = 0; i < elf->segment_count; i++) {
        if (!elf_segment(elf, i, &segment, err)) return false;
        if (segment.type == SEGMENT_DYNAMIC) dynamic = segment;
        if (segment.type == SEGMENT_INTERPRETER) interpreter = segment;
    }
    if (interpreter.size) {
        if (!view_text(elf->file, interpreter.offset, reader->scratch, MAX_NAME_BYTES, "the interpreter",
                       err))
            return false;
        reader->binary->interpreter = text_copy(reader->arena, reader->scratch);
    }
    if (!read_tags(reader->arena, elf, dynamic, &tags, &address, err)) return false;
    for (uint64_t i = 0; i < elf->segment_count && tags.len; i++) {
        View loaded, strings;
        if (!elf_segment(elf, i, &segment, err)) return false;
        uint64_t within = address - segment.address;
        if (segment.type != SEGMENT_LOAD || within >= segment.size) continue;
        if (!view_part(elf->file, segment.offset, segment.size, "a segment", &loaded, err) ||
            !view_part(loaded, within, segment.size - within, "a segment", &strings, err) ||
            !read_tag_texts(reader, strings, tags, err))
            return false;
        break;
    }
    if (elf->type == ELF_EXECUTABLE || (interpreter.size && !reader->binary->own_name))
        reader->binary->kind = BINARY_PROGRAM;
    return true;
}

static bool read_lone_cubin(BinaryReader *reader, View file, Error *err) {
    Cubin cubin;
    if (!cubin_read(file, &cubin, err)) return false;
    reader->binary->kind = BINARY_CUBIN;
    reader->binary->built_with = cubin.built_with;
    return add_lone_code(reader, cubin.code, err);
}

bool read_elf(BinaryReader *reader, View file, Error *err) {
    Binary *binary = reader->binary;
    ElfFile elf;
    if (!elf_open(file, &elf, err)) return false;
    if (elf.machine == ELF_MACHINE_CUDA && !reader->imports_only) return read_lone_cubin(reader, file, err);
    binary->kind = elf.type == ELF_RELOCATABLE ? BINARY_OBJECT : BINARY_SHARED_LIBRARY;
    binary->os = OS_LINUX;
    binary->arch = processor_name(elf.machine);
    if (!read_imports(reader, &elf, err) || !elf_open_sections(&elf, err)) return false;
    binary->opaque |= !elf.section_count;

    /* All rows before any code, so that a packed file is rewound only once. */
    VEC(ElfSection) sections = {0};
    for (uint64_t i = 0; i < elf.section_count; i++) {
        ElfSection section;
        if (!elf_section(&elf, i, &section, err)) return false;
        if (section.in_file && text_contains(section.name, "fatbin"))
            VEC_PUSH(reader->arena, sections, section);
    }
    uint64_t unread = file.size;
    VEC_EACH (const ElfSection, section, sections)
        if (!read_code_section(reader, section->name, file, section->offset, section->size, &unread, err))
            return false;
    return true;
}

/* Tells a file's format from its first bytes, whatever its name. */
#include "formats/binary/readers.h"

#include <string.h>

bool format_of(View file, BinaryFormat *format, Error *err) {
    static const struct {
        const char *bytes;
        size_t len;
        BinaryFormat format;
    } SIGNATURES[] = {
        {"\177ELF", 4, FORMAT_ELF},
        {"MZ", 2, FORMAT_PE},
        {"\x50\xED\x55\xBA", 4, FORMAT_FATBIN},
        {"!<arch>\n", 8, FORMAT_AR},
        {"!<thin>\n", 8, FORMAT_THIN_AR},
        {"PK\3\4", 4, FORMAT_ZIP},
        {"PK\5\6", 4, FORMAT_ZIP},
        {"\x64\x86", 2, FORMAT_COFF},
        {"\x64\xAA", 2, FORMAT_COFF},
        {"\x4C\x01", 2, FORMAT_COFF},
        {"\0\0\xFF\xFF", 4, FORMAT_COFF},
    };
    char start[64];
    size_t len = file.size < sizeof start ? (size_t)file.size : sizeof start;
    *format = FORMAT_NONE;
    if (!view_read(file, 0, start, len, "the file", err)) return false;
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
        if (len >= SIGNATURES[i].len && memcmp(start, SIGNATURES[i].bytes, SIGNATURES[i].len) == 0)
            *format = SIGNATURES[i].format;
    /* Text can start with "MZ" too, and a DOS header has zeros. */
    if (*format == FORMAT_PE && !memchr(start, 0, len)) *format = FORMAT_NONE;
    return true;
}

bool read_compiled(BinaryReader *reader, View file, BinaryFormat format, Error *err) {
    if (format == FORMAT_ELF) return read_elf(reader, file, err);
    if (format == FORMAT_PE) return read_pe(reader, file, err);
    if (format == FORMAT_COFF) return read_coff(reader, file, err);
    reader->binary->kind = BINARY_FATBIN;
    return read_containers(reader, file, ROLE_LOADED, err);
}

/* .a and .lib files. libarchive cannot serve: it refuses the name table of Microsoft's. */
#include "formats/binary/readers.h"

#include <stdlib.h>
#include <string.h>

enum { SIGNATURE = 8, MEMBER_HEADER = 60, SIZE_FIELD = 48, END_MARK = 58 };

bool read_static_library(BinaryReader *reader, View file, Error *err) {
    static const char WHAT[] = "a member of the library";
    for (uint64_t offset = SIGNATURE; offset < file.size;) {
        char header[MEMBER_HEADER + 1] = {0};
        if (!view_read(file, offset, header, MEMBER_HEADER, WHAT, err)) return false;
        if (strcmp(header + END_MARK, "`\n") != 0) return damaged(err, "%s is garbled", WHAT);
        View member;
        BinaryFormat format = FORMAT_NONE;
        if (!view_part(file, offset + MEMBER_HEADER, strtoull(header + SIZE_FIELD, NULL, 10), WHAT, &member,
                       err))
            return false;
        /* The index and the name table are called "/" and "//"; "/123" is a member with a long name. */
        bool is_table = header[0] == '/' && (header[1] < '0' || header[1] > '9');
        if (!is_table && !format_of(member, &format, err)) return false;
        if ((format == FORMAT_ELF || format == FORMAT_COFF) && !read_compiled(reader, member, format, err))
            return false;
        offset += MEMBER_HEADER + member.size + member.size % 2;
    }
    reader->binary->kind = BINARY_STATIC_LIBRARY;
    reader->binary->needs.len = 0;
    return true;
}

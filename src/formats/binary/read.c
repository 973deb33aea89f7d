/* Reads a file of any of the formats, from memory or from disk. */
#include "formats/binary/readers.h"

#include "base/encoding.h"
#include "base/pattern.h"
#include "platform/file.h"
#include "platform/fs.h"

#include <stdio.h>
#include <string.h>

static bool read_ptx(BinaryReader *reader, View file, Error *err) {
    Arena *arena = reader->arena;
    if (!view_text(file, 0, reader->scratch, SCRATCH_BYTES, "the file", err)) return false;
    const char *text = without_byte_order_mark(slice_of(reader->scratch)).data;
    Version isa = pattern_version(arena, "^[ \\t]*+\\.version[ \\t]+(\\d{1,3}\\.\\d{1,3})", text);
    const char *target = pattern_capture(arena, "^[ \\t]*+\\.target[ \\t]+sm_(\\d{2,4}[af]?)\\b", text);
    if (!version_known(isa) || !target) {
        error_set(err, ERR_INPUT, "it is no program, library, object, cubin, fat binary, PTX or wheel");
        if (text_starts_with(text, "#!"))
            return error_remedy(err, "it is a script, so inspect the program that it starts");
        return error_remedy(err, "give a compiled file for Linux or Windows; 'cudaenv check' reads sources");
    }
    reader->binary->kind = BINARY_PTX;
    Code code = {CODE_PTX,
                 pattern_int(arena, "\\d+", target, 0),
                 target[strspn(target, "0123456789")],
                 isa.parts[0],
                 isa.parts[1],
                 .images = 1};
    return add_lone_code(reader, code, err);
}

static bool read_any(BinaryReader *reader, View file, Error *err) {
    BinaryFormat format = FORMAT_NONE;
    if (!file.size) return damaged(err, "it is empty");
    if (!format_of(file, &format, err)) return false;
    switch (format) {
    case FORMAT_NONE: return read_ptx(reader, file, err);
    case FORMAT_AR: return read_static_library(reader, file, err);
    case FORMAT_ZIP: return read_wheel(reader, file, err);
    case FORMAT_THIN_AR:
        error_set(err, ERR_INPUT, "it is a thin archive, which only names its objects");
        return error_remedy(err, "inspect the files that 'ar t' lists");
    default: return read_compiled(reader, file, format, err);
    }
}

static bool read_view(Arena *arena, View file, Binary *binary, Error *err) {
    BinaryReader reader = {arena, binary, .scratch = arena_alloc(arena, SCRATCH_BYTES)};
    bool ok = read_any(&reader, file, err);
    reader_finish(&reader);
    return ok;
}

bool binary_read_bytes(Arena *arena, Slice bytes, Binary *binary, Error *err) {
    *binary = (Binary){.path = ""};
    return read_view(arena, view_of(bytes), binary, err);
}

bool binary_read_imports(Arena *arena, Slice bytes, Binary *binary, Error *err) {
    char scratch[SCRATCH_BYTES];
    BinaryReader reader = {arena, binary, .imports_only = true, .scratch = scratch};
    BinaryFormat format = FORMAT_NONE;
    *binary = (Binary){.path = ""};
    if (!format_of(view_of(bytes), &format, err)) return false;
    if (format != FORMAT_ELF && format != FORMAT_PE) return error_set(err, ERR_USAGE, "it is not a library");
    return read_compiled(&reader, view_of(bytes), format, err);
}

/* Headers are small and far apart. Mapping the file would read ahead into the code between them. */
typedef struct {
    File *file;
    uint64_t start;
    size_t len;
    char bytes[2048];
} OpenFile;

static bool read_at(File *file, uint64_t offset, char *bytes, size_t room, size_t least, size_t *len,
                    Error *err) {
    *len = 0;
    if (file_seek(file, (int64_t)offset, SEEK_SET) < 0)
        return error_set(err, ERR_INPUT, "it cannot be read out of order");
    for (size_t piece = 0; *len < least; *len += piece) {
        if (!file_read(file, bytes + *len, room - *len, &piece, err)) return false;
        if (!piece) return error_set(err, ERR_INPUT, "it shrank while it was read");
    }
    return true;
}

static bool fetch_from_file(void *source, uint64_t offset, void *bytes, size_t len, Error *err) {
    OpenFile *open = source;
    size_t got = 0;
    if (len > sizeof open->bytes) return read_at(open->file, offset, bytes, len, len, &got, err);
    if (offset < open->start || offset + len > open->start + open->len) {
        open->start = offset;
        if (!read_at(open->file, offset, open->bytes, sizeof open->bytes, len, &open->len, err)) return false;
    }
    memcpy(bytes, open->bytes + (offset - open->start), len);
    return true;
}

bool binary_read_file(Arena *arena, const char *path, Binary *binary, Error *err) {
    FileInfo info = fs_info(path);
    OpenFile open = {0};
    *binary = (Binary){.path = path};
    if (info.kind == FILE_FOLDER || info.kind == FILE_SPECIAL) {
        error_set(err, ERR_INPUT, "it is %s", info.kind == FILE_FOLDER ? "a folder" : "a pipe or a device");
        error_remedy(err, "give a compiled file%s",
                     info.kind == FILE_FOLDER ? "; 'cudaenv check' reads a project" : "");
    } else if ((open.file = file_open(arena, path, OPEN_TO_READ, err))) {
        bool ok = read_view(arena, (View){fetch_from_file, &open, 0, info.size}, binary, err);
        file_close(open.file, NULL);
        if (ok) return true;
    }
    if (!err) return false;
    if (!open.file) err->context[0] = 0;
    err->kind = ERR_INPUT;
    return error_context(err, "cannot read '%s'", path);
}

#include "platform/file.h"

#include "platform/fs.h"

enum { PIECE_BYTES = 128 * 1024 };

bool file_copy(const char *from, const char *to, Error *err) {
    Arena *arena = arena_new();
    char *piece = arena_alloc(arena, PIECE_BYTES);
    File *source = file_open(arena, from, OPEN_TO_READ, err);
    File *copy = source ? file_open(arena, to, OPEN_NEW, err) : NULL;
    bool ok = copy && fs_set_mode(to, fs_info(from).mode & 0777, err);
    for (size_t len = 1; ok && len;)
        ok = file_read(source, piece, PIECE_BYTES, &len, err) && file_write(copy, (Slice){piece, len}, err);
    ok = ok && file_flush(copy, err);
    ok = file_close(copy, ok ? err : NULL) && ok;
    file_close(source, NULL);
    arena_free(arena);
    return ok;
}

#include "platform/fs.h"

#include "base/path.h"
#include "platform/file.h"

bool fs_leads_to(Arena *arena, const char *path, const char *place) {
    return path && path_equals(arena, fs_real_path(arena, path), fs_real_path(arena, place));
}

void fs_stamp(Buffer *stamps, const char *path) {
    FileInfo info = fs_info(path);
    buffer_format(stamps, "%lld.%llu.%o.%u ", (long long)info.modified, (unsigned long long)info.size,
                  info.mode, info.owner);
}

const char *fs_stamps(Arena *arena, TextList paths) {
    Buffer stamps = {.arena = arena};
    VEC_EACH (const Text, path, paths) fs_stamp(&stamps, *path);
    return buffer_text(&stamps);
}

bool fs_read(Arena *arena, const char *path, size_t limit, Slice *contents, Error *err) {
    File *file = path ? file_open(arena, path, OPEN_TO_READ, err) : file_standard_input(arena);
    Buffer buffer = {.arena = arena};
    bool ok = file != NULL;
    for (size_t len = 1; ok && len && buffer.len <= limit;) {
        char chunk[32 * 1024];
        ok = file_read(file, chunk, sizeof chunk, &len, err);
        buffer_add_slice(&buffer, (Slice){chunk, len});
    }
    if (path) file_close(file, NULL);
    if (buffer.len > limit) {
        error_set(err, ERR_INPUT, "it is larger than the limit of %zu KiB", limit / 1024);
        return error_context(err, "%s", path ? path : "standard input");
    }
    if (ok) *contents = (Slice){buffer_text(&buffer), buffer.len};
    return ok;
}

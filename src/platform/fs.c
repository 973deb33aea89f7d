#include "platform/fs.h"

#include "base/path.h"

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

#include "platform/system.h"

#include "platform/fs.h"

enum { MAX_MAPS_BYTES = 64 << 20, MAX_NAME_BYTES = 256 };

static bool maps_any(const char *process, TextList folders) {
    Arena *scratch = arena_new();
    Slice maps = {0};
    bool found = false;
    if (fs_read(scratch, text_format(scratch, "/proc/%s/maps", process), MAX_MAPS_BYTES, &maps, NULL))
        VEC_EACH (const Text, folder, folders)
            found = found || text_contains(maps.data, text_format(scratch, " %s/", *folder));
    arena_free(scratch);
    return found;
}

const char *running_from(Arena *arena, TextList folders) {
    TextList names = fs_list(arena, "/proc");
    const char *self = fs_read_link(arena, "/proc/self");
    VEC_EACH (const Text, name, names) {
        int id = 0;
        Slice program = slice_of("a program");
        if (!text_to_int(*name, &id) || text_equals(*name, self) || !maps_any(*name, folders)) continue;
        fs_read(arena, text_format(arena, "/proc/%d/comm", id), MAX_NAME_BYTES, &program, NULL);
        return text_format(arena, "%s (process %d)", text_trim(arena, program.data), id);
    }
    return NULL;
}

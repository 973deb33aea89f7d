#include "facts/choice/linker.h"

#include "base/embedded.h"
#include "base/path.h"
#include "platform/fs.h"

#include <string.h>

const char *linker_folder(const Chooser *chooser) {
    Arena *arena = chooser->arena;
    const char *folder = path_join(arena, chooser->settings->cache, "linker"),
               *file = path_join(arena, folder, "real-ld");
    Slice script = embedded_file("integration/linker/real-ld"), kept;
    if (strpbrk(folder, ":\r\n")) return NULL;
    if (fs_info(file).executable && fs_read(arena, file, script.len, &kept, NULL) &&
        text_equals(kept.data, script.data))
        return folder;
    return !chooser->read_only && fs_make_cache_folder(arena, chooser->settings->cache, NULL) &&
                   fs_make_folders(arena, folder, NULL) && fs_replace(arena, file, script, NULL) &&
                   fs_set_mode(file, 0755, NULL)
               ? folder
               : NULL;
}

#include "change/toolkits/kept.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/sharing.h"

const char *kept_place(Arena *arena, const char *home, const char *path) {
    const char *folder = sharing_private_folder(arena, home, "kept"), *place = NULL;
    for (int number = 1; !place || fs_info(place).kind >= FILE_REGULAR; number++)
        place = path_join(arena, folder, text_format(arena, "%d-%s", number, path_name(path)));
    return place;
}

bool kept_prepare(Arena *arena, const char *place, Error *err) {
    const char *folder = path_parent(arena, place);
    if (fs_info(folder).kind == FILE_FOLDER) return true;
    const char *private = fs_make_private_folder(arena, path_parent(arena, folder), err);
    return private && fs_rename(private, folder, err);
}

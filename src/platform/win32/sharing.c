#include "platform/sharing.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/system.h"

const char *sharing_private_folder(Arena *arena, const char *parent, const char *name) {
    const char *plain = path_join(arena, parent, name),
               *own = text_format(arena, "%s-%s", plain, text_or(system_facts(arena).user, "user"));
    if (fs_info(own).kind == FILE_FOLDER) return own;
    return fs_may_write_in(arena, plain) || !fs_may_write_in(arena, parent) ? plain : own;
}

void sharing_open_to_group(const char *parent, const char *name) {
    (void)parent, (void)name;
}

#include "change/journal/user_file.h"

#include "base/path.h"
#include "change/journal/target.h"
#include "platform/fs.h"
#include "platform/text_file.h"

#include <string.h>

bool user_file_decode(Arena *arena, Slice bytes, FileState *file, Error *err) {
    Slice text;
    file->encoding = encoding_of(bytes);
    if (!text_decode(arena, bytes, &text, err)) return false;
    if (strlen(text.data) != text.len) return error_set(err, ERR_INPUT, "it is not text");
    file->text = text.data;
    return true;
}

FileState user_file_read(Arena *arena, const char *path) {
    FileState file = {.path = path};
    FileInfo info = fs_info(path);
    Slice bytes;
    Error err;
    if (info.kind == FILE_ABSENT)
        file.problem = fs_read_link(arena, path) ? "it is a link that leads nowhere" : NULL;
    else if (info.kind > FILE_REGULAR) file.problem = "it is not a regular file";
    else if (!fs_read(arena, path, USER_FILE_MAX_BYTES, &bytes, &err) ||
             !user_file_decode(arena, bytes, &file, &err))
        file.problem = text_copy(arena, err.cause);
    else if (info.read_only) file.problem = "it is read-only";
    else if (info.names > 1) file.problem = "it is a hard link, which saving it safely would cut";
    else if (!fs_may_write_in(arena, path_parent(arena, text_or(fs_real_path(arena, path), path))))
        file.problem = "its folder is read-only";
    return file;
}

bool files_are_same(Arena *arena, const char *one, const char *other) {
    Content a, b;
    return target_read(arena, (ActionTarget){.kind = ACTION_COPY, .name = one}, &a, NULL) && a.exists &&
           target_read(arena, (ActionTarget){.kind = ACTION_COPY, .name = other}, &b, NULL) &&
           content_equals(&a, &b);
}

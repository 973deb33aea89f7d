#include "platform/file.h"

#include "platform/posix/errno_error.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct File {
    int descriptor;
    const char *path;
};

File *file_open(Arena *arena, const char *path, OpenMode mode, Error *err) {
    int flags =
        mode == OPEN_TO_READ ? O_RDONLY : O_WRONLY | O_CREAT | (mode == OPEN_TO_APPEND ? O_APPEND : O_EXCL);
    File *file = ARENA_NEW(arena, File);
    *file = (File){open(path, flags | O_CLOEXEC, mode == OPEN_NEW_PROGRAM ? 0777 : 0666), path};
    if (file->descriptor >= 0) return file;
    error_from_errno(err, errno, path);
    return NULL;
}

File *file_standard_input(Arena *arena) {
    File *file = ARENA_NEW(arena, File);
    *file = (File){STDIN_FILENO, "standard input"};
    return file;
}

bool file_read(File *file, void *bytes, size_t room, size_t *len, Error *err) {
    ssize_t got = TEMP_FAILURE_RETRY(read(file->descriptor, bytes, room));
    *len = got > 0 ? (size_t)got : 0;
    return got >= 0 || error_from_errno(err, errno, file->path);
}

bool file_write(File *file, Slice bytes, Error *err) {
    for (size_t done = 0; done < bytes.len;) {
        ssize_t len = TEMP_FAILURE_RETRY(write(file->descriptor, bytes.data + done, bytes.len - done));
        if (len < 0) return error_from_errno(err, errno, file->path);
        done += (size_t)len;
    }
    return true;
}

int64_t file_seek(File *file, int64_t offset, int whence) {
    return lseek(file->descriptor, offset, whence);
}

bool file_empty(File *file, Error *err) {
    return ftruncate(file->descriptor, 0) == 0 || error_from_errno(err, errno, file->path);
}

void file_start_flush(File *file) {
    sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool file_flush(File *file, Error *err) {
    return fsync(file->descriptor) == 0 || error_from_errno(err, errno, file->path);
}

bool file_flush_path(const char *path, Error *err) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return errno == EACCES || errno == ELOOP || error_from_errno(err, errno, path);
    /* Some file systems cannot flush a folder. */
    bool ok = fsync(descriptor) == 0 || errno == EINVAL || error_from_errno(err, errno, path);
    close(descriptor);
    return ok;
}

bool file_close(File *file, Error *err) {
    return !file || close(file->descriptor) == 0 || error_from_errno(err, errno, file->path);
}

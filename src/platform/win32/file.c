#include "platform/file.h"

#include "platform/fs.h"
#include "platform/win32/win32.h"

#include <stdio.h>

enum { LARGEST_PIECE = 1 << 30 };

struct File {
    HANDLE handle;
    const char *path;
};

static DWORD piece_of(size_t len) {
    return len < LARGEST_PIECE ? (DWORD)len : LARGEST_PIECE;
}

File *file_open(Arena *arena, const char *path, OpenMode mode, Error *err) {
    DWORD disposition = mode == OPEN_TO_READ     ? OPEN_EXISTING
                        : mode == OPEN_TO_APPEND ? OPEN_ALWAYS
                                                 : CREATE_NEW;
    File *file = ARENA_NEW(arena, File);
    file->path = path;
    /* What we only read may still be open for writing, as a build's log is. */
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_DELETE | (mode == OPEN_TO_READ ? FILE_SHARE_WRITE : 0);
    file->handle = CreateFileW(wide_path(arena, path), mode == OPEN_TO_READ ? GENERIC_READ : GENERIC_WRITE,
                               sharing, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file->handle == INVALID_HANDLE_VALUE) {
        error_from_win32(err, GetLastError(), path);
        /* Windows says only that access is denied. */
        if (mode == OPEN_TO_READ && fs_info(path).kind == FILE_FOLDER)
            error_set(err, ERR_FAILED, "it is a folder");
        error_context(err, "%s", path);
        return NULL;
    }
    if (mode == OPEN_TO_APPEND) file_seek(file, 0, SEEK_END);
    return file;
}

File *file_standard_input(Arena *arena) {
    File *file = ARENA_NEW(arena, File);
    *file = (File){GetStdHandle(STD_INPUT_HANDLE), "standard input"};
    return file;
}

bool file_read(File *file, void *bytes, size_t room, size_t *len, Error *err) {
    DWORD got = 0;
    bool ok = ReadFile(file->handle, bytes, piece_of(room), &got, NULL);
    *len = got;
    /* That is how a pipe ends. */
    return ok || GetLastError() == ERROR_BROKEN_PIPE || error_from_win32(err, GetLastError(), file->path);
}

bool file_write(File *file, Slice bytes, Error *err) {
    for (size_t done = 0; done < bytes.len;) {
        DWORD len = 0;
        if (!WriteFile(file->handle, bytes.data + done, piece_of(bytes.len - done), &len, NULL))
            return error_from_win32(err, GetLastError(), file->path);
        done += len;
    }
    return true;
}

int64_t file_seek(File *file, int64_t offset, int whence) {
    LARGE_INTEGER distance = {.QuadPart = offset}, position;
    DWORD origin = whence == SEEK_SET ? FILE_BEGIN : whence == SEEK_CUR ? FILE_CURRENT : FILE_END;
    return SetFilePointerEx(file->handle, distance, &position, origin) ? position.QuadPart : -1;
}

bool file_empty(File *file, Error *err) {
    return (file_seek(file, 0, SEEK_SET) == 0 && SetEndOfFile(file->handle)) ||
           error_from_win32(err, GetLastError(), file->path);
}

/* Windows' cache manager starts by itself. */
void file_start_flush(File *file) {
    (void)file;
}

bool file_flush(File *file, Error *err) {
    return FlushFileBuffers(file->handle) || error_from_win32(err, GetLastError(), file->path);
}

/* NTFS journals its folders. */
bool file_flush_path(const char *path, Error *err) {
    Arena *arena = arena_new();
    File *file = fs_info(path).kind == FILE_REGULAR ? file_open(arena, path, OPEN_TO_APPEND, NULL) : NULL;
    bool ok = !file || file_flush(file, err);
    file_close(file, NULL);
    arena_free(arena);
    return ok;
}

bool file_close(File *file, Error *err) {
    return !file || CloseHandle(file->handle) || error_from_win32(err, GetLastError(), file->path);
}

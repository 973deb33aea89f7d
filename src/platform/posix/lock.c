#include "platform/lock.h"

#include "platform/posix/errno_error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct Lock {
    int file;
    const char *path_to_remove;
};

static bool is_still_at(int file, const char *path) {
    struct stat held, named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

Lock *lock_try(Arena *arena, const char *path, LockKind kind, Error *err) {
    for (;;) {
        int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        /* Another member of a group may have made it, with a umask that lets us only read. */
        int refusal = errno;
        if (file < 0 && refusal == EACCES) file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
        if (file < 0) {
            error_from_errno(err, refusal, path);
            return NULL;
        }
        int failure = flock(file, (kind == LOCK_SHARED ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 ? 0 : errno;
        /* The last holder may have removed the file after we opened it. */
        if (!failure && is_still_at(file, path)) {
            Lock *lock = ARENA_NEW(arena, Lock);
            *lock = (Lock){file, kind == LOCK_EXCLUSIVE ? text_copy(arena, path) : NULL};
            return lock;
        }
        close(file);
        if (!failure) continue;
        if (failure == EWOULDBLOCK) error_set(err, ERR_EXISTS, "another cudaenv is at work there");
        else error_from_errno(err, failure, path);
        return NULL;
    }
}

void lock_release(Lock *lock) {
    if (!lock) return;
    if (lock->path_to_remove) unlink(lock->path_to_remove);
    close(lock->file);
}

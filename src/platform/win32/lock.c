/* An open file is the lock here: its sharing mode keeps the others out. */
#include "platform/lock.h"

#include "platform/win32/win32.h"

struct Lock {
    HANDLE file;
    const wchar_t *path_to_remove;
};

Lock *lock_try(Arena *arena, const char *path, LockKind kind, Error *err) {
    enum { DENIED_ATTEMPTS = 5, DENIED_PAUSE_MS = 20 };
    const wchar_t *wide = wide_path(arena, path);
    DWORD failure = ERROR_ACCESS_DENIED;
    /* Access is also denied for the moment in which the last holder removes the file. */
    for (int attempt = 0; attempt < DENIED_ATTEMPTS && failure == ERROR_ACCESS_DENIED; attempt++) {
        if (attempt) Sleep(DENIED_PAUSE_MS);
        HANDLE file = CreateFileW(wide, GENERIC_READ, kind == LOCK_SHARED ? FILE_SHARE_READ : 0, NULL,
                                  OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
        failure = GetLastError();
        if (file == INVALID_HANDLE_VALUE) continue;
        Lock *lock = ARENA_NEW(arena, Lock);
        *lock = (Lock){file, kind == LOCK_EXCLUSIVE ? wide : NULL};
        return lock;
    }
    if (failure == ERROR_SHARING_VIOLATION) error_set(err, ERR_EXISTS, "another cudaenv is at work there");
    else error_from_win32(err, failure, path);
    return NULL;
}

void lock_release(Lock *lock) {
    if (!lock) return;
    CloseHandle(lock->file);
    /* This fails, as it should, when the next holder has the file open already. */
    if (lock->path_to_remove) DeleteFileW(lock->path_to_remove);
}

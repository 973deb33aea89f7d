#include "platform/fs.h"

#include "base/path.h"
#include "platform/file.h"
#include "platform/posix/errno_error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static mode_t cache_mode = 0700;

FileInfo fs_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileInfo){.kind = errno == EACCES ? FILE_DENIED : FILE_ABSENT};
    bool regular = S_ISREG(status.st_mode);
    return (FileInfo){
        .kind = regular                   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_SPECIAL,
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)status.st_mtim.tv_sec * 1000000 + status.st_mtim.tv_nsec / 1000,
        .read_only = !(status.st_mode & S_IWUSR),
        .executable = regular && (status.st_mode & 0111) && access(path, X_OK) == 0,
        .mode = status.st_mode & 07777,
        .owner = status.st_uid,
        .group = status.st_gid,
        .names = (unsigned)status.st_nlink,
    };
}

const char *fs_read_link(Arena *arena, const char *path) {
    for (size_t size = 128;; size *= 4) {
        char *target = arena_alloc(arena, size);
        ssize_t len = readlink(path, target, size);
        if (len < 0) return NULL;
        if ((size_t)len < size) return target;
    }
}

const char *fs_real_path(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? text_copy(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

TextList fs_list(Arena *arena, const char *folder) {
    TextList names = {0};
    DIR *listing = opendir(folder);
    if (!listing) return names;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (!text_equals(entry->d_name, ".") && !text_equals(entry->d_name, ".."))
            VEC_PUSH(arena, names, text_copy(arena, entry->d_name));
    closedir(listing);
    text_list_sort(names);
    return names;
}

bool fs_map(const char *path, Slice *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    struct stat status;
    void *mapped = MAP_FAILED;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
        mapped = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (mapped == MAP_FAILED) return false;
    *contents = (Slice){mapped, (size_t)status.st_size};
    return true;
}

void fs_unmap(Slice contents) {
    munmap((void *)contents.data, contents.len);
}

/* 0, or the errno of the failure. */
static int write_all(int file, Slice bytes) {
    for (size_t done = 0; done < bytes.len;) {
        ssize_t len = write(file, bytes.data + done, bytes.len - done);
        if (len >= 0) done += (size_t)len;
        else if (errno != EINTR) return errno;
    }
    return 0;
}

bool fs_write(const char *path, Slice contents, Error *err) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return error_from_errno(err, errno, path);
    int failure = write_all(file, contents);
    if (close(file) != 0 && !failure) failure = errno;
    return !failure || error_from_errno(err, failure, path);
}

/* 0, or the errno of the failure. */
static int write_successor(const char *path, const char *predecessor, Slice contents) {
    struct stat old;
    bool existed = stat(predecessor, &old) == 0;
    /* Renaming over a read-only file would succeed, against its owner's wish. */
    if (existed && access(predecessor, W_OK) != 0) return errno;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, existed ? 0600 : 0666);
    if (file < 0) return errno;
    int failure = write_all(file, contents);
    if (!failure && existed && fchown(file, old.st_uid, old.st_gid) != 0 && errno != EPERM) failure = errno;
    if (!failure && existed && fchmod(file, old.st_mode & 07777) != 0) failure = errno;
    if (!failure && fsync(file) != 0) failure = errno;
    if (close(file) != 0 && !failure) failure = errno;
    return failure;
}

bool fs_replace(Arena *arena, const char *path, Slice contents, Error *err) {
    const char *file = text_or(fs_real_path(arena, path), path), *parent = path_parent(arena, file);
    const char *aside = text_format(arena, "%s/.%s.cudaenv-%d", parent, path_name(file), (int)getpid());
    unlink(aside);
    int failure = write_successor(aside, file, contents);
    if (!failure && rename(aside, file) != 0) failure = errno;
    if (failure) {
        unlink(aside);
        return error_from_errno(err, failure, path);
    }
    /* The change is made by now, whatever comes of this. */
    file_flush_path(path_join(arena, parent, "."), NULL);
    return true;
}

bool fs_rename(const char *from, const char *to, Error *err) {
    return rename(from, to) == 0 || error_from_errno(err, errno, to);
}

bool fs_symlink(const char *target, const char *path, Error *err) {
    return symlink(target, path) == 0 || error_from_errno(err, errno, path);
}

bool fs_hard_link(const char *existing, const char *path, Error *err) {
    return link(existing, path) == 0 || error_from_errno(err, errno, path);
}

static bool make_folder(Arena *arena, const char *path, mode_t mode, Error *err) {
    if (fs_info(path).kind == FILE_FOLDER) return true;
    const char *parent = path_parent(arena, path);
    if (!text_equals(parent, path) && !make_folder(arena, parent, 0777, err)) return false;
    if (mkdir(path, mode) == 0) return true;
    int failure = errno;
    return fs_info(path).kind == FILE_FOLDER || error_from_errno(err, failure, path);
}

bool fs_make_folders(Arena *arena, const char *path, Error *err) {
    return make_folder(arena, path, 0777, err);
}

bool fs_make_cache_folder(Arena *arena, const char *path, Error *err) {
    return make_folder(arena, path, cache_mode, err);
}

const char *fs_make_private_folder(Arena *arena, const char *parent, Error *err) {
    char *path = text_copy(arena, path_join(arena, parent, "cudaenv-XXXXXX"));
    if (mkdtemp(path)) return path;
    error_from_errno(err, errno, parent);
    return NULL;
}

bool fs_remove_tree(Arena *arena, const char *path, Error *err) {
    struct stat status;
    if (lstat(path, &status) != 0) return errno == ENOENT || error_from_errno(err, errno, path);
    if (!S_ISDIR(status.st_mode)) return unlink(path) == 0 || error_from_errno(err, errno, path);
    if ((status.st_mode & 0700) != 0700) chmod(path, 0700);
    TextList names = fs_list(arena, path);
    VEC_EACH (const Text, name, names)
        if (!fs_remove_tree(arena, path_join(arena, path, *name), err)) return false;
    return rmdir(path) == 0 || error_from_errno(err, errno, path);
}

bool fs_remove_empty_folder(const char *path) {
    return rmdir(path) == 0;
}

bool fs_set_mode(const char *path, unsigned mode, Error *err) {
    return chmod(path, mode) == 0 || error_from_errno(err, errno, path);
}

void fs_share_new_files(void) {
    umask(022);
    cache_mode = 0755;
}

bool fs_may_write_in(Arena *arena, const char *folder) {
    if (access(folder, W_OK | X_OK) == 0) return true;
    if (errno != ENOENT) return false;
    const char *parent = path_parent(arena, folder);
    return !text_equals(parent, folder) && fs_may_write_in(arena, parent);
}

bool fs_free_space(const char *path, uint64_t *bytes) {
    struct statvfs status;
    /* ramfs, and a tmpfs without a size, report no blocks at all. */
    if (statvfs(path, &status) != 0 || status.f_blocks == 0) return false;
    *bytes = (uint64_t)(geteuid() == 0 ? status.f_bfree : status.f_bavail) * status.f_frsize;
    return true;
}

bool fs_may_use_device(const char *path, Error *err) {
    return access(path, R_OK | W_OK) == 0 || error_from_errno(err, errno, path);
}

const char *fs_runnable(Arena *arena, const char *path) {
    /* access() answers EACCES on a noexec mount. */
    if (access(path, X_OK) == 0) return path;
    Slice program;
    if (!fs_map(path, &program)) return NULL;
    /* glibc has no wrapper before 2.27. The descriptor stays open, for the child to inherit. */
    int memory = (int)syscall(SYS_memfd_create, "cudaenv-probe", 0);
    bool copied = memory >= 0 && !write_all(memory, program);
    fs_unmap(program);
    if (!copied && memory >= 0) close(memory);
    return copied ? text_format(arena, "/proc/self/fd/%d", memory) : NULL;
}

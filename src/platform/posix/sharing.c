#include "platform/sharing.h"

#include "base/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 128 };

const char *sharing_private_folder(Arena *arena, const char *parent, const char *name) {
    const char *plain = path_join(arena, parent, name),
               *own = text_format(arena, "%s-%lu", plain, (unsigned long)geteuid());
    struct stat status;
    if (stat(own, &status) == 0 && status.st_uid == geteuid()) return own;
    if (stat(plain, &status) != 0 || status.st_uid == geteuid()) return plain;
    /* A file system that maps owners calls nothing ours, and there the plain one serves. */
    bool usable = geteuid() != 0 && access(plain, W_OK) == 0 && !(status.st_mode & 077);
    return usable || access(parent, W_OK) != 0 ? plain : own;
}

/* By descriptors, since another member may swap a name for a link meanwhile. A folder comes after what it
 * holds, so that an interrupted run is taken up again. */
static void share(int parent, const char *name, gid_t group, int depth) {
    int file = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0) return;
    if (fstat(file, &status) == 0) {
        mode_t mode = (status.st_mode & 07777) | (status.st_mode & 0700) >> 3;
        bool shared = mode == (status.st_mode & 07777) && status.st_gid == group;
        bool enters = S_ISDIR(status.st_mode) && (!depth || (!shared && depth < MOST_DEPTH));
        DIR *listing = enters ? fdopendir(dup(file)) : NULL;
        for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));)
            if (!text_equals(entry->d_name, ".") && !text_equals(entry->d_name, ".."))
                share(file, entry->d_name, group, depth + 1);
        if (listing) closedir(listing);
        if (!shared && status.st_uid == geteuid() && fchown(file, (uid_t)-1, group) == 0) fchmod(file, mode);
    }
    close(file);
}

void sharing_open_to_group(const char *parent, const char *name) {
    int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (folder < 0) return;
    /* The sticky bit says that members are to leave each other's files alone. */
    if (fstat(folder, &status) == 0 && (status.st_mode & (S_IWGRP | S_ISVTX)) == S_IWGRP)
        share(folder, name, status.st_gid, 0);
    close(folder);
}

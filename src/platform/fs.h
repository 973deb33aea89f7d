/* Files and folders. Paths are UTF-8 of any length. An Error's cause is the system's own words, and its
 * context the path. */
#pragma once

#include "base/error.h"

typedef enum { FILE_ABSENT, FILE_DENIED, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size;
    int64_t modified; /* in the system's own units, to be compared for equality */
    bool read_only;   /* marked so, whether or not this user could override that */
    bool executable;  /* by this user; on Windows, every regular file */
    unsigned mode;    /* permission bits; this and the rest are 0 on Windows */
    unsigned owner, group;
    unsigned names; /* how many hard links it has */
} FileInfo;

/* Follows links. */
FileInfo fs_info(const char *path);
/* Adds to `stamps` what changes when the file does: its time, size, mode and owner. */
void fs_stamp(Buffer *stamps, const char *path);
const char *fs_stamps(Arena *arena, TextList paths);
/* The target of a symbolic link as written, or NULL when `path` is none. */
const char *fs_read_link(Arena *arena, const char *path);
/* Absolute, with every link resolved; NULL when nothing is there. */
const char *fs_real_path(Arena *arena, const char *path);
/* Whether both are there, and are one place once every link is resolved. `path` may be NULL. */
bool fs_leads_to(Arena *arena, const char *path, const char *place);
/* The names in a folder, sorted; empty when it cannot be read. */
TextList fs_list(Arena *arena, const char *folder);

/* Reads to the end, pipes too, and adds a NUL. A NULL path is standard input. More than `limit` bytes is
 * ERR_INPUT. */
bool fs_read(Arena *arena, const char *path, size_t limit, Slice *contents, Error *err);
/* Maps a regular, non-empty file for reading, until fs_unmap. */
bool fs_map(const char *path, Slice *contents);
void fs_unmap(Slice contents);

/* Creates or overwrites a file in place. Not atomic, so only for folders of our own. */
bool fs_write(const char *path, Slice contents, Error *err);
/* Replaces or creates a file so that a reader, even after a power cut, sees all old bytes or all new ones.
 * Follows a link, and keeps the mode and, where allowed, the owner. On failure the file is untouched. */
bool fs_replace(Arena *arena, const char *path, Slice contents, Error *err);
/* Within one file system, in one step. A file at `to` is replaced; a folder there must not exist. */
bool fs_rename(const char *from, const char *to, Error *err);
/* Both fail with ERR_EXISTS when `path` is taken. On Windows the first needs Developer Mode or elevation. */
bool fs_symlink(const char *target, const char *path, Error *err);
bool fs_hard_link(const char *existing, const char *path, Error *err);
/* Creates a folder and its parents; one that exists is fine. */
bool fs_make_folders(Arena *arena, const char *path, Error *err);
/* The same, but a new one is closed to other users, unless fs_share_new_files was called. */
bool fs_make_cache_folder(Arena *arena, const char *path, Error *err);
/* A new folder inside `parent` that only this user can enter, or NULL. */
const char *fs_make_private_folder(Arena *arena, const char *parent, Error *err);
/* Removes a file or a whole tree without following links. A missing one is fine. */
bool fs_remove_tree(Arena *arena, const char *path, Error *err);

/* False when anything is in it, or it is not there. */
bool fs_remove_empty_folder(const char *path);
/* Sets the permission bits. Windows has none, and there it does nothing. */
bool fs_set_mode(const char *path, unsigned mode, Error *err);
/* Lets every user read what this process makes from now on, whatever its umask was. */
void fs_share_new_files(void);
/* Whether this process may make files in a folder or, when that does not exist yet, make the folder. */
bool fs_may_write_in(Arena *arena, const char *folder);

/* Whether nobody but this user, or root, can change or replace what is at `path`, or would be made there:
 * links are resolved, and every folder above it counts. Always false on Windows, whose access lists are not
 * read. */
bool fs_only_we_can_change(Arena *arena, const char *path);
/* When we are root and that is not so: the first file or folder on the way that another user can change.
 * NULL for any other user, for a NULL path, and on Windows. */
const char *fs_unsafe_for_root(Arena *arena, const char *path);
/* Root's home by its account, whatever HOME says. NULL on Windows. */
const char *fs_roots_own_folder(void);

/* Bytes that this user may still write on the file system of `path`; false when it does not say. */
bool fs_free_space(const char *path, uint64_t *bytes);
/* Whether this user may read and write a device, by its mode and by any cgroup. It is not opened. */
bool fs_may_use_device(const char *path, Error *err);
/* A path by which the program at `path` can be started: itself or, where its file system forbids running
 * programs, a copy in memory. NULL on failure. */
const char *fs_runnable(Arena *arena, const char *path);

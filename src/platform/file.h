/* Files that are too large to hold in memory, read or written in pieces. Errors are as in fs.h. */
#pragma once

#include "base/error.h"

typedef struct File File;

typedef enum {
    OPEN_TO_READ,
    OPEN_TO_APPEND,   /* creates it if need be */
    OPEN_NEW,         /* ERR_EXISTS when anything has that name, a link included */
    OPEN_NEW_PROGRAM, /* the same, and it may be run */
} OpenMode;

/* NULL on failure. */
File *file_open(Arena *arena, const char *path, OpenMode mode, Error *err);
/* Not to be closed. */
File *file_standard_input(Arena *arena);
/* `*len` is 0 only at the end. */
bool file_read(File *file, void *bytes, size_t room, size_t *len, Error *err);
bool file_write(File *file, Slice bytes, Error *err);
/* Moves as fseek does, and gives the new position, or -1. */
int64_t file_seek(File *file, int64_t offset, int whence);
bool file_empty(File *file, Error *err);
/* Has the disk begin to take what was written, so that a later flush has little to wait for. */
void file_start_flush(File *file);
bool file_flush(File *file, Error *err);
/* For a file or folder that is not open. One that is closed to us is passed over: we did not just write it.
 */
bool file_flush_path(const char *path, Error *err);
/* A network file system may report a failed write only here. Takes NULL. */
bool file_close(File *file, Error *err);

/* The same on every system: file.c. Makes a new file with the same bytes and mode, and flushes it. */
bool file_copy(const char *from, const char *to, Error *err);
/* Puts a folder and all that is in it on the disk. */
bool file_flush_tree(const char *folder, Error *err);

#include "platform/file.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/thread.h"

enum { PIECE_BYTES = 128 * 1024, FLUSHERS = 16 };

bool file_copy(const char *from, const char *to, Error *err) {
    Arena *arena = arena_new();
    char *piece = arena_alloc(arena, PIECE_BYTES);
    File *source = file_open(arena, from, OPEN_TO_READ, err);
    File *copy = source ? file_open(arena, to, OPEN_NEW, err) : NULL;
    bool ok = copy && fs_set_mode(to, fs_info(from).mode & 0777, err);
    for (size_t len = 1; ok && len;)
        ok = file_read(source, piece, PIECE_BYTES, &len, err) && file_write(copy, (Slice){piece, len}, err);
    ok = ok && file_flush(copy, err);
    ok = file_close(copy, ok ? err : NULL) && ok;
    file_close(source, NULL);
    arena_free(arena);
    return ok;
}

typedef struct {
    TextList paths;
    size_t first;
    bool ok;
    Error error;
    Thread *thread;
} Flusher;

static void add_tree(Arena *arena, const char *path, TextList *paths) {
    if (fs_read_link(arena, path)) return;
    TextList names = fs_list(arena, path);
    VEC_EACH (const Text, name, names) add_tree(arena, path_join(arena, path, *name), paths);
    VEC_PUSH(arena, *paths, path);
}

static void flush_share(void *data) {
    Flusher *flusher = data;
    for (size_t i = flusher->first; flusher->ok && i < flusher->paths.len; i += FLUSHERS)
        flusher->ok = file_flush_path(flusher->paths.items[i], &flusher->error);
}

/* Flushes that wait together share one trip to the disk. syncfs would take one call, and wait for all that
 * every other program has written. */
bool file_flush_tree(const char *folder, Error *err) {
    Arena *arena = arena_new();
    Flusher *flushers = arena_alloc(arena, FLUSHERS * sizeof *flushers);
    TextList paths = {0};
    bool ok = true;
    add_tree(arena, folder, &paths);
    for (size_t i = 0; i < FLUSHERS; i++) {
        flushers[i] = (Flusher){paths, i, .ok = true};
        flushers[i].thread = thread_start(arena, flush_share, &flushers[i], NULL);
    }
    for (size_t i = 0; i < FLUSHERS; i++) {
        if (flushers[i].thread) thread_join(flushers[i].thread);
        else flush_share(&flushers[i]);
        if (ok && !flushers[i].ok && err) *err = flushers[i].error;
        ok = ok && flushers[i].ok;
    }
    arena_free(arena);
    return ok;
}

#include "change/toolkits/conda_index.h"

#include "facts/home/address.h"
#include "formats/row_scanner.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { PIECE_BYTES = 128 * 1024, MAX_KEPT_BYTES = 16 << 20 };
#define MAX_INDEX_BYTES (UINT64_C(4) << 30)

bool conda_row_parse(Arena *arena, const char *subdir, const char *file, Slice json, CondaRows *rows,
                     Error *err) {
    json_t *object = json_parse(json, NULL);
    if (!object) return error_set(err, ERR_FAILED, "the row of %s is not valid JSON", file);
    CondaRow row = {
        .package = {.kind = PACKAGE_CONDA,
                    .name = json_text_at(arena, object, "name"),
                    .version = json_text_at(arena, object, "version"),
                    .licence = json_text_at(arena, object, "license"),
                    .path = text_format(arena, "%s/%s", subdir, file),
                    .sha256 = json_text_at(arena, object, "sha256"),
                    .size = (uint64_t)json_integer_value(json_object_get(object, "size")),
                    .index_path = text_format(arena, "%s/repodata.json", subdir),
                    .index_entry = slice_copy(arena, json)},
        .build = text_or(json_text_at(arena, object, "build"), ""),
        .build_number = json_integer_value(json_object_get(object, "build_number")),
        .timestamp = json_integer_value(json_object_get(object, "timestamp")),
    };
    const json_t *depends = json_object_get(object, "depends");
    for (size_t i = 0; i < json_array_size(depends); i++)
        VEC_PUSH(arena, row.depends,
                 conda_spec_parse(arena, text_or(json_string_value(json_array_get(depends, i)), "")));
    json_decref(object);
    if (package_is_sound(&row.package)) VEC_PUSH(arena, *rows, row);
    return true;
}

/* One subdir's index, on its way in. */
typedef struct {
    Arena *arena;
    const Network *network;
    FetchWatcher watcher; /* empty off the main thread */
    const char *channel, *subdir;
    TextList names; /* sorted */
    ZSTD_DStream *zstd;
    char *piece;
    RowScanner *scanner;
    uint64_t scanned, kept;
    TextList files, rows;
    bool ok;
    Error error;
} Loading;

static int by_text(const void *a, const void *b) {
    return strcmp(*(const Text *)a, *(const Text *)b);
}

/* A file is called NAME-VERSION-BUILD, and the last two hold no dash. */
static bool wants(void *data, const char *file) {
    const Loading *loading = data;
    char name[ROW_MAX_KEY + 1];
    memcpy(name, file, strlen(file) + 1);
    for (int cuts = 0; cuts < 2; cuts++) {
        char *dash = strrchr(name, '-');
        if (!dash) return false;
        *dash = '\0';
    }
    return bsearch(&(Text){name}, loading->names.items, loading->names.len, sizeof(Text), by_text) &&
           (text_ends_with(file, ".conda") || text_ends_with(file, ".tar.bz2"));
}

static bool take(void *data, const char *file, Slice row, Error *err) {
    Loading *loading = data;
    loading->kept += row.len + ROW_MAX_KEY;
    if (loading->kept > MAX_KEPT_BYTES)
        return error_set(err, ERR_FAILED, "its rows for CUDA pass the limit of %d MiB", MAX_KEPT_BYTES >> 20);
    VEC_PUSH(loading->arena, loading->files, text_copy(loading->arena, file));
    VEC_PUSH(loading->arena, loading->rows, slice_copy(loading->arena, row));
    return true;
}

static bool start(void *data, Error *err) {
    (void)err;
    Loading *loading = data;
    loading->scanner = row_scanner_new(loading->arena, (RowReader){wants, take, loading});
    loading->scanned = loading->kept = loading->files.len = loading->rows.len = 0;
    ZSTD_initDStream(loading->zstd);
    return true;
}

static bool scan_plain(void *data, Slice bytes, Error *err) {
    Loading *loading = data;
    loading->scanned += bytes.len;
    if (loading->scanned > MAX_INDEX_BYTES)
        return error_set(err, ERR_FAILED, "it is larger than the limit of 4 GiB");
    return row_scanner_feed(loading->scanner, bytes, err);
}

static bool scan_packed(void *data, Slice bytes, Error *err) {
    Loading *loading = data;
    ZSTD_inBuffer in = {bytes.data, bytes.len, 0};
    for (bool filled = false; in.pos < in.size || filled;) {
        ZSTD_outBuffer out = {loading->piece, PIECE_BYTES, 0};
        size_t result = ZSTD_decompressStream(loading->zstd, &out, &in);
        if (ZSTD_isError(result))
            return error_set(err, ERR_FAILED, "it is damaged (%s)", ZSTD_getErrorName(result));
        if (!scan_plain(loading, (Slice){loading->piece, out.pos}, err)) return false;
        filled = out.pos == out.size;
    }
    return true;
}

static bool scan_file(Loading *loading, bool packed) {
    Arena *arena = loading->arena;
    Error *err = &loading->error;
    const char *address =
        address_join(arena, loading->channel,
                     text_format(arena, "%s/repodata.json%s", loading->subdir, packed ? ".zst" : ""));
    Sink sink = {.limit = MAX_INDEX_BYTES,
                 .write = packed ? scan_packed : scan_plain,
                 .empty = start,
                 .data = loading,
                 .watcher = loading->watcher};
    return start(loading, err) && transfer(arena, loading->network, address, &sink, err) &&
           (row_scanner_finish(loading->scanner, err) ||
            error_context(err, "%s", address_shown(arena, address)));
}

static void load(void *data) {
    Loading *loading = data;
    loading->zstd = ZSTD_createDStream();
    loading->piece = arena_alloc(loading->arena, PIECE_BYTES);
    /* Buckets say "forbidden" of a file that is not there. */
    loading->ok = scan_file(loading, true) ||
                  ((loading->error.kind == ERR_NOT_FOUND || loading->error.kind == ERR_PERMISSION) &&
                   scan_file(loading, false));
    ZSTD_freeDStream(loading->zstd);
}

static bool collect(Arena *arena, const Loading *loading, CondaRows *rows, Error *err) {
    if (!loading->ok) {
        *err = loading->error;
        if (err->kind != ERR_NOT_FOUND) return false;
        err->kind = ERR_FAILED;
        return error_remedy(err, "--channel takes the folder that holds %s", loading->subdir);
    }
    for (size_t i = 0; i < loading->rows.len; i++)
        if (!conda_row_parse(arena, loading->subdir, loading->files.items[i],
                             slice_of(loading->rows.items[i]), rows, err))
            return error_context(err, "%s", address_shown(arena, loading->channel));
    return true;
}

static int best_first(const void *first, const void *second) {
    const CondaRow *a = first, *b = second;
    int order = strcmp(a->package.name, b->package.name);
    if (!order) order = conda_version_compare(b->package.version, a->package.version);
    if (!order && a->build_number != b->build_number) order = a->build_number > b->build_number ? -1 : 1;
    /* It unpacks many times faster than a .tar.bz2 of the same build. */
    if (!order) order = text_ends_with(b->package.path, ".conda") - text_ends_with(a->package.path, ".conda");
    if (!order && a->timestamp != b->timestamp) order = a->timestamp > b->timestamp ? -1 : 1;
    return order ? order : strcmp(a->package.path, b->package.path);
}

bool conda_index_load(const Installer *installer, const Network *network, const char *channel,
                      const char *subdir, TextList names, CondaRows *rows, Error *err) {
    Arena *arena = installer->arena;
    text_list_sort(names);
    FetchWatcher watcher = {.notice = installer->observer.notice, .data = installer->observer.data};
    Loading own = {arena_new(), network, watcher, channel, subdir, .names = names};
    Loading noarch = {arena_new(), network, {0}, channel, "noarch", .names = names};
    Thread *thread = thread_start(arena, load, &noarch, err);
    if (thread) {
        load(&own);
        thread_join(thread);
    }
    bool ok = thread && collect(arena, &own, rows, err) && collect(arena, &noarch, rows, err);
    arena_free(own.arena);
    arena_free(noarch.arena);
    VEC_EACH (CondaRow, row, *rows) row->package.base = channel;
    if (rows->len) qsort(rows->items, rows->len, sizeof *rows->items, best_first);
    return ok;
}

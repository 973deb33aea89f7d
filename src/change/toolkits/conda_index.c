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
    const Installer *installer;
    bool on_main_thread;
    const char *channel, *subdir;
    TextList names; /* sorted */
    ZSTD_DStream *zstd;
    char *piece;
    RowScanner *scanner;
    uint64_t scanned, kept;
    TextList files, rows;
    bool ok;
    Error error;
} IndexReader;

static int by_text(const void *a, const void *b) {
    return strcmp(*(const Text *)a, *(const Text *)b);
}

/* A file is called NAME-VERSION-BUILD, and the last two hold no dash. */
static bool wants(void *data, const char *file) {
    const IndexReader *reader = data;
    char name[ROW_MAX_KEY + 1];
    memcpy(name, file, strlen(file) + 1);
    for (int cuts = 0; cuts < 2; cuts++) {
        char *dash = strrchr(name, '-');
        if (!dash) return false;
        *dash = '\0';
    }
    return bsearch(&(Text){name}, reader->names.items, reader->names.len, sizeof(Text), by_text) &&
           (text_ends_with(file, ".conda") || text_ends_with(file, ".tar.bz2"));
}

static bool take(void *data, const char *file, Slice row, Error *err) {
    IndexReader *reader = data;
    reader->kept += row.len + ROW_MAX_KEY;
    if (reader->kept > MAX_KEPT_BYTES)
        return error_set(err, ERR_FAILED, "its rows for CUDA pass the limit of %d MiB", MAX_KEPT_BYTES >> 20);
    VEC_PUSH(reader->arena, reader->files, text_copy(reader->arena, file));
    VEC_PUSH(reader->arena, reader->rows, slice_copy(reader->arena, row));
    return true;
}

static bool start(void *data, Error *err) {
    (void)err;
    IndexReader *reader = data;
    reader->scanner = row_scanner_new(reader->arena, (RowReader){wants, take, reader});
    reader->scanned = reader->kept = reader->files.len = reader->rows.len = 0;
    ZSTD_initDStream(reader->zstd);
    return true;
}

static bool scan_plain(void *data, Slice bytes, Error *err) {
    IndexReader *reader = data;
    reader->scanned += bytes.len;
    if (reader->scanned > MAX_INDEX_BYTES)
        return error_set(err, ERR_FAILED, "it is larger than the limit of 4 GiB");
    return row_scanner_feed(reader->scanner, bytes, err);
}

static bool scan_packed(void *data, Slice bytes, Error *err) {
    IndexReader *reader = data;
    ZSTD_inBuffer in = {bytes.data, bytes.len, 0};
    for (bool filled = false; in.pos < in.size || filled;) {
        ZSTD_outBuffer out = {reader->piece, PIECE_BYTES, 0};
        size_t result = ZSTD_decompressStream(reader->zstd, &out, &in);
        if (ZSTD_isError(result))
            return error_set(err, ERR_FAILED, "it is damaged (%s)", ZSTD_getErrorName(result));
        if (!scan_plain(reader, (Slice){reader->piece, out.pos}, err)) return false;
        filled = out.pos == out.size;
    }
    return true;
}

static bool scan_file(IndexReader *reader, bool packed) {
    Arena *arena = reader->arena;
    Error *err = &reader->error;
    const char *address =
        address_join(arena, reader->channel,
                     text_format(arena, "%s/repodata.json%s", reader->subdir, packed ? ".zst" : ""));
    Sink sink = {.limit = MAX_INDEX_BYTES,
                 .write = packed ? scan_packed : scan_plain,
                 .empty = start,
                 .data = reader,
                 .is_quiet = !reader->on_main_thread};
    return start(reader, err) && transfer(arena, reader->installer, address, &sink, err) &&
           (row_scanner_finish(reader->scanner, err) ||
            error_context(err, "%s", address_shown(arena, address)));
}

static void load(void *data) {
    IndexReader *reader = data;
    reader->zstd = ZSTD_createDStream();
    reader->piece = arena_alloc(reader->arena, PIECE_BYTES);
    /* Buckets say "forbidden" of a file that is not there. */
    reader->ok = scan_file(reader, true) ||
                 ((reader->error.kind == ERR_NOT_FOUND || reader->error.kind == ERR_PERMISSION) &&
                  scan_file(reader, false));
    ZSTD_freeDStream(reader->zstd);
}

static bool collect(Arena *arena, const IndexReader *reader, CondaRows *rows, Error *err) {
    if (!reader->ok) {
        *err = reader->error;
        if (err->kind != ERR_NOT_FOUND) return false;
        err->kind = ERR_FAILED;
        return error_remedy(err, "--channel takes the folder that holds %s", reader->subdir);
    }
    for (size_t i = 0; i < reader->rows.len; i++)
        if (!conda_row_parse(arena, reader->subdir, reader->files.items[i], slice_of(reader->rows.items[i]),
                             rows, err))
            return error_context(err, "%s", address_shown(arena, reader->channel));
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

bool conda_index_load(const Installer *installer, const char *channel, const char *subdir, TextList names,
                      CondaRows *rows, Error *err) {
    Arena *arena = installer->arena;
    text_list_sort(names);
    transfer_prepare(channel);
    IndexReader own = {arena_new(), installer, true, channel, subdir, .names = names};
    IndexReader noarch = {arena_new(), installer, false, channel, "noarch", .names = names};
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

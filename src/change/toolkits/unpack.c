/* Unpacks verified packages into one new folder. */
#include "change/toolkits/staging.h"

#include "base/path.h"
#include "change/toolkits/layout.h"
#include "formats/entry_names.h"
#include "formats/row_scanner.h"
#include "platform/file.h"
#include "platform/fs.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    PIECE_BYTES = 128 * 1024,
    FLUSH_BYTES = 4 << 20,
    MAX_ENTRIES = 100000,
    MAX_PENDING = 10000, /* links, and files to relocate */
    MAX_GROWTH = 50,     /* unpacked bytes for each packed one, beyond the allowance */
    ALLOWANCE_BYTES = 256 << 20,
};

typedef struct {
    const Package *package;
    const char *folder;
    bool windows;
    const FetchWatcher *watcher;
    Unpacked *unpacked;
    Arena *scratch; /* for one entry */
    char *piece;
    uint64_t bytes_left;
    int entries;
} Unpacking;

/* What libarchive reads from: a file, or the current member of another archive. */
typedef struct {
    File *file;
    struct archive *outer;
    char piece[PIECE_BYTES];
} Input;

static la_ssize_t read_input(struct archive *reader, void *data, const void **bytes) {
    (void)reader;
    Input *input = data;
    size_t len = 0;
    *bytes = input->piece;
    if (input->outer) return archive_read_data(input->outer, input->piece, PIECE_BYTES);
    return file_read(input->file, input->piece, PIECE_BYTES, &len, NULL) ? (la_ssize_t)len : ARCHIVE_FATAL;
}

static la_int64_t seek_input(struct archive *reader, void *data, la_int64_t offset, int whence) {
    (void)reader;
    int64_t position = file_seek(((Input *)data)->file, offset, whence);
    return position < 0 ? ARCHIVE_FATAL : position;
}

static bool unreadable(struct archive *reader, Error *err) {
    return error_set(err, ERR_FAILED, "it cannot be unpacked (%s)",
                     text_or(archive_error_string(reader), "it is damaged"));
}

/* Anything but ARCHIVE_OK from a filter means that libarchive would run another program for it. */
static bool open_reader(struct archive *reader, Input *input, Error *err) {
    bool failed = archive_read_support_format_tar(reader) || archive_read_support_filter_xz(reader) ||
                  archive_read_support_filter_gzip(reader) || archive_read_support_filter_bzip2(reader) ||
                  archive_read_support_filter_zstd(reader) ||
                  archive_read_set_read_callback(reader, read_input) ||
                  (input->file && (archive_read_support_format_zip_seekable(reader) ||
                                   archive_read_set_seek_callback(reader, seek_input))) ||
                  archive_read_set_callback_data(reader, input) || archive_read_open1(reader);
    return !failed || unreadable(reader, err);
}

static bool past_limit(const char *what, Error *err) {
    return error_set(err, ERR_FAILED, "it unpacks past the limit of %s", what);
}

/* Charged before it is read. libarchive gives no more of a tar entry than this, and we take no more of a
 * zip's. */
static bool charge(Unpacking *job, struct archive_entry *entry, Error *err) {
    uint64_t size = (uint64_t)archive_entry_size(entry);
    if (++job->entries > MAX_ENTRIES) return past_limit("100,000 entries", err);
    if (size > job->bytes_left) return past_limit("256 MiB plus 50 times its own size", err);
    job->bytes_left -= size;
    return true;
}

/* Into the file, or else through the scanner. */
static bool copy_data(Unpacking *job, struct archive *reader, la_int64_t size, File *file,
                      RowScanner *scanner, Error *err) {
    for (size_t unflushed = 0;;) {
        la_ssize_t len = archive_read_data(reader, job->piece, PIECE_BYTES);
        /* Before 3.8.2, libarchive may report the end once too early: before a sparse file's last hole. */
        if (!len && size) len = archive_read_data(reader, job->piece, PIECE_BYTES);
        if (len <= 0) return len == 0 || unreadable(reader, err);
        if ((size -= len) < 0) return past_limit("the sizes that it states", err);
        if (job->watcher->is_cancelled(job->watcher->data)) return error_set(err, ERR_FAILED, "cancelled");
        Slice bytes = {job->piece, (size_t)len};
        if (!(file ? file_write(file, bytes, err) : row_scanner_feed(scanner, bytes, err))) return false;
        if (!file || (unflushed += bytes.len) < FLUSH_BYTES) continue;
        file_start_flush(file);
        unflushed = 0;
    }
}

static bool note_relocation(void *data, const char *key, Slice row, Error *err) {
    (void)key;
    Unpacking *job = data;
    Unpacked *unpacked = job->unpacked;
    if (!slice_find(row, "\"prefix_placeholder\"")) return true;
    json_t *object = json_parse(row, NULL);
    const char *name = json_string_value(json_object_get(object, "_path")), *place = NULL;
    const char *placeholder = json_string_value(json_object_get(object, "prefix_placeholder"));
    bool ok = !name || !text_or(placeholder, NULL) ||
              layout_place(unpacked->arena, job->package, job->windows, name, &place, err);
    if (place)
        VEC_PUSH(
            unpacked->arena, unpacked->relocations,
            ((Relocation){place, text_copy(unpacked->arena, placeholder),
                          text_equals(json_string_value(json_object_get(object, "file_mode")), "binary")}));
    json_decref(object);
    return ok && (unpacked->relocations.len <= MAX_PENDING || past_limit("10,000 files to relocate", err));
}

static bool write_file(Unpacking *job, struct archive *reader, struct archive_entry *entry, const char *place,
                       Error *err) {
    const char *path = path_join(job->scratch, job->folder, place);
    OpenMode mode = archive_entry_mode(entry) & 0100 ? OPEN_NEW_PROGRAM : OPEN_NEW;
    File *file = file_open(job->scratch, path, mode, err);
    if (!file && err->kind == ERR_NOT_FOUND) {
        if (!fs_make_folders(job->scratch, path_parent(job->scratch, path), err)) return false;
        file = file_open(job->scratch, path, mode, err);
    }
    /* A few files come in more than one package. */
    if (!file) return err->kind == ERR_EXISTS && fs_info(path).kind == FILE_REGULAR;
    bool ok = copy_data(job, reader, archive_entry_size(entry), file, NULL, err);
    file_start_flush(file);
    return file_close(file, ok ? err : NULL) && ok;
}

static bool note_link(Unpacking *job, const char *place, const char *target, bool hard, Error *err) {
    Unpacked *unpacked = job->unpacked;
    if (place && target)
        VEC_PUSH(
            unpacked->arena, unpacked->links,
            ((PendingLink){text_copy(unpacked->arena, place), text_copy(unpacked->arena, target), hard}));
    return unpacked->links.len <= MAX_PENDING || past_limit("10,000 links", err);
}

static bool take_entry(Unpacking *job, struct archive *reader, struct archive_entry *entry, EntryNames names,
                       Error *err) {
    Arena *arena = job->scratch;
    const Package *package = job->package;
    const char *place = NULL, *target = NULL, *name = names.path;
    unsigned type = archive_entry_mode(entry) & AE_IFMT;
    if (!layout_place(arena, package, job->windows, name, &place, err)) return false;
    if (names.hard_link)
        return layout_place(arena, package, job->windows, names.hard_link, &target, err) &&
               note_link(job, place, target, true, err);
    if (type == AE_IFLNK)
        return layout_link(arena, package, job->windows, name, text_or(names.symbolic_link, "."), &target,
                           err) &&
               note_link(job, place, target, false, err);
    if (type == AE_IFDIR) return !place || fs_make_folders(arena, path_join(arena, job->folder, place), err);
    if (type != AE_IFREG)
        return error_set(err, ERR_FAILED, "its entry '%s' is a device or a pipe",
                         text_shorten(arena, name, 200));
    if (place) return write_file(job, reader, entry, place, err);
    if (package->kind == PACKAGE_NVIDIA || !text_equals(name, "info/paths.json")) return true;
    return copy_data(job, reader, archive_entry_size(entry), NULL,
                     row_scanner_new(arena, (RowReader){NULL, note_relocation, job}), err);
}

/* A .conda file is a zip of two tar files. */
static bool read_archive(Unpacking *job, File *file, struct archive *outer, Error *err) {
    bool holds_archives = file && text_ends_with(job->package->path, ".conda");
    Arena *arena = arena_new();
    Input *input = ARENA_NEW(arena, Input);
    input->file = file;
    input->outer = outer;
    struct archive *reader = archive_read_new();
    bool ok = open_reader(reader, input, err);
    while (ok) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) break;
        /* It warns of a name that the locale cannot show, and keeps its bytes. */
        EntryNames names = {0};
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN) names = entry_names(job->scratch, entry);
        if (!names.path) ok = unreadable(reader, err);
        else if (!charge(job, entry, err)) ok = false;
        else if (holds_archives)
            ok = !text_ends_with(names.path, ".tar.zst") || read_archive(job, NULL, reader, err);
        else ok = take_entry(job, reader, entry, names, err);
        arena_reset(job->scratch);
    }
    archive_read_free(reader);
    arena_free(arena);
    return ok;
}

bool unpack(const char *archive, const Package *package, const char *folder, bool windows,
            const FetchWatcher *watcher, Unpacked *unpacked, Error *err) {
    Arena *arena = arena_new();
    Unpacking job = {package,
                     folder,
                     windows,
                     watcher,
                     unpacked,
                     arena_new(),
                     arena_alloc(arena, PIECE_BYTES),
                     .bytes_left = ALLOWANCE_BYTES + MAX_GROWTH * package->size};
    File *file = file_open(arena, archive, OPEN_TO_READ, err);
    bool ok = file && read_archive(&job, file, NULL, err);
    file_close(file, NULL);
    arena_free(job.scratch);
    arena_free(arena);
    if (ok || *err->context) return ok;
    error_remedy(err, "nothing was installed; use another mirror, and tell the owner of this one");
    return error_context(err, "%s was refused", path_name(package->path));
}

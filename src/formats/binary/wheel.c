/* Wheels and other zips. A member is unpacked as it is read, and only its start and the latest blocks are
 * kept. Going back further opens the zip again, which an ELF file needs once: its section table ends it. */
#include "formats/binary/readers.h"

#include "base/pattern.h"
#include "formats/entry_names.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
    PIECE_BYTES = 1 << 14,
    KEPT_BLOCKS = 192, /* from the start, and as many again of the latest */
    MAX_MEMBERS = 200000,
    MAX_REWINDS = 8,  /* of one member */
    MAX_GROWTH = 100, /* unpacked bytes for each packed one, beyond the allowance */
    ALLOWANCE_BYTES = 256 << 20,
    OPENING_COST = 4096, /* of passing one member, in unpacked bytes */
};

typedef struct {
    View packed;
    uint64_t position; /* in `packed` */
    char piece[PIECE_BYTES];
    struct archive *reader;
    struct archive_entry *entry;
    int member, rewinds;
    uint64_t size, blocks_read, allowed_bytes;
    char *blocks;
} Zip;

static bool unreadable(const Zip *zip, Error *err) {
    return damaged(err, "%s", text_or(archive_error_string(zip->reader), "the zip is cut short"));
}

static la_ssize_t read_packed(struct archive *reader, void *data, const void **bytes) {
    (void)reader;
    Zip *zip = data;
    uint64_t left = zip->packed.size - zip->position;
    size_t len = left < sizeof zip->piece ? (size_t)left : sizeof zip->piece;
    *bytes = zip->piece;
    if (!view_read(zip->packed, zip->position, zip->piece, len, "the zip", NULL)) return ARCHIVE_FATAL;
    zip->position += len;
    return (la_ssize_t)len;
}

static la_int64_t seek_packed(struct archive *reader, void *data, la_int64_t offset, int whence) {
    (void)reader;
    Zip *zip = data;
    uint64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? zip->position : zip->packed.size;
    if (from + (uint64_t)offset > zip->packed.size) return ARCHIVE_FATAL;
    zip->position = from + (uint64_t)offset;
    return (la_int64_t)zip->position;
}

static bool open_zip(Zip *zip, Error *err) {
    if (zip->reader) archive_read_free(zip->reader);
    zip->reader = archive_read_new();
    zip->member = 0;
    zip->position = 0;
    return (!archive_read_support_format_zip_seekable(zip->reader) &&
            !archive_read_set_read_callback(zip->reader, read_packed) &&
            !archive_read_set_seek_callback(zip->reader, seek_packed) &&
            !archive_read_set_callback_data(zip->reader, zip) && !archive_read_open1(zip->reader)) ||
           damaged(err, "the zip's directory is missing, so it may be cut short");
}

static bool charge(Zip *zip, uint64_t bytes, Error *err) {
    if (bytes > zip->allowed_bytes) return beyond_limit(err, MAX_GROWTH, "times its size, unpacked");
    zip->allowed_bytes -= bytes;
    return true;
}

/* Leaves `entry` NULL after the last member. A name that the locale cannot spell is only a warning. */
static bool next_member(Zip *zip, Error *err) {
    int status = archive_read_next_header(zip->reader, &zip->entry);
    zip->blocks_read = 0;
    if (status == ARCHIVE_EOF) zip->entry = NULL;
    else if (status < ARCHIVE_WARN) return unreadable(zip, err);
    else if (++zip->member > MAX_MEMBERS) return beyond_limit(err, MAX_MEMBERS, "members");
    return charge(zip, OPENING_COST, err);
}

static bool rewind_member(Zip *zip, Error *err) {
    int member = zip->member;
    if (++zip->rewinds > MAX_REWINDS) return beyond_limit(err, MAX_REWINDS, "passes over one member");
    if (!open_zip(zip, err)) return false;
    while (zip->member < member)
        if (!next_member(zip, err) || (!zip->entry && !unreadable(zip, err))) return false;
    return true;
}

static char *place_of(const Zip *zip, uint64_t block) {
    return zip->blocks + (block < KEPT_BLOCKS ? block : KEPT_BLOCKS + block % KEPT_BLOCKS) * BLOCK_BYTES;
}

static bool unpack_block(Zip *zip, Error *err) {
    uint64_t left = zip->size - zip->blocks_read * BLOCK_BYTES;
    size_t len = left < BLOCK_BYTES ? (size_t)left : BLOCK_BYTES;
    return charge(zip, len, err) &&
           (archive_read_data(zip->reader, place_of(zip, zip->blocks_read++), len) == (la_ssize_t)len ||
            unreadable(zip, err));
}

static bool fetch_from_member(void *source, uint64_t offset, void *bytes, size_t len, Error *err) {
    Zip *zip = source;
    for (size_t done = 0; done < len;) {
        uint64_t block = (offset + done) / BLOCK_BYTES;
        bool overwritten = block >= KEPT_BLOCKS && block + KEPT_BLOCKS < zip->blocks_read;
        if (overwritten && !rewind_member(zip, err)) return false;
        while (zip->blocks_read <= block)
            if (!unpack_block(zip, err)) return false;
        size_t within = (size_t)((offset + done) % BLOCK_BYTES);
        size_t piece = len - done < BLOCK_BYTES - within ? len - done : BLOCK_BYTES - within;
        memcpy((char *)bytes + done, place_of(zip, block) + within, piece);
        done += piece;
    }
    return true;
}

/* Static libraries and objects are passed over, since nothing in a wheel loads them. */
static bool read_member(BinaryReader *reader, Zip *zip, Binary *wheel, Error *err) {
    const char *name = entry_names(reader->arena, zip->entry).path;
    zip->size = (uint64_t)archive_entry_size(zip->entry);
    zip->rewinds = 0;
    if (pattern_matches("\\.(py|pyi|h|hpp|cuh|json|txt|a|lib|o|obj)$", name)) return true;
    Binary member = {.path = text_copy(reader->arena, text_or(name, "(a name that is not ASCII)"))};
    View file = {fetch_from_member, zip, 0, zip->size};
    BinaryFormat format = FORMAT_NONE;
    reader->binary = &member;
    bool ok = format_of(file, &format, err);
    if (ok && (format == FORMAT_ELF || format == FORMAT_PE || format == FORMAT_FATBIN)) {
        ok = read_compiled(reader, file, format, err);
        VEC_PUSH(reader->arena, wheel->members, member);
    }
    reader->binary = wheel;
    return ok || error_context(err, "%s", member.path);
}

bool read_wheel(BinaryReader *reader, View file, Error *err) {
    Binary *wheel = reader->binary;
    Arena *window = arena_new();
    Zip zip = {.packed = file,
               .allowed_bytes = ALLOWANCE_BYTES + MAX_GROWTH * file.size,
               .blocks = arena_alloc(window, (size_t)2 * KEPT_BLOCKS * BLOCK_BYTES)};
    wheel->kind = BINARY_WHEEL;
    bool ok = open_zip(&zip, err);
    while (ok && (ok = next_member(&zip, err)) && zip.entry) ok = read_member(reader, &zip, wheel, err);
    archive_read_free(zip.reader);
    arena_free(window);
    return ok;
}

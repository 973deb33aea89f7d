#include "change/toolkits/cache.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/home/address.h"
#include "platform/file.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <openssl/evp.h>

enum { PIECE_BYTES = 128 * 1024, LOCK_POLL_MS = 50 };

static const char ARCHIVES[] = "archives-v1";

static const char *cache_file(Arena *arena, const char *cache, const Package *package, const char *ending) {
    return path_join(arena, cache, text_format(arena, "%s/%s%s", ARCHIVES, package->sha256, ending));
}

void notice_lock_wait(void *installer) {
    ((const Installer *)installer)->notice("waiting for another cudaenv to finish");
}

static Lock *lock_cache(const Installer *installer, LockKind kind, Error *err) {
    return lock_take(installer->arena,
                     path_join(installer->arena, installer->settings.cache, "archives.lock"), kind,
                     notice_lock_wait, (void *)installer, err);
}

Lock *cache_open(const Installer *installer, Error *err) {
    Arena *arena = installer->arena;
    const char *cache = installer->settings.cache;
    Lock *lock = fs_make_cache_folder(arena, cache, err) ? lock_cache(installer, LOCK_SHARED, err) : NULL;
    if (lock && fs_make_folders(arena, path_join(arena, cache, ARCHIVES), err)) return lock;
    lock_release(lock);
    error_remedy(err, "set CUDAENV_HOME to a folder in which you can write");
    return NULL;
}

uint64_t cache_held(Arena *arena, const char *cache, const Package *package) {
    if (!address_is_web(package->base) ||
        fs_info(cache_file(arena, cache, package, "")).size == package->size)
        return package->size;
    uint64_t part = fs_info(cache_file(arena, cache, package, ".part")).size;
    return part <= package->size ? part : 0;
}

/* NULL on failure. */
static const char *sha256_of(Arena *arena, const char *path, Error *err) {
    File *file = file_open(arena, path, OPEN_TO_READ, err);
    if (!file) return NULL;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    unsigned char digest[EVP_MAX_MD_SIZE], *piece = arena_alloc(arena, PIECE_BYTES);
    unsigned digest_len = 0;
    bool read = true, hashed = context && EVP_DigestInit_ex(context, EVP_sha256(), NULL);
    for (size_t len = 1; read && hashed && len;) {
        read = file_read(file, piece, PIECE_BYTES, &len, err);
        hashed = EVP_DigestUpdate(context, piece, len);
    }
    hashed = hashed && EVP_DigestFinal_ex(context, digest, &digest_len);
    EVP_MD_CTX_free(context);
    file_close(file, NULL);
    if (!hashed) error_set(err, ERR_FAILED, "OpenSSL could not compute a SHA-256");
    Buffer hex = {.arena = arena};
    for (unsigned i = 0; i < digest_len; i++) buffer_format(&hex, "%02x", digest[i]);
    return read && hashed ? buffer_text(&hex) : NULL;
}

bool cache_verify(Arena *arena, const char *path, const Package *package, Error *err) {
    FileInfo file = fs_info(path);
    if (file.kind == FILE_REGULAR && file.size != package->size) {
        error_set(err, ERR_FAILED, "it has %llu bytes, where the index gives a size of %llu",
                  (unsigned long long)file.size, (unsigned long long)package->size);
    } else {
        const char *sha256 = sha256_of(arena, path, err);
        if (!sha256) return false;
        if (text_equals(sha256, package->sha256)) return true;
        error_set(err, ERR_CHECKSUM, "its SHA-256 checksum is %s, where %s is expected", sha256,
                  package->sha256);
    }
    error_remedy(err, "the source's copy is damaged or was changed; try again later, or use another mirror");
    return error_context(err, "%s", address_shown(arena, address_join(arena, package->base, package->path)));
}

static bool write_part(void *file, Slice bytes, Error *err) {
    return file_write(file, bytes, err);
}

static bool empty_part(void *file, Error *err) {
    return file_empty(file, err);
}

static bool complete_part(Arena *arena, const Installer *installer, const Package *package, const char *part,
                          const FetchWatcher *watcher, Error *err) {
    uint64_t held = fs_info(part).size;
    if (held < package->size) {
        File *file = file_open(arena, part, OPEN_TO_APPEND, err);
        if (!file) return false;
        Sink sink = {
            held,         package->size,      .resumes = true, .write = write_part, .empty = empty_part,
            .data = file, .watcher = *watcher};
        bool ok = transfer(arena, installer, address_join(arena, package->base, package->path), &sink, err);
        if (!file_close(file, ok ? err : NULL) || !ok) return false;
    }
    if (cache_verify(arena, part, package, err)) return true;
    /* The fault may lie in what an earlier run left, so that gets one fresh start. */
    return fs_remove_tree(arena, part, NULL) && held &&
           complete_part(arena, installer, package, part, watcher, err);
}

static const char *download(Arena *arena, const Installer *installer, const Package *package,
                            const FetchWatcher *watcher, Error *err) {
    const char *cache = installer->settings.cache, *whole = cache_file(arena, cache, package, ""),
               *part = cache_file(arena, cache, package, ".part");
    const char *lock_path = cache_file(arena, cache, package, ".lock");
    Lock *lock = NULL;
    while (!(lock = lock_try(arena, lock_path, LOCK_EXCLUSIVE, err))) {
        if (err->kind != ERR_EXISTS || watcher->is_cancelled(watcher->data)) return NULL;
        watcher->advance(watcher->data, cache_held(arena, cache, package));
        system_sleep_ms(LOCK_POLL_MS);
    }
    bool ok = cache_verify(arena, whole, package, err) ||
              (complete_part(arena, installer, package, part, watcher, err) && fs_rename(part, whole, err));
    if (!ok && !fs_info(part).size) fs_remove_tree(arena, part, NULL);
    lock_release(lock);
    return ok ? whole : NULL;
}

const char *cache_fetch(Arena *arena, const Installer *installer, const Package *package,
                        const FetchWatcher *watcher, Error *err) {
    const char *path = address_join(arena, package->base, package->path);
    if (address_is_web(path)) path = download(arena, installer, package, watcher, err);
    else if (!cache_verify(arena, path, package, err)) path = NULL;
    if (!path && err->kind == ERR_NOT_FOUND)
        error_remedy(err, "a mirror holds only the --profile, --with and --platform that it was made for");
    return path;
}

static uint64_t tree_size(Arena *arena, const char *path) {
    if (fs_read_link(arena, path)) return 0;
    FileInfo info = fs_info(path);
    if (info.kind != FILE_FOLDER) return info.size;
    uint64_t size = 0;
    TextList names = fs_list(arena, path);
    VEC_EACH (const Text, name, names) size += tree_size(arena, path_join(arena, path, *name));
    return size;
}

static bool clear_leftovers(const Installer *installer, bool dry_run, uint64_t *freed, Error *err) {
    Arena *arena = installer->arena;
    const char *folder = path_join(arena, installer->settings.home, "toolkits");
    TextList names = fs_list(arena, folder), places = installed_prefixes(arena, installer->settings.home);
    VEC_EACH (const Text, name, names) {
        const char *owner = pattern_capture(arena, "\\A\\.([\\d.]+)\\.cudaenv-\\w+\\z", *name);
        if (owner) text_list_add_new(arena, &places, path_join(arena, folder, owner));
    }
    VEC_EACH (const Text, place, places) {
        bool any = false;
        for (int which = ASIDE_NEW; which <= ASIDE_LOCK; which++) {
            const char *aside = installed_aside(arena, *place, (Aside)which);
            any = any || fs_info(aside).kind >= FILE_REGULAR;
            *freed += tree_size(arena, aside);
        }
        if (dry_run || !any) continue;
        Lock *lock = installed_lock(arena, *place, NULL, NULL, err);
        if (!lock) return false;
        lock_release(lock);
    }
    return true;
}

bool cache_clean(const Installer *installer, bool dry_run, uint64_t *freed, Error *err) {
    Arena *arena = installer->arena;
    const char *archives = path_join(arena, installer->settings.cache, ARCHIVES);
    Lock *lock = NULL;
    if (!dry_run && fs_info(installer->settings.cache).kind == FILE_FOLDER &&
        !(lock = lock_cache(installer, LOCK_EXCLUSIVE, err)))
        return false;
    *freed = tree_size(arena, archives);
    bool ok =
        (dry_run || fs_remove_tree(arena, archives, err)) && clear_leftovers(installer, dry_run, freed, err);
    lock_release(lock);
    return ok;
}

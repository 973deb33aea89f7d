#include "change/manifest_store.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/toolkits/transfer.h"
#include "facts/home/address.h"
#include "platform/fs.h"
#include "platform/lock.h"

const char *store_file(Arena *arena, const Settings *settings) {
    return path_join(arena, settings->home, BUNDLE_FILE);
}

static bool open_bundle(Arena *arena, Slice bytes, TextList keys, Bundle *bundle, Error *err) {
    *bundle = (Bundle){0};
    if (!bundle_verify(arena, bytes, &bundle->key, &bundle->payload, err)) return false;
    if (!keys.len || text_list_has(keys, bundle->key))
        return bundle_read_contents(arena, bundle->payload, bundle, err);
    error_set(err, ERR_FAILED, "it is signed with the key %.16s..., which is not trusted here", bundle->key);
    return error_remedy(err, "ask the publisher whether their key has changed");
}

bool store_load(Arena *arena, const Settings *settings, Bundle *bundle, Error *err) {
    const char *file = store_file(arena, settings);
    TextList keys;
    Slice bytes;
    *bundle = (Bundle){0};
    if (fs_info(file).kind != FILE_REGULAR) return true;
    if (bundle_keys_parse(arena, settings->manifest_key, &keys, err) &&
        fs_read(arena, file, BUNDLE_MAX_BYTES, &bytes, err) && open_bundle(arena, bytes, keys, bundle, err))
        return true;
    *bundle = (Bundle){0};
    return false;
}

static const char *address_of(Arena *arena, const char *source, Error *err) {
    if (address_is_web(source))
        return pattern_matches("\\A[^?#]*\\.bundle(?:[?#]|\\z)", source)
                   ? source
                   : address_join(arena, source, BUNDLE_FILE);
    if (fs_info(source).kind == FILE_REGULAR) return source;
    const char *folder = address_parse(arena, source, NULL);
    if (folder) return address_join(arena, folder, BUNDLE_FILE);
    error_set(err, ERR_USAGE, "'%s' is no file, folder, or http or https address",
              text_shorten(arena, address_shown(arena, source), 300));
    return NULL;
}

static bool refuse(const Installer *installer, const char *address, Error *err) {
    err->kind = ERR_FAILED;
    const char *part = text_copy(installer->arena, err->context);
    return error_context(err, "refused %s%s%s", address_shown(installer->arena, address), *part ? ": " : "",
                         part);
}

/* A kept bundle that is damaged, or whose key is trusted no longer, holds nothing back. */
static bool is_no_older(const Installer *installer, int other_serial, const Bundle *fetched, Updated *updated,
                        Error *err) {
    Bundle kept;
    Error ignored;
    store_load(installer->arena, &installer->settings, &kept, &ignored);
    bool in_use = kept.serial > other_serial;
    *updated = (Updated){in_use ? kept.serial : other_serial, fetched->serial};
    if (updated->after < updated->before) {
        error_set(err, ERR_FAILED, "its serial %d is older than %d, which is in use", updated->after,
                  updated->before);
        return error_remedy(err, "the source is out of date, or is replaying an old bundle");
    }
    if (updated->after > updated->before || !in_use) return true;
    if (text_equals(kept.payload.data, fetched->payload.data)) return true;
    error_set(err, ERR_FAILED, "it has the serial %d of the bundle in use, and other contents",
              updated->after);
    return error_remedy(err, "its publisher should raise the serial");
}

bool store_update(const Installer *installer, const UpdateRequest *request, Updated *updated, Error *err) {
    Arena *arena = installer->arena;
    const char *address = address_of(arena, request->source, err),
               *file = store_file(arena, &installer->settings);
    Slice bytes = {0};
    Bundle fetched;
    if (!request->keys.len) {
        error_set(err, ERR_USAGE, "no publisher's key is set, and none is built in");
        return error_remedy(err, "give it with --key, or as manifest-key in the settings");
    }
    if (!address || !transfer_bytes(installer, address, (Sink){.limit = BUNDLE_MAX_BYTES}, &bytes, err))
        return false;
    if (!open_bundle(arena, bytes, request->keys, &fetched, err) ||
        !is_no_older(installer, request->other_serial, &fetched, updated, err))
        return refuse(installer, address, err);
    if (request->dry_run || fetched.serial == request->other_serial) return true;
    if (!fs_make_folders(arena, installer->settings.home, err)) return false;
    Lock *lock = lock_take(arena, text_format(arena, "%s.lock", file), LOCK_EXCLUSIVE, NULL, NULL, err);
    /* Another run may have got there first. One with the same serial is written too, as its key may be new.
     */
    bool ok = lock &&
              (is_no_older(installer, request->other_serial, &fetched, updated, err) ||
               refuse(installer, address, err)) &&
              fs_replace(arena, file, bytes, err);
    lock_release(lock);
    return ok;
}

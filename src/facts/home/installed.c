#include "facts/home/installed.h"

#include "base/path.h"
#include "facts/home/inventory.h"
#include "facts/home/moved.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/text_file.h"

#include <stdlib.h>

enum { MAX_RECORD_BYTES = 1 << 20, PREFIX_SCHEMA = 1 };

const char *const SOURCE_NAMES[] = {"", "nvidia", "conda", NULL};
const char *const PROFILE_NAMES[] = {"", "minimal", "default", "full", NULL};

static const char *const KIND_NAMES[] = {"nvidia", "conda", "compiler", NULL};

static const Field COMPONENT_FIELDS[] = {
    {FIELD(Package, name, FIELD_TEXT), .required = true},
    {FIELD(Package, version, FIELD_TEXT)},
    {FIELD(Package, sha256, FIELD_TEXT)},
    {FIELD(Package, kind, FIELD_ENUM), .names = KIND_NAMES},
    {FIELD(Package, path, FIELD_TEXT)},
    {FIELD(Package, size, FIELD_BYTES)},
    {FIELD(Package, folder, FIELD_TEXT)},
    {FIELD(Package, product, FIELD_TEXT)},
    {FIELD_AS("license", Package, licence, FIELD_TEXT)},
};
static const RecordType component_type = RECORD_TYPE(Package, COMPONENT_FIELDS);

static const Field RECEIPT_FIELDS[] = {
    {FIELD(Receipt, schema, FIELD_INT), .required = true},
    {FIELD(Receipt, label, FIELD_VERSION), .required = true},
    {FIELD(Receipt, nvcc, FIELD_VERSION)},
    {FIELD(Receipt, source, FIELD_ENUM), .names = SOURCE_NAMES},
    {FIELD(Receipt, profile, FIELD_ENUM), .names = PROFILE_NAMES},
    {FIELD(Receipt, platform, FIELD_TEXT)},
    {FIELD(Receipt, with, FIELD_TEXTS)},
    {FIELD(Receipt, compiler, FIELD_TEXT)},
    {FIELD(Receipt, compiler_version, FIELD_VERSION)},
    {FIELD(Receipt, components, FIELD_RECORDS), .type = &component_type},
    {FIELD(Receipt, lacking, FIELD_TEXTS)},
    {FIELD(Receipt, entries, FIELD_TEXTS)},
    {FIELD(Receipt, mirror, FIELD_TEXT)},
    {FIELD(Receipt, channel, FIELD_TEXT)},
};
const RecordType receipt_type = RECORD_TYPE(Receipt, RECEIPT_FIELDS);

typedef struct {
    int schema;
    const char *path;
    const char *home; /* as it was named then */
} PrefixRecord;

static const Field PREFIX_FIELDS[] = {
    {FIELD(PrefixRecord, schema, FIELD_INT), .required = true},
    {FIELD(PrefixRecord, path, FIELD_TEXT), .required = true},
    {FIELD(PrefixRecord, home, FIELD_TEXT)},
};
static const RecordType prefix_type = RECORD_TYPE(PrefixRecord, PREFIX_FIELDS);

bool receipt_parse(Arena *arena, Slice text, Receipt *receipt, Error *err) {
    *receipt = (Receipt){0};
    if (!record_parse(arena, &receipt_type, text, receipt, err)) return false;
    if (receipt->schema <= RECEIPT_SCHEMA) return true;
    error_set(err, ERR_INPUT, "a newer cudaenv wrote it, in format %d", receipt->schema);
    return error_remedy(err, "update cudaenv");
}

bool receipt_read(Arena *arena, const char *toolkit, Receipt *receipt, Error *err) {
    const char *file = path_join(arena, toolkit, RECEIPT_FILE);
    *receipt = (Receipt){0};
    Slice text;
    return text_file_read(arena, file, MAX_RECORD_BYTES, &text, err) &&
           (receipt_parse(arena, text, receipt, err) || error_context(err, "%s", file));
}

bool installed_is_all_ours(Arena *arena, const char *toolkit, Error *err) {
    Receipt receipt;
    if (!receipt_read(arena, toolkit, &receipt, err)) return false;
    Inventory inventory = inventory_read(arena, toolkit);
    if (!inventory.files) {
        error_set(err, ERR_FAILED,
                  "its " INVENTORY_FILE " cannot be read, so your files cannot be told from cudaenv's");
        error_remedy(err,
                     "the toolkit was left as it is; 'cudaenv install %s --prefix' with that folder makes "
                     "the list again",
                     receipt.label.text);
        return error_context(err, "%s", toolkit);
    }
    TextList others = inventory_users_files(&inventory);
    inventory_close(&inventory);
    if (!others.len) return true;
    error_set(err, ERR_FAILED, "it holds %s, which cudaenv did not put there or which changed since",
              text_shorten(arena, text_join(arena, others, ", "), 300));
    error_remedy(err, "the toolkit was left as it is; move %s out first, or delete the whole folder yourself",
                 others.len > 1 ? "them" : "that");
    return error_context(err, "%s", toolkit);
}

bool receipt_has_all(Arena *arena, const Receipt *receipt, Profile profile, TextList with) {
    VEC_EACH (const Text, name, with) {
        bool found = false;
        VEC_EACH (const Text, held, receipt->with)
            found = found || text_equals(*held, *name) ||
                    text_starts_with(*held, text_format(arena, "%s=", *name));
        if (!found) return false;
    }
    return profile <= receipt->profile;
}

const Package *receipt_component(const Receipt *receipt, const char *name) {
    VEC_EACH (const Package, component, receipt->components)
        if (text_equals(component->name, name)) return component;
    return NULL;
}

bool installed_is_idle(Arena *arena, const char *toolkit, Error *err) {
    /* A program that ran while the toolkit was added to has its files under the old folder's last name. */
    const char *folder = text_or(fs_real_path(arena, toolkit), toolkit);
    Text folders[] = {folder, installed_aside(arena, folder, ASIDE_REMOVED)};
    const char *user = running_from(arena, (TextList){folders, COUNT_OF(folders), 0});
    if (!user) return true;
    error_set(err, ERR_FAILED, "it is in use by %s", user);
    error_remedy(err, "the toolkit was left as it is; run the command again once that has ended");
    return error_context(err, "%s", toolkit);
}

const char *installed_damage(Arena *arena, const char *toolkit, const Receipt *receipt) {
    Inventory inventory = inventory_read(arena, toolkit);
    const char *damage = inventory.files ? inventory_damage(&inventory, true).what
                                         : "has no " INVENTORY_FILE " that can be read";
    inventory_close(&inventory);
    TextList names = fs_list(arena, toolkit);
    VEC_EACH (const Text, entry, receipt->entries)
        if (!damage && !text_list_has(names, *entry)) damage = text_format(arena, "has lost %s", *entry);
    return damage;
}

/* The toolkit that a file in <home>/prefixes names, or NULL. */
static const char *recorded_prefix(Arena *arena, const char *file) {
    PrefixRecord record = {0};
    bool ok = record_file_read(arena, file, MAX_RECORD_BYTES, &prefix_type, &record, NULL) &&
              record.schema == PREFIX_SCHEMA;
    const char *home = path_parent(arena, path_parent(arena, file));
    return ok && path_is_absolute(record.path) ? moved_folder(arena, record.path, record.home, home) : NULL;
}

static TextList visible_entries(Arena *arena, const char *home, const char *name) {
    const char *folder = path_join(arena, home, name);
    TextList names = fs_list(arena, folder), paths = {0};
    VEC_EACH (const Text, entry, names)
        if (**entry != '.') VEC_PUSH(arena, paths, path_join(arena, folder, *entry));
    return paths;
}

static int by_label(const void *first, const void *second) {
    const InstalledToolkit *a = first, *b = second;
    return version_compare(a->receipt.label, b->receipt.label);
}

TextList installed_prefixes(Arena *arena, const char *home) {
    TextList prefixes = {0}, records = visible_entries(arena, home, "prefixes");
    VEC_EACH (const Text, record, records)
        text_list_add_new(arena, &prefixes, recorded_prefix(arena, *record));
    return prefixes;
}

InstalledList installed_list(Arena *arena, const char *home) {
    TextList paths = visible_entries(arena, home, "toolkits"), prefixes = installed_prefixes(arena, home);
    VEC_EACH (const Text, prefix, prefixes) text_list_add_new(arena, &paths, *prefix);
    InstalledList list = {0};
    VEC_EACH (const Text, path, paths) {
        InstalledToolkit toolkit = {.path = *path};
        if (receipt_read(arena, *path, &toolkit.receipt, NULL)) VEC_PUSH(arena, list, toolkit);
    }
    if (list.len) qsort(list.items, list.len, sizeof *list.items, by_label);
    return list;
}

bool installed_is_version(const Receipt *receipt, Version wanted) {
    return (wanted.count <= receipt->label.count && version_matches(receipt->label, wanted)) ||
           version_matches(receipt->nvcc, wanted);
}

const char *installed_place(Arena *arena, const char *home, Version label) {
    return path_join(arena, path_join(arena, home, "toolkits"), label.text);
}

bool installed_record_prefix(Arena *arena, const char *home, const char *toolkit, Error *err) {
    const char *folder = path_join(arena, home, "prefixes");
    if (!fs_make_folders(arena, folder, err)) return false;
    Lock *lock = lock_take(arena, path_join(arena, folder, ".lock"), LOCK_EXCLUSIVE, NULL, NULL, err);
    if (!lock) return false;
    bool ok = false;
    TextList records = visible_entries(arena, home, "prefixes");
    VEC_EACH (const Text, record, records) ok |= path_equals(arena, recorded_prefix(arena, *record), toolkit);
    for (int number = 1; !ok; number++) {
        const char *file = path_join(arena, folder, text_format(arena, "%d.json", number));
        if (text_list_has(records, file)) continue;
        json_t *document = record_write(arena, &prefix_type, &(PrefixRecord){PREFIX_SCHEMA, toolkit, home});
        ok = fs_replace(arena, file, slice_of(json_render(arena, document)), err);
        break;
    }
    lock_release(lock);
    return ok;
}

const char *installed_aside(Arena *arena, const char *toolkit, Aside which) {
    static const char *const ENDINGS[] = {"new", "replaced", "removed", "lock"};
    return path_join(arena, path_parent(arena, toolkit),
                     text_format(arena, ".%s.cudaenv-%s", path_name(toolkit), ENDINGS[which]));
}

static bool clear_up(Arena *arena, const char *toolkit, Error *err) {
    const char *replaced = installed_aside(arena, toolkit, ASIDE_REPLACED);
    /* Killed between moving the old tree out and the new one in. */
    if (fs_info(toolkit).kind == FILE_ABSENT && fs_info(replaced).kind == FILE_FOLDER &&
        !fs_rename(replaced, toolkit, err))
        return false;
    return fs_remove_tree(arena, replaced, err) &&
           fs_remove_tree(arena, installed_aside(arena, toolkit, ASIDE_NEW), err) &&
           fs_remove_tree(arena, installed_aside(arena, toolkit, ASIDE_REMOVED), err);
}

Lock *installed_lock(Arena *arena, const char *toolkit, void (*on_wait)(void *data), void *data, Error *err) {
    Lock *lock =
        lock_take(arena, installed_aside(arena, toolkit, ASIDE_LOCK), LOCK_EXCLUSIVE, on_wait, data, err);
    if (!lock || clear_up(arena, toolkit, err)) return lock;
    lock_release(lock);
    return NULL;
}

static bool forget_prefix(Arena *arena, const char *home, const char *toolkit, Error *err) {
    TextList records = visible_entries(arena, home, "prefixes");
    VEC_EACH (const Text, record, records)
        if (path_equals(arena, recorded_prefix(arena, *record), toolkit) &&
            !fs_remove_tree(arena, *record, err))
            return false;
    return true;
}

bool installed_remove(Arena *arena, const char *home, const char *toolkit, Error *err) {
    if (fs_info(path_join(arena, toolkit, RECEIPT_FILE)).kind != FILE_REGULAR) {
        error_set(err, ERR_FAILED, "cudaenv did not install it");
        error_remedy(err, "remove it the way that it was installed");
        return error_context(err, "%s", toolkit);
    }
    const char *folder = text_or(fs_real_path(arena, toolkit), toolkit);
    const char *removed = installed_aside(arena, folder, ASIDE_REMOVED);
    Lock *lock = installed_lock(arena, folder, NULL, NULL, err);
    bool ok = lock && installed_is_all_ours(arena, folder, err) && installed_is_idle(arena, folder, err) &&
              fs_rename(folder, removed, err) && forget_prefix(arena, home, folder, err) &&
              fs_remove_tree(arena, removed, err);
    lock_release(lock);
    return ok;
}

#include "change/journal/target.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/packages/packages.h"
#include "facts/home/installed.h"
#include "platform/fs.h"
#include "platform/registry.h"

#include <stdlib.h>
#include <string.h>

enum { HIVE_NAME_LENGTH = sizeof "HKCU\\" - 1 };

static RegistryHive hive_of(const char *key) {
    return text_starts_with(key, "HKLM\\") ? REGISTRY_MACHINE : REGISTRY_USER;
}

static bool read_value(Arena *arena, ActionTarget target, Content *content, Error *err) {
    RegistryValue value =
        registry_value(arena, hive_of(target.key), target.key + HIVE_NAME_LENGTH, target.name);
    if (value.type == REGISTRY_ABSENT) return true;
    if (value.type == REGISTRY_OTHER)
        return error_set(err, ERR_FAILED, "it is stored as neither text nor a number");
    bool number = value.type == REGISTRY_NUMBER;
    *content = (Content){
        true, slice_of(number ? text_format(arena, "%lu", (unsigned long)value.number) : value.text),
        .type = number                              ? VALUE_NUMBER
                : value.type == REGISTRY_EXPANDABLE ? VALUE_EXPANDABLE
                                                    : VALUE_TEXT};
    return true;
}

static bool write_value(Arena *arena, ActionTarget target, const Content *content, Error *err) {
    static const RegistryType TYPES[] = {[VALUE_TEXT] = REGISTRY_TEXT,
                                         [VALUE_EXPANDABLE] = REGISTRY_EXPANDABLE,
                                         [VALUE_NUMBER] = REGISTRY_NUMBER};
    RegistryValue value = {.name = target.name};
    if (content->exists)
        value = (RegistryValue){target.name, TYPES[content->type], content->bytes.data,
                                (uint32_t)strtoul(content->bytes.data, NULL, 10)};
    return registry_set(arena, hive_of(target.key), target.key + HIVE_NAME_LENGTH, value, err);
}

static bool read_packages(Arena *arena, ActionTarget target, Content *content) {
    const char *state = packages_state(arena, target.name, package_tool_named(target.key));
    if (state) *content = (Content){true, .bytes = slice_of(state)};
    return true;
}

bool target_read(Arena *arena, ActionTarget target, Content *content, Error *err) {
    *content = (Content){0};
    if (target.kind == ACTION_REGISTRY) return read_value(arena, target, content, err);
    if (target.kind == ACTION_PACKAGES) return read_packages(arena, target, content);
    const char *file =
        target.kind == ACTION_TOOLKIT ? path_join(arena, target.name, RECEIPT_FILE) : target.name;
    FileInfo info = fs_info(file);
    if (info.kind == FILE_ABSENT) return true;
    if (info.kind > FILE_REGULAR) return error_set(err, ERR_FAILED, "it is not a regular file");
    *content = (Content){.exists = true, .mode = (int)info.mode};
    return fs_read(arena, file, TARGET_MAX_BYTES, &content->bytes, err);
}

bool target_write(Arena *arena, ActionTarget target, const Content *content, Error *err) {
    if (target.kind == ACTION_REGISTRY) return write_value(arena, target, content, err);
    if (!content->exists) return fs_remove_tree(arena, target.name, err);
    bool is_new = fs_info(target.name).kind == FILE_ABSENT;
    return fs_make_folders(arena, path_parent(arena, target.name), err) &&
           fs_replace(arena, target.name, content->bytes, err) &&
           (!is_new || !content->mode || fs_set_mode(target.name, (unsigned)content->mode, err));
}

bool content_equals(const Content *a, const Content *b) {
    if (!a->exists || !b->exists) return a->exists == b->exists;
    return a->type == b->type && a->bytes.len == b->bytes.len &&
           !memcmp(a->bytes.data, b->bytes.data, a->bytes.len);
}

void target_sweep(Arena *arena, ActionTarget target) {
    if (target.kind != ACTION_FILE && target.kind != ACTION_COPY) return;
    const char *file = text_or(fs_real_path(arena, target.name), target.name),
               *folder = path_parent(arena, file);
    TextList names = fs_list(arena, folder);
    VEC_EACH (const Text, name, names) {
        const char *stem = pattern_capture(arena, "\\A(.*)\\.cudaenv-\\d+\\z", *name);
        if (stem &&
            (text_equals(stem, path_name(file)) || (*stem == '.' && text_equals(stem + 1, path_name(file)))))
            fs_remove_tree(arena, path_join(arena, folder, *name), NULL);
    }
}

const char *first_missing_folder(Arena *arena, const char *path) {
    const char *missing = NULL;
    for (const char *folder = path_parent(arena, path);
         fs_info(folder).kind == FILE_ABSENT && !text_equals(folder, missing);
         folder = path_parent(arena, folder))
        missing = folder;
    return missing;
}

void remove_made_folders(Arena *arena, const char *path, const char *outermost) {
    for (const char *folder = path_parent(arena, path); path_is_within(arena, folder, outermost);
         folder = path_parent(arena, folder))
        if (!fs_remove_empty_folder(folder) && fs_info(folder).kind != FILE_ABSENT) return;
}

#include "change/toolkits/last_source.h"

#include "base/path.h"
#include "change/toolkits/catalogue.h"
#include "facts/home/address.h"
#include "platform/fs.h"
#include "platform/text_file.h"

enum { SCHEMA = 1, MAX_BYTES = 64 * 1024 };

typedef struct {
    int schema;
    InstallSource source;
    const char *mirror, *channel;
} Stored;

static const Field FIELDS[] = {
    {FIELD(Stored, schema, FIELD_INT), .required = true},
    {FIELD(Stored, source, FIELD_ENUM), .names = SOURCE_NAMES},
    {FIELD(Stored, mirror, FIELD_TEXT)},
    {FIELD(Stored, channel, FIELD_TEXT)},
};
static const RecordType stored_type = RECORD_TYPE(Stored, FIELDS);

static Stored read_stored(Arena *arena, const char *file) {
    Stored stored = {0};
    if (fs_info(file).kind != FILE_REGULAR || fs_unsafe_for_root(arena, file)) return stored;
    bool ok = record_file_read(arena, file, MAX_BYTES, &stored_type, &stored, NULL);
    return ok ? stored : (Stored){.schema = stored.schema > SCHEMA ? stored.schema : 0};
}

static const char *if_usable(Arena *arena, const char *place) {
    if (!place || address_is_web(place)) return place;
    return path_is_absolute(place) && fs_info(place).kind == FILE_FOLDER && !fs_unsafe_for_root(arena, place)
               ? place
               : NULL;
}

Origin last_source_read(Arena *arena, const char *cache) {
    Stored stored = read_stored(arena, path_join(arena, cache, LAST_SOURCE_FILE));
    if (stored.schema != SCHEMA) return (Origin){0};
    return (Origin){stored.source, if_usable(arena, stored.mirror), if_usable(arena, stored.channel)};
}

/* A receipt's address has lost its secrets already. One that had a secret in its path leads nowhere now. */
static const char *if_whole(const char *shown) {
    return text_contains(shown, "...") || text_contains(shown, "***") ? NULL : shown;
}

void last_source_keep(const Installer *installer, const InstallPlan *plan) {
    Arena *arena = installer->arena;
    const Receipt *receipt = &plan->receipt;
    const char *file = path_join(arena, installer->settings.cache, LAST_SOURCE_FILE);
    Stored before = read_stored(arena, file);
    Catalogue catalogue;
    Error err;
    if (plan->is_done || plan->is_foreign || before.schema > SCHEMA ||
        !catalogue_load(arena, &catalogue, &err))
        return;
    bool is_default = text_equals(receipt->mirror, catalogue.nvidia_address);
    Stored now = {SCHEMA, receipt->source, is_default ? NULL : if_whole(receipt->mirror),
                  text_or(if_whole(receipt->channel), before.channel)};
    if (!now.mirror && !now.channel) fs_remove_tree(arena, file, NULL);
    else if (fs_make_cache_folder(arena, installer->settings.cache, &err))
        fs_replace(arena, file, slice_of(json_render(arena, record_write(arena, &stored_type, &now))), &err);
}

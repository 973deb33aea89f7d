#include "facts/home/inventory.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "facts/home/installed.h"
#include "platform/file.h"
#include "platform/fs.h"
#include "platform/text_file.h"

#include <string.h>

enum { INVENTORY_SCHEMA = 1, MAX_INVENTORY_BYTES = 64 << 20, MOST_DEPTH = 128, PIECE_WORDS = 16 * 1024 };

/* A link counts as a file, and is not followed. So does a folder that is closed to us. */
static void add_files(Arena *arena, const char *root, const char *inner, int depth, TextList *files) {
    TextList names = fs_list(arena, path_join(arena, root, inner));
    VEC_EACH (const Text, name, names) {
        const char *relative = text_format(arena, "%s%s", inner, *name),
                   *path = path_join(arena, root, relative);
        if (depth == MOST_DEPTH || !inventory_can_enter(arena, path)) VEC_PUSH(arena, *files, relative);
        else add_files(arena, root, text_format(arena, "%s/", relative), depth + 1, files);
    }
}

bool inventory_can_enter(Arena *arena, const char *path) {
    return fs_info(path).kind == FILE_FOLDER && !fs_read_link(arena, path) &&
           fs_info(path_join(arena, path, ".")).kind == FILE_FOLDER;
}

static bool is_record(const char *file) {
    return text_equals(file, RECEIPT_FILE) || text_equals(file, INVENTORY_FILE) ||
           text_equals(file, "version.json");
}

static TextList files_in(Arena *arena, const char *root) {
    TextList files = {0};
    add_files(arena, root, "", 0, &files);
    return files;
}

/* It shows edits, not forgeries, and every install pays for it: SHA-256 would take several times as long.
 * Each step is one to one, so a change within one word always shows. Empty when the file cannot be read. */
static const char *checksum_of(Arena *arena, const char *path) {
    uint64_t words[PIECE_WORDS], sum = 0;
    File *file = file_open(arena, path, OPEN_TO_READ, NULL);
    bool ok = file != NULL;
    for (size_t held = sizeof words; ok && held == sizeof words;) {
        held = 0;
        for (size_t len = 1; ok && len && held < sizeof words; held += len)
            ok = file_read(file, (char *)words + held, sizeof words - held, &len, NULL);
        memset((char *)words + held, 0, -held % sizeof *words);
        for (size_t i = 0; i * sizeof *words < held; i++) {
            sum = (sum ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
            sum = sum << 31 | sum >> 33;
        }
    }
    file_close(file, NULL);
    return ok ? text_format(arena, "%016llx", (unsigned long long)sum) : "";
}

ListedFile inventory_look(const Inventory *inventory, const char *file) {
    Arena *arena = inventory->arena;
    const char *path = path_join(arena, inventory->toolkit, file), *target = fs_read_link(arena, path);
    if (target) return (ListedFile){true, .is_link = true, .content = target};
    FileInfo info = fs_info(path);
    return (ListedFile){info.kind != FILE_ABSENT, .runs = info.mode & 0100, .size = info.size,
                        .content = info.kind == FILE_REGULAR ? checksum_of(arena, path) : ""};
}

bool listed_files_equal(ListedFile a, ListedFile b) {
    return a.is_link == b.is_link && a.size == b.size && text_equals(a.content, b.content) && *a.content;
}

/* Each percent-encoded path maps to [size, runs, checksum, shadowed], or to a link's target. */
static ListedFile listed_from(Arena *arena, const json_t *facts) {
    if (!facts) return (ListedFile){0};
    if (!json_is_array(facts))
        return (ListedFile){
            true, .is_link = true,
            .content = json_is_string(facts) ? unquote_percent(arena, json_string_value(facts)) : NULL};
    return (ListedFile){true, .size = (uint64_t)json_integer_value(json_array_get(facts, 0)),
                        .runs = json_is_true(json_array_get(facts, 1)),
                        .content = json_string_value(json_array_get(facts, 2)),
                        .shadowed = json_is_true(json_array_get(facts, 3))};
}

ListedFile inventory_get(const Inventory *inventory, const char *file) {
    Arena *arena = inventory->arena;
    ListedFile listed = listed_from(arena, json_object_get(inventory->files, quote_percent(arena, file)));
    if (listed.content) listed.content = text_copy(arena, listed.content);
    return listed;
}

void inventory_set(const Inventory *inventory, const char *file, ListedFile listed) {
    Arena *arena = inventory->arena;
    json_t *facts = listed.is_link
                        ? json_string(quote_percent(arena, listed.content))
                        : json_pack("[I, b, s]", (json_int_t)listed.size, listed.runs, listed.content);
    if (listed.shadowed && !listed.is_link) json_array_append_new(facts, json_true());
    json_object_set_new(inventory->files, quote_percent(arena, file), facts);
}

Inventory inventory_read(Arena *arena, const char *toolkit) {
    const char *path = path_join(arena, toolkit, INVENTORY_FILE);
    FileInfo info = fs_info(path);
    Slice text;
    json_t *document =
        info.kind == FILE_REGULAR && text_file_read(arena, path, MAX_INVENTORY_BYTES, &text, NULL)
            ? json_parse(text, NULL)
            : NULL;
    json_t *files = json_object_get(document, "files");
    bool known = json_integer_value(json_object_get(document, "schema")) == INVENTORY_SCHEMA &&
                 json_object_size(files);
    Inventory inventory = {arena, toolkit, known ? json_incref(files) : NULL, info.modified};
    json_decref(document);
    return inventory;
}

Inventory inventory_take(Arena *arena, const char *folder) {
    Inventory inventory = {arena, folder, .files = json_object()};
    TextList present = files_in(arena, folder);
    VEC_EACH (const Text, file, present)
        if (!is_record(*file)) inventory_set(&inventory, *file, inventory_look(&inventory, *file));
    return inventory;
}

bool inventory_write(const Inventory *inventory, Error *err) {
    Arena *arena = inventory->arena;
    const char *path = path_join(arena, inventory->toolkit, INVENTORY_FILE);
    json_t *document = json_pack("{s:i, s:O}", "schema", INVENTORY_SCHEMA, "files", inventory->files);
    const char *text = json_render_line(arena, document);
    /* An archive may have had a link of that name. */
    return fs_remove_tree(arena, path, err) && fs_write(path, slice_of(text), err);
}

void inventory_close(Inventory *inventory) {
    json_decref(inventory->files);
    inventory->files = NULL;
}

bool inventory_is_ours(const Inventory *inventory, const char *file) {
    Arena *arena = inventory->arena;
    const char *path = path_join(arena, inventory->toolkit, file), *target = fs_read_link(arena, path);
    ListedFile listed = inventory_get(inventory, file);
    FileInfo info = fs_info(path);
    /* cuda-gdb's Python makes caches of its own, and the first release did not list lib64. */
    if (!listed.exists)
        return is_record(file) || (text_contains(file, "/__pycache__/") && text_ends_with(file, ".pyc")) ||
               (text_equals(file, "lib64") && text_equals(target, "lib"));
    if (target || listed.is_link)
        return target && listed.is_link && (!listed.content || text_equals(target, listed.content));
    if (info.kind != FILE_REGULAR) return false;
    if (!info.size || info.size != listed.size) return !info.size;
    return listed.content ? listed_files_equal(listed, inventory_look(inventory, file))
                          : info.modified <= inventory->written;
}

TextList inventory_users_files(const Inventory *inventory) {
    TextList files = {0}, present = files_in(inventory->arena, inventory->toolkit);
    VEC_EACH (const Text, file, present)
        if (!inventory_is_ours(inventory, *file)) VEC_PUSH(inventory->arena, files, *file);
    return files;
}

bool inventory_is_editable(const char *file) {
    return pattern_matches(
        "include/|\\A[^/]*\\z|/specs\\z|\\.(?:profile|h|hpp|cuh|cmake|pc|py|props|targets)\\z", file);
}

enum { MAX_EDITED_NAMED = 8 };

/* A sentence with {} for the file's name, or NULL. */
static const char *damage_to(const Inventory *inventory, const char *file, ListedFile listed, bool reads,
                             TextList *edited) {
    Arena *arena = inventory->arena;
    const char *path = path_join(arena, inventory->toolkit, file), *damage = NULL;
    FileInfo info = fs_info(path);
    if (info.kind == FILE_ABSENT) return fs_read_link(arena, path) ? NULL : "has lost {}";
    if (listed.is_link || listed.shadowed || info.kind != FILE_REGULAR) return NULL;
    if (info.size != listed.size) damage = "has a {} of another size";
    else if (listed.runs && !(info.mode & 0100)) damage = "has a {} that may not run";
    else if (reads && listed.content && info.modified > inventory->written &&
             !listed_files_equal(listed, inventory_look(inventory, file)))
        damage = "has a {} with other bytes";
    bool on_purpose = damage && (fs_read_link(arena, path) || (info.size && inventory_is_editable(file)));
    if (on_purpose && edited->len < MAX_EDITED_NAMED) VEC_PUSH(arena, *edited, file);
    return on_purpose ? NULL : damage;
}

Damage inventory_damage(const Inventory *inventory, bool reads) {
    Arena *arena = inventory->arena;
    Damage worst = {0};
    for (void *at = json_object_iter(inventory->files); at && !worst.is_vital;
         at = json_object_iter_next(inventory->files, at)) {
        const char *file = unquote_percent(arena, json_object_iter_key(at));
        const char *damage =
            damage_to(inventory, file, listed_from(arena, json_object_iter_value(at)), reads, &worst.edited);
        bool is_vital = damage && !inventory_is_editable(file) &&
                        pattern_matches("(?:\\A|/)(?:bin|libexec)/|\\.(?:so[.\\d]*|dll|bc)\\z", file);
        if (damage && (is_vital || !worst.what))
            worst = (Damage){text_replace(arena, damage, "{}", file), is_vital, worst.edited};
    }
    return worst;
}

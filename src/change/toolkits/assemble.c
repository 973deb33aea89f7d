/* Turns a folder of unpacked packages into an ordinary toolkit. */
#include "change/toolkits/staging.h"

#include "base/path.h"
#include "platform/fs.h"

#include <string.h>

enum { MAX_EDITED_BYTES = 32 << 20 };

/* In a program, each C string that holds the placeholder is padded back to its length. */
static bool replace_placeholder(Arena *arena, Slice old, const Relocation *relocation, const char *prefix,
                                Slice *new_bytes) {
    Buffer out = {.arena = arena};
    const char *at = old.data, *end = old.data + old.len, *found = NULL;
    while ((found = slice_find((Slice){at, (size_t)(end - at)}, relocation->placeholder))) {
        size_t len = strlen(relocation->binary ? found : relocation->placeholder);
        const char *text =
            text_replace(arena, slice_copy(arena, (Slice){found, len}), relocation->placeholder, prefix);
        if (relocation->binary && strlen(text) > len) return false;
        buffer_add_slice(&out, (Slice){at, (size_t)(found - at)});
        buffer_add(&out, text);
        if (relocation->binary) buffer_add_slice(&out, (Slice){arena_alloc(arena, len), len - strlen(text)});
        at = found + len;
    }
    buffer_add_slice(&out, (Slice){at, (size_t)(end - at)});
    *new_bytes = (Slice){buffer_text(&out), out.len};
    return true;
}

static bool relocate(const Relocation *relocation, const char *folder, const char *prefix, Error *err) {
    Arena *arena = arena_new();
    const char *path = path_join(arena, folder, relocation->place);
    if (text_equals(path_name(relocation->place), "specs")) prefix = specs_word(arena, prefix);
    Slice bytes;
    bool ok = fs_info(path).kind != FILE_REGULAR ||
              (fs_read(arena, path, MAX_EDITED_BYTES, &bytes, err) &&
               (replace_placeholder(arena, bytes, relocation, prefix, &bytes) ||
                error_set(err, ERR_FAILED, "the toolkit's path is too long for %s; give a shorter --prefix",
                          relocation->place)) &&
               fs_write(path, bytes, err));
    arena_free(arena);
    return ok;
}

static bool edit_nvcc_profile(Arena *arena, const Catalogue *catalogue, const char *folder, Error *err) {
    const char *path = path_join(arena, folder, "bin/nvcc.profile");
    Slice bytes;
    if (fs_info(path).kind != FILE_REGULAR) return true;
    if (!fs_read(arena, path, MAX_EDITED_BYTES, &bytes, err)) return false;
    const char *text = bytes.data;
    VEC_EACH (const Replacement, edit, catalogue->profile_edits)
        text = text_replace(arena, text, edit->from, edit->to);
    return fs_write(path, slice_of(text), err);
}

static void add_version(Arena *arena, json_t *document, const char *key, const char *name,
                        const char *version) {
    json_object_set_new(document, key,
                        json_pack("{s:o,s:o}", "name", json_from_text(arena, name), "version",
                                  json_from_text(arena, version)));
}

static bool write_json(Arena *arena, const char *folder, const char *name, json_t *document, Error *err) {
    return fs_write(path_join(arena, folder, name), slice_of(json_render(arena, document)), err);
}

static bool write_records(Arena *arena, const Receipt *receipt, const char *folder, Error *err) {
    json_t *versions = json_object();
    add_version(arena, versions, "cuda", "CUDA SDK", receipt->label.text);
    VEC_EACH (const Package, component, receipt->components)
        add_version(arena, versions, component->name, component->name, component->version);
    add_version(arena, versions, "cuda_nvcc", "CUDA NVCC", receipt->nvcc.text);
    return write_json(arena, folder, "version.json", versions, err) &&
           write_json(arena, folder, RECEIPT_FILE, record_write(arena, &receipt_type, receipt), err);
}

/* The steps of making links, each done for all before the next. With every folder in place first, no link can
 * be made inside another. */
typedef enum { STEP_FOLDERS, STEP_HARD_LINKS, STEP_SYMBOLIC_LINKS, STEPS } LinkStep;

static bool link_step(Arena *arena, const PendingLink *link, LinkStep step, const char *folder, Error *err) {
    const char *path = path_join(arena, folder, link->place);
    if (step == STEP_FOLDERS) return fs_make_folders(arena, path_parent(arena, path), err);
    if (link->hard != (step == STEP_HARD_LINKS)) return true;
    if (link->hard ? fs_hard_link(path_join(arena, folder, link->target), path, err)
                   : fs_symlink(link->target, path, err))
        return true;
    if (err->kind != ERR_EXISTS) return false;
    /* Packages repeat each other's links. */
    if (fs_read_link(arena, path) || fs_info(path).kind == FILE_REGULAR) return true;
    error_set(err, ERR_FAILED, "an archive was refused: it has entries inside its link '%s'", link->place);
    return error_remedy(err, "nothing was installed; use another mirror, and tell the owner of this one");
}

bool assemble(Arena *arena, const Catalogue *catalogue, const InstallPlan *plan, const Unpacked *unpacked,
              const char *folder, Error *err) {
    Receipt finished = plan->receipt, *receipt = &finished;
    bool windows = text_starts_with(receipt->platform, "windows");
    for (size_t i = 0; i < plan->packages.len; i++) {
        const char *own = plan->packages.items[i].folder;
        VEC_EACH (const Relocation, relocation, unpacked[i].relocations)
            if (!relocate(relocation, folder,
                          own ? path_join(arena, plan->destination, own) : plan->destination, err))
                return false;
    }
    if (receipt->source == SOURCE_CONDA && !edit_nvcc_profile(arena, catalogue, folder, err)) return false;
    for (int step = 0; step < STEPS; step++)
        for (size_t i = 0; i < plan->packages.len; i++)
            VEC_EACH (const PendingLink, link, unpacked[i].links)
                if (!link_step(arena, link, (LinkStep)step, folder, err)) return false;
    if (!fit_to_system(arena, catalogue, plan, folder, err)) return false;
    TextList ours = fs_list(arena, folder),
             made = text_split(
                 arena, windows ? "version.json " RECEIPT_FILE : "lib64 version.json " RECEIPT_FILE, " ");
    VEC_EACH (const Text, name, ours) text_list_add_new(arena, &receipt->entries, *name);
    VEC_EACH (const Text, name, made) text_list_add_new(arena, &receipt->entries, *name);
    text_list_add_new(arena, &receipt->entries, INVENTORY_FILE);
    /* The archives have lib, and nvcc links from lib64. */
    if (!windows && !fs_symlink("lib", path_join(arena, folder, "lib64"), err) && err->kind != ERR_EXISTS)
        return false;
    if ((!plan->extends || plan->rebuilds) &&
        fs_info(path_join(arena, folder, windows ? "bin/nvcc.exe" : "bin/nvcc")).kind != FILE_REGULAR) {
        error_set(err, ERR_FAILED, "the archives hold no bin/nvcc");
        return error_remedy(err, "nothing was installed; use another mirror or --source");
    }
    /* Any of them may be a link to another file, by now. */
    return fs_remove_tree(arena, path_join(arena, folder, "version.json"), err) &&
           fs_remove_tree(arena, path_join(arena, folder, RECEIPT_FILE), err) &&
           write_records(arena, receipt, folder, err);
}

/* Brings what must stay of a toolkit into the folder that takes its place. */
#include "change/toolkits/staging.h"

#include "base/path.h"
#include "change/toolkits/kept.h"
#include "platform/file.h"
#include "platform/fs.h"

typedef struct {
    const Installer *installer;
    Arena *arena;
    bool rebuilds;
    const Inventory *old, *fresh;
} CarryOver;

/* A hard link is quick, and keeps the file's times and owner. */
static bool bring(Arena *arena, const char *from, const char *to, Error *err) {
    const char *target = fs_read_link(arena, from);
    if (!fs_make_folders(arena, path_parent(arena, to), err) || !fs_remove_tree(arena, to, err)) return false;
    if (target) return fs_symlink(target, to, err);
    return fs_hard_link(from, to, err) || (fs_info(from).kind == FILE_REGULAR && file_copy(from, to, err));
}

static bool keep_copy(const CarryOver *job, const char *path, Error *err) {
    const char *copy = kept_place(job->arena, job->installer->settings.home, path);
    if (!kept_prepare(job->arena, copy, err) || !file_copy(path, copy, err)) return false;
    job->installer->notice("%s is not as in its archive; what it held is kept in %s", path, copy);
    return true;
}

/* The user's file has the name of one that was unpacked. */
static bool settle_clash(const CarryOver *job, const char *file, const char *from, const char *to,
                         Error *err) {
    ListedFile listed = inventory_get(job->old, file), unpacked = inventory_get(job->fresh, file),
               now = inventory_look(job->old, file);
    if (listed_files_equal(now, unpacked) || (!now.is_link && !now.size && !job->old->files)) return true;
    bool is_own = job->old->files && (!listed.exists || listed.shadowed);
    /* A patch of one version of a header is no patch of another. */
    bool same_base = !listed.exists || (text_or(listed.content, NULL) ? listed_files_equal(listed, unpacked)
                                                                      : listed.size == unpacked.size);
    if (!is_own && !now.is_link && !(same_base && inventory_is_editable(file)))
        return keep_copy(job, from, err);
    unpacked.shadowed = is_own;
    inventory_set(job->fresh, file, unpacked);
    job->installer->notice("your %s stays, in place of the archive's", from);
    return bring(job->arena, from, to, err);
}

static bool carry_file(const CarryOver *job, const char *file, const char *from, const char *to, Error *err) {
    ListedFile listed = inventory_get(job->old, file);
    if (inventory_can_enter(job->arena, to)) {
        if (inventory_is_ours(job->old, file)) return true;
        error_set(err, ERR_EXISTS, "it is a file or link of yours, where the archives have a folder");
        return error_remedy(err, "nothing was changed; move it away first") || error_context(err, "%s", from);
    }
    if (listed.exists && !job->rebuilds) {
        if (!listed.content)
            listed.content = inventory_is_ours(job->old, file) ? inventory_look(job->old, file).content : "";
        inventory_set(job->fresh, file, listed);
        return bring(job->arena, from, to, err);
    }
    if (inventory_is_ours(job->old, file)) return true;
    return inventory_get(job->fresh, file).exists ? settle_clash(job, file, from, to, err)
                                                  : bring(job->arena, from, to, err);
}

static bool carry_folder(const CarryOver *job, const char *inner, Error *err) {
    Arena *arena = job->arena;
    TextList names = fs_list(arena, path_join(arena, job->old->toolkit, inner));
    VEC_EACH (const Text, name, names) {
        const char *file = text_format(arena, "%s%s", inner, *name),
                   *from = path_join(arena, job->old->toolkit, file),
                   *to = path_join(arena, job->fresh->toolkit, file);
        if (!inventory_can_enter(arena, from)) {
            if (!carry_file(job, file, from, to, err)) return false;
            continue;
        }
        bool is_new = !inventory_can_enter(arena, to);
        FileInfo info = fs_info(from);
        if ((is_new && (!fs_remove_tree(arena, to, err) || !fs_make_folders(arena, to, err))) ||
            !carry_folder(job, text_format(arena, "%s/", file), err))
            return false;
        /* A folder that held only what is being dropped goes too. A private one stays private. */
        if (is_new && !(fs_list(arena, from).len && fs_remove_empty_folder(to)))
            fs_set_mode(to, info.mode, NULL);
    }
    return true;
}

bool carry_over(const Installer *installer, const InstallPlan *plan, const Inventory *fresh, Error *err) {
    Inventory old = inventory_read(installer->arena, plan->destination);
    bool ok = carry_folder(&(CarryOver){installer, installer->arena, plan->rebuilds, &old, fresh}, "", err);
    inventory_close(&old);
    return ok;
}

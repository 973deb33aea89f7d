/* Builds the toolkit beside its destination, and renames it into place. */
#include "base/path.h"
#include "change/toolkits/staging.h"
#include "platform/file.h"
#include "platform/fs.h"

typedef struct {
    const InstallPlan *plan;
    const char *staging;
    bool on_windows;
    Unpacked *unpacked;
} UnpackJob;

static bool unpack_one(void *data, size_t index, const char *file, const FetchWatcher *watcher, Error *err) {
    const UnpackJob *job = data;
    bool windows = job->on_windows || text_starts_with(job->plan->receipt.platform, "windows");
    return unpack(file, &job->plan->packages.items[index], job->staging, windows, watcher,
                  &job->unpacked[index], err);
}

/* Nothing unpacks to less than its archive, so this refuses no install that could succeed. */
static bool check_space(Arena *arena, const InstallPlan *plan, const char *folder, Error *err) {
    uint64_t free_bytes = 0;
    if (!fs_free_space(folder, &free_bytes) || free_bytes >= plan->download_bytes + plan->cached_bytes)
        return true;
    error_set(err, ERR_NO_SPACE, "the disk has %s of space free, and about %s are needed",
              install_size_text(arena, free_bytes), install_size_text(arena, plan->disk_bytes));
    return error_context(err, "%s", folder);
}

/* The list is taken before the user's own files join ours. */
static bool complete(const Installer *installer, const InstallPlan *plan, const char *staging, Error *err) {
    Inventory inventory = inventory_take(installer->arena, staging);
    bool ok =
        (!plan->extends || carry_over(installer, plan, &inventory, err)) && inventory_write(&inventory, err);
    inventory_close(&inventory);
    return ok && file_flush_tree(staging, err);
}

static bool move_into_place(Arena *arena, const InstallPlan *plan, const char *staging, Error *err) {
    const char *replaced = installed_aside(arena, plan->destination, ASIDE_REPLACED);
    const char *removed = installed_aside(arena, plan->destination, ASIDE_REMOVED);
    if (fs_info(plan->destination).kind == FILE_ABSENT) return fs_rename(staging, plan->destination, err);
    if (!fs_rename(plan->destination, replaced, err))
        return error_remedy(err, "close the programs that use %s, or name a folder inside it",
                            plan->destination);
    /* It was empty when the download began, which may be long ago. */
    bool still_free =
        plan->extends || (fs_info(replaced).kind == FILE_FOLDER && !fs_list(arena, replaced).len);
    if (!still_free) {
        error_set(err, ERR_FAILED, "something was put in %s during the install", plan->destination);
        error_remedy(err, "it is untouched; move it, or give another --prefix, and run the command again");
    }
    if (!still_free || !fs_rename(staging, plan->destination, err)) {
        fs_rename(replaced, plan->destination, NULL);
        return false;
    }
    /* Under its first name, a half-removed tree could be taken for one to put back. */
    return fs_rename(replaced, removed, err) && fs_remove_tree(arena, removed, err);
}

static bool build_toolkit(const Installer *installer, const InstallPlan *plan, Error *err) {
    Arena *arena = installer->arena;
    UnpackJob job = {plan, installed_aside(arena, plan->destination, ASIDE_NEW), installer->env->windows,
                     arena_alloc(arena, plan->packages.len * sizeof(Unpacked))};
    for (size_t i = 0; i < plan->packages.len; i++) job.unpacked[i].arena = arena_new();
    bool ok = check_space(arena, plan, path_parent(arena, job.staging), err) &&
              fs_make_folders(arena, job.staging, err) &&
              pipeline_run(installer, plan->packages, unpack_one, &job, err) &&
              assemble(arena, installer->catalogue, plan, job.unpacked, job.staging, err) &&
              complete(installer, plan, job.staging, err) && move_into_place(arena, plan, job.staging, err);
    for (size_t i = 0; i < plan->packages.len; i++) arena_free(job.unpacked[i].arena);
    fs_remove_tree(arena, job.staging, NULL);
    return ok;
}

static bool record_if_elsewhere(const Installer *installer, const InstallPlan *plan, Error *err) {
    Arena *arena = installer->arena;
    const char *home = installer->settings.home, *parent = path_parent(arena, plan->destination);
    return plan->is_foreign || fs_leads_to(arena, parent, path_join(arena, home, "toolkits")) ||
           installed_record_prefix(arena, home, plan->destination, err);
}

bool install_perform(const Installer *installer, const InstallPlan *planned, Error *err) {
    Arena *arena = installer->arena;
    InstallPlan plan = *planned;
    if (plan.is_done) return record_if_elsewhere(installer, &plan, err);
    Lock *cache = cache_open(installer, err);
    if (!cache) return false;
    Lock *lock = fs_make_folders(arena, path_parent(arena, plan.destination), err)
                     ? installed_lock(arena, plan.destination, notice_lock_wait, (void *)installer, err)
                     : NULL;
    /* Another run may have been there since the plan was made. */
    bool ok = lock && plan_meet_destination(installer, &plan, err) &&
              record_if_elsewhere(installer, &plan, err) &&
              (plan.is_done || build_toolkit(installer, &plan, err));
    if (!lock && err->kind == ERR_PERMISSION)
        error_remedy(
            err, "the toolkit is built beside its place, so choose a --prefix inside a folder that you own");
    if (!ok && err->kind == ERR_NO_SPACE)
        error_remedy(err, "free some space or choose another --prefix, and run the command again; what was "
                          "downloaded is kept");
    lock_release(lock);
    lock_release(cache);
    /* None of this is the fault of the command line. */
    if (!ok && err->kind == ERR_INPUT) err->kind = ERR_FAILED;
    return ok;
}

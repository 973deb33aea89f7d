#include "change/journal/project_work.h"

#include "base/path.h"
#include "platform/fs.h"

static bool is_written(Arena *arena, const Entry *entry, const char *path) {
    VEC_EACH (const Step, step, entry->steps)
        if (path_is_within(arena, step->target.name, path)) return true;
    return false;
}

const char *project_work(Arena *arena, Entry *entry) {
    if (!text_starts_with(entry->command, "new ") || !entry->steps.len ||
        !journal_read_bytes(arena, entry, NULL))
        return NULL;
    VEC_EACH (const Step, step, entry->steps) {
        Content now;
        if (!step->undone && target_read(arena, step->target, &now, NULL) && now.exists &&
            !content_equals(&now, &step->after) && !content_equals(&now, &step->before))
            return step->target.name;
    }
    /* The sources come first, and lie at the top. */
    const Step *first = &entry->steps.items[0];
    const char *folder = path_parent(arena, first->target.name);
    int64_t made = fs_info(first->target.name).modified;
    TextList names = made ? fs_list(arena, folder) : (TextList){0};
    VEC_EACH (const Text, name, names) {
        const char *path = path_join(arena, folder, *name);
        /* To build it, or open it in an editor, is no work that could be lost. */
        bool is_output =
            text_equals(*name, "build") || text_equals(*name, ".cache") || text_equals(*name, ".vs");
        if (!is_output && !is_written(arena, entry, path) &&
            (first->made_folder || fs_info(path).modified > made))
            return path;
    }
    return NULL;
}

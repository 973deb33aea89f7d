#include "change/journal/former_home.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/home/installed.h"
#include "facts/home/moved.h"
#include "facts/home/settings.h"
#include "platform/fs.h"
#include "platform/system.h"

const char *current_user_folder(Arena *arena) {
    Environment env = system_environment(arena);
    return settings_user_folder(&env);
}

static const char *home_shown_by(Arena *arena, const char *home, ActionTarget target) {
    if (target.kind == ACTION_FILE)
        return pattern_capture(arena, "\\A(.+)[/\\\\](?:(?:default|repairs)\\.json|env\\.(?:sh|fish|csh))\\z",
                               target.name);
    const char *shown = pattern_capture(arena, "\\A(.+)[/\\\\]toolkits[/\\\\][\\d.]+\\z", target.name);
    /* A --prefix can look the same. */
    bool is_own = target.kind == ACTION_TOOLKIT && shown &&
                  !text_list_has(installed_prefixes(arena, home), target.name);
    return is_own ? shown : NULL;
}

void former_home_infer(Arena *arena, const char *home, const Entry *witness, Entry *entry) {
    VEC_EACH (const Step, step, witness->steps) {
        if (!entry->home) entry->home = home_shown_by(arena, home, step->target);
        if (!entry->user_folder && text_equals(path_name(step->target.name), ".profile"))
            entry->user_folder = path_parent(arena, step->target.name);
    }
    /* The first change of all made the way to the home. */
    const char *user =
        pattern_capture(arena, "\\A(.+)/\\.local(?:/share(?:/cudaenv)?)?\\z", witness->made_folder);
    if (!entry->home && user && moved_user_folder(arena, home))
        entry->home = path_join(arena, user, ".local/share/cudaenv");
    if (!entry->home && text_equals(path_name(text_or(witness->made_folder, "")), path_name(home)))
        entry->home = witness->made_folder;
    if (!entry->user_folder) entry->user_folder = moved_user_folder(arena, entry->home);
}

typedef struct {
    const char *from, *to;
} Move;
typedef VEC(Move) Moves;

/* A project's path was recorded with its links resolved, and the home's as it was given. */
static void add_move(Arena *arena, Moves *moves, const char *from, const char *to) {
    if (!from || !to || path_equals(arena, from, to) || text_equals(from, path_parent(arena, from))) return;
    VEC_PUSH(arena, *moves, ((Move){from, to}));
    VEC_PUSH(arena, *moves, ((Move){fs_real_path(arena, from), to}));
}

static const char *rebased(Arena *arena, Moves moves, const char *path) {
    VEC_EACH (const Move, move, moves) {
        /* The new place may lie within the old. */
        if (path_is_within(arena, move->to, move->from) && path_is_within(arena, path, move->to)) return path;
        const char *now = moved_path(arena, path, move->from, move->to);
        if (now) return now;
    }
    return path;
}

void former_home_rebase(Arena *arena, const char *home, Entry *entry) {
    Moves moves = {0};
    add_move(arena, &moves, entry->home, home);
    /* HOME may differ for a while, as under sudo, with nothing moved. */
    if (moves.len || (entry->user_folder && fs_info(entry->user_folder).kind == FILE_ABSENT)) {
        bool held_home = path_equals(arena, entry->user_folder, moved_user_folder(arena, entry->home));
        const char *user =
            text_or(held_home ? moved_user_folder(arena, home) : NULL, current_user_folder(arena));
        add_move(arena, &moves, entry->user_folder, user);
        entry->user_folder = user;
    }
    entry->home = home;
    entry->made_folder = rebased(arena, moves, entry->made_folder);
    VEC_EACH (Step, step, entry->steps) {
        if (step->target.kind == ACTION_REGISTRY) continue;
        step->target.name = rebased(arena, moves, step->target.name);
        step->made_folder = rebased(arena, moves, step->made_folder);
    }
}

/* Declared states and lock files; and profiles, as fix reads and edits them. */
#include "change/line_edit.h"
#include "change/shells/startup_lines.h"
#include "change/shells/variable_repairs.h"
#include "change/state/lock_file.h"

#include <stdlib.h>

static const char *input;

static FileState read_any(Arena *arena, const char *path) {
    (void)arena;
    return (FileState){path, .text = text_equals(path, "/home/u/more") ? input : NULL};
}

static TextList list_any(Arena *arena, const char *folder) {
    (void)folder;
    return text_split(arena, "more", " ");
}

static void try_profile(Arena *arena) {
    Environment env = {0};
    ShellSetup shells = {&env, "/home/u/.cudaenv", "/home/u", .read = read_any, .list = list_any};
    StartupLines lines = startup_lines_of(arena, &shells, input);
    VEC_EACH (const StartupLine, line, lines) {
        startup_line_disturbs(arena, &shells, line);
        startup_line_fits(arena, line, "PATH=/a");
    }
    const char *current = profile_with_line(arena, input, ". env.sh");
    if (profile_after_line(arena, current) &&
        !profile_after_line(arena, profile_ending_in_line(arena, current, ". env.sh")))
        abort();
}

static void try_mending(Arena *arena) {
    Repair rows[] = {{REPAIR_DROP, "PATH", .wrong = "/a"}, {REPAIR_PREPEND, "PATH", .value = "/b"}};
    RepairList repairs = {rows, COUNT_OF(rows), COUNT_OF(rows)};
    Environment env = environment_with(arena, &(Environment){0}, "PATH", input);
    env = environment_repaired(arena, &env, repairs, NULL);
    if (repairs_needed(arena, &env, repairs).len) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    DeclaredState state = {0};
    LockFile lock;
    Error err = {0};
    input = slice_copy(arena, (Slice){(const char *)data, size});
    if (!state_parse(arena, input, &state, &err) && !*err.cause) abort();
    if (lock_file_parse(arena, input, &lock, &err)) lock_file_text(arena, &lock, &state);
    try_profile(arena);
    try_mending(arena);
    arena_free(arena);
    return 0;
}

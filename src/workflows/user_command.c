#include "workflows/user_command.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/machine.h"

#include <limits.h>
#include <string.h>

const char *user_command_program(Arena *arena, const Environment *env, const char *folder, const char *name) {
    Machine machine = {arena, .env = *env};
    if (strpbrk(name, "/\\")) return path_from(arena, folder, name);
    return machine_find_program(&machine, machine_path(&machine),
                                env->windows ? pattern_replace(arena, "(?i)\\.exe\\z", name, "") : name);
}

bool user_command_run(Arena *arena, const char *program, TextList command, ProcSpec spec, ProcResult *run,
                      Error *err) {
    TextList argv = {0};
    VEC_PUSH(arena, argv, program);
    for (size_t i = 1; i < command.len; i++) VEC_PUSH(arena, argv, command.items[i]);
    VEC_PUSH(arena, argv, NULL);
    spec.argv = argv.items;
    spec.timeout_ms = INT_MAX;
    *run = proc_run(arena, &spec);
    if (run->end != PROC_NOT_STARTED && run->end != PROC_CANCELLED) return true;
    return error_set(err, ERR_FAILED, "%s %s", path_name(program), proc_describe(arena, run));
}

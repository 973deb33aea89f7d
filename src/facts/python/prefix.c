/* The files by which an environment's folder is known. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

const char *python_variable(const Machine *machine, const char *name) {
    return text_or(machine_variable(machine, name), NULL);
}

const char *python_in(const Machine *machine, const char *folder) {
    TextList folders = {0};
    VEC_PUSH(machine->arena, folders, folder);
    const char *path = machine_find_program(machine, folders, "python");
    if (!path) path = machine_find_program(machine, folders, "python3");
    /* The Store's stand-in only offers to install one. */
    return text_contains(path, "\\WindowsApps\\") ? NULL : path;
}

const char *python_of_prefix(const Machine *machine, const char *prefix) {
    if (!prefix) return NULL;
    const char *path =
        python_in(machine, path_join(machine->arena, prefix, machine->env.windows ? "Scripts" : "bin"));
    return path ? path : python_in(machine, prefix);
}

const char *python_prefix_around(Arena *arena, const char *program) {
    const char *folder = path_parent(arena, program);
    return pattern_matches("(?i)^(?:bin|Scripts)$", path_name(folder)) ? path_parent(arena, folder) : folder;
}

const char *venv_settings(const Machine *machine, const char *prefix) {
    return machine_text_in(machine, prefix, "pyvenv.cfg");
}

const char *embedded_path_file(const Machine *machine, const char *prefix) {
    TextList files = machine->env.windows ? machine_glob(machine, prefix, "python3*._pth") : (TextList){0};
    return files.len ? files.items[0] : NULL;
}

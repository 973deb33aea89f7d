/* Which Python is meant. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

static const char *first_word_of(const Machine *machine, const char *folder, const char *name) {
    return pattern_capture(machine->arena, "^\\s*([^\\s#]+)", machine_text_in(machine, folder, name));
}

/* A shim takes longer to run than all the rest, so pyenv's choice is read from its files. NULL for "system".
 */
static const char *behind_shim(const Machine *machine, const char *shims) {
    Arena *arena = machine->arena;
    const char *root = path_parent(arena, shims);
    const char *name = pattern_capture(arena, "\\A[^:]+", python_variable(machine, "PYENV_VERSION"));
    for (const char *folder = machine_absolute(machine, "."), *last = NULL;
         !name && !text_equals(folder, last); last = folder, folder = path_parent(arena, folder))
        name = first_word_of(machine, folder, ".python-version");
    if (!name) name = first_word_of(machine, root, "version");
    if (!name) return NULL;
    const char *versions = path_join(arena, root, "versions"), *named = path_join(arena, versions, name);
    /* The name may come from a stranger's project, and pyenv too refuses one that leads elsewhere. */
    if (!path_is_within(arena, named, versions)) return NULL;
    const char *exact = python_of_prefix(machine, named);
    /* 3.12 stands for the newest 3.12.x. */
    TextList names = machine_list(machine, versions);
    const char *newest = NULL;
    VEC_EACH (const Text, one, names)
        if (version_matches(version_parse(*one), version_parse(name)) &&
            version_compare(version_parse(*one), version_parse(newest)) > 0)
            newest = *one;
    return exact || !newest ? exact : python_of_prefix(machine, path_join(arena, versions, newest));
}

static const char *unshimmed(const Machine *machine, const char *path) {
    const char *folder = path ? path_parent(machine->arena, path) : NULL;
    return folder && text_equals(path_name(folder), "shims") ? behind_shim(machine, folder) : path;
}

static const char *python_on_path(const Machine *machine) {
    TextList folders = machine_path(machine);
    VEC_EACH (const Text, folder, folders) {
        const char *path = unshimmed(machine, python_in(machine, *folder));
        if (path) return path;
    }
    return NULL;
}

/* A virtual environment's interpreter is a link out of it, and any other link leads into the prefix. */
static const char *python_prefix_of(const Machine *machine, const char *program) {
    const char *near = python_prefix_around(machine->arena, program);
    return venv_settings(machine, near)
               ? near
               : python_prefix_around(machine->arena, text_or(machine_resolve(machine, program), program));
}

/* conda starts every terminal in its base environment, which says little of what the user means. */
static Python active_python(const Machine *machine, const ProjectEnvironment *project) {
    const char *venv = python_of_prefix(machine, python_variable(machine, "VIRTUAL_ENV"));
    if (venv) return (Python){.path = venv, .selected_by = "VIRTUAL_ENV"};
    const char *on_path = python_on_path(machine), *conda_prefix = python_variable(machine, "CONDA_PREFIX"),
               *conda = python_of_prefix(machine, conda_prefix);
    if (on_path && venv_settings(machine, python_prefix_of(machine, on_path)))
        return (Python){.path = on_path, .selected_by = "PATH"};
    bool is_base = conda && (text_equals(python_variable(machine, "CONDA_DEFAULT_ENV"), "base") ||
                             machine_has_in(machine, conda_prefix, "condabin"));
    if (project->python && (!conda || is_base))
        return (Python){.path = project->python, .selected_by = "project"};
    return conda ? (Python){.path = conda, .selected_by = "CONDA_PREFIX"}
                 : (Python){.path = on_path, .selected_by = "PATH"};
}

static Python named_python(const Machine *machine, const char *wanted) {
    Python python = {.selected_by = "--python"};
    const char *path = machine_absolute(machine, wanted);
    FileInfo info = machine_info(machine, path);
    if (info.kind == FILE_FOLDER) {
        python.path = python_of_prefix(machine, path);
        python.prefix = python.path ? NULL : path;
    } else if (info.kind == FILE_REGULAR) {
        python.path = pattern_matches("(?i)^(?:python|pypy)", path_name(path)) ? path : NULL;
    } else if (pattern_matches("\\Apython[\\d.t]*\\z", wanted)) {
        python.path = machine_find_program(machine, machine_path(machine), wanted);
    }
    python.path = unshimmed(machine, python.path);
    return python;
}

static const char *conda_program(const Machine *machine) {
    static const char *const NAMES[] = {"conda", "mamba", "micromamba"};
    const char *program =
        text_or(python_variable(machine, "CONDA_EXE"), python_variable(machine, "MAMBA_EXE"));
    for (size_t i = 0; !program && i < COUNT_OF(NAMES); i++)
        program = machine_find_program(machine, machine_path(machine), NAMES[i]);
    return text_or(program, NAMES[0]);
}

Python python_choose(const Machine *machine, const char *wanted) {
    Arena *arena = machine->arena;
    ProjectEnvironment project = machine->root ? (ProjectEnvironment){0}
                                               : project_environment(machine, machine_absolute(machine, "."));
    Python python = wanted ? named_python(machine, wanted) : active_python(machine, &project);
    if (python.path) python.prefix = python_prefix_of(machine, python.path);
    if (!python.prefix) return python;
    if (!project_has_environment(machine, &project, python.prefix))
        project = project_environment(machine, path_parent(arena, python.prefix));
    if (project_has_environment(machine, &project, python.prefix)) {
        python.lock_file = project.lock_file;
        python.locked_by = project.locked_by;
    }
    const char *venv = venv_settings(machine, python.prefix);
    if (machine_has_in(machine, python.prefix, "conda-meta")) python.conda = conda_program(machine);
    python.made_by_uv = pattern_matches("^uv *=", venv);
    python.isolated = venv || python.conda || embedded_path_file(machine, python.prefix);
    return python;
}

/* Which Python is meant, and where it imports from, as its site module would work that out. */
#include "facts/python/python.h"

#include "base/path.h"
#include "base/pattern.h"

static const char *variable(const Machine *machine, const char *name) {
    return text_or(machine_variable(machine, name), NULL);
}

static const char *python_in(const Machine *machine, const char *folder) {
    TextList folders = {0};
    VEC_PUSH(machine->arena, folders, folder);
    const char *path = machine_find_program(machine, folders, "python");
    if (!path) path = machine_find_program(machine, folders, "python3");
    /* The Store's stand-in only offers to install one. */
    return text_contains(path, "\\WindowsApps\\") ? NULL : path;
}

static const char *python_of_prefix(const Machine *machine, const char *prefix) {
    if (!prefix) return NULL;
    const char *path =
        python_in(machine, path_join(machine->arena, prefix, machine->env.windows ? "Scripts" : "bin"));
    return path ? path : python_in(machine, prefix);
}

static const char *first_word_of(const Machine *machine, const char *folder, const char *name) {
    return pattern_capture(machine->arena, "^\\s*([^\\s#]+)",
                           machine_text(machine, path_join(machine->arena, folder, name)));
}

/* A shim takes longer to run than all the rest, so pyenv's choice is read from its files. NULL for "system".
 */
static const char *behind_shim(const Machine *machine, const char *shims) {
    Arena *arena = machine->arena;
    const char *root = path_parent(arena, shims);
    const char *name = pattern_capture(arena, "\\A[^:]+", variable(machine, "PYENV_VERSION"));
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

static const char *prefix_around(Arena *arena, const char *program) {
    const char *folder = path_parent(arena, program);
    return pattern_matches("(?i)^(?:bin|Scripts)$", path_name(folder)) ? path_parent(arena, folder) : folder;
}

static const char *venv_settings(const Machine *machine, const char *prefix) {
    return machine_text(machine, path_join(machine->arena, prefix, "pyvenv.cfg"));
}

/* A virtual environment's interpreter is a link out of it, and any other link leads into the prefix. */
static const char *prefix_of(const Machine *machine, const char *program) {
    const char *near = prefix_around(machine->arena, program);
    return venv_settings(machine, near)
               ? near
               : prefix_around(machine->arena, text_or(machine_resolve(machine, program), program));
}

static Python active_python(const Machine *machine) {
    const char *venv = python_of_prefix(machine, variable(machine, "VIRTUAL_ENV"));
    if (venv) return (Python){.path = venv, .selected_by = "VIRTUAL_ENV"};
    const char *on_path = python_on_path(machine),
               *conda = python_of_prefix(machine, variable(machine, "CONDA_PREFIX"));
    if (conda && !(on_path && venv_settings(machine, prefix_of(machine, on_path))))
        return (Python){.path = conda, .selected_by = "CONDA_PREFIX"};
    return (Python){.path = on_path, .selected_by = "PATH"};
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

static Version version_of(const Machine *machine, const Python *python) {
    Arena *arena = machine->arena;
    Version version = pattern_version(arena, "^version(?:_info)? *= *(\\d+\\.\\d+)",
                                      venv_settings(machine, python->prefix));
    if (!version_known(version))
        version = pattern_version(arena, "python(\\d\\.\\d+)t?$", machine_resolve(machine, python->path));
    if (version_known(version) || !machine->env.windows) return version;
    const char *minor =
        pattern_capture(arena, "python3(\\d+)\\.dll$",
                        text_join(arena, machine_glob(machine, python->prefix, "python3*.dll"), "\n"));
    return version_parse(minor ? text_format(arena, "3.%s", minor) : NULL);
}

static void add_sites(const Machine *machine, Interpreter *interpreter, const char *folder,
                      const char *pattern) {
    TextList found = machine_glob(machine, folder, pattern);
    VEC_EACH (const Text, site, found)
        text_list_add_new(machine->arena, &interpreter->sites, machine_resolve(machine, *site));
}

static void add_prefix_sites(const Machine *machine, Interpreter *interpreter, const char *prefix) {
    /* Debian and Fedora send pip's packages to /usr/local, ahead of their own. */
    static const char *const PLACES[] = {
        "local/lib/python%s/dist-packages", "local/lib64/python%s/site-packages",
        "local/lib/python%s/site-packages", "lib64/python%s/site-packages",
        "lib/python%s/site-packages",       "lib/python%st/site-packages",
        "lib/python3/dist-packages"};
    const char *version = text_or(interpreter->python->version.text, "3*");
    if (machine->env.windows) add_sites(machine, interpreter, prefix, "Lib/site-packages");
    for (size_t i = 0; !machine->env.windows && i < COUNT_OF(PLACES); i++)
        add_sites(machine, interpreter, prefix, text_replace(machine->arena, PLACES[i], "%s", version));
}

static void add_user_site(const Machine *machine, Interpreter *interpreter) {
    Arena *arena = machine->arena;
    const Version *version = &interpreter->python->version;
    const char *home = variable(machine, machine->env.windows ? "APPDATA" : "HOME"),
               *base = variable(machine, "PYTHONUSERBASE");
    if (!base && home) base = path_join(arena, home, machine->env.windows ? "Python" : ".local");
    if (!version_known(*version) || variable(machine, "PYTHONNOUSERSITE")) return;
    add_sites(machine, interpreter, base,
              machine->env.windows ? text_format(arena, "Python3%d/site-packages", version->parts[1])
                                   : text_format(arena, "lib/python%s/site-packages", version->text));
}

static void find_sites(const Machine *machine, Interpreter *interpreter) {
    Arena *arena = machine->arena;
    const char *prefix = interpreter->python->prefix, *venv = venv_settings(machine, prefix);
    TextList extra = environment_list(arena, &machine->env, "PYTHONPATH");
    VEC_EACH (const Text, folder, extra)
        if (path_is_absolute(*folder)) add_sites(machine, interpreter, *folder, "");
    if (!venv) add_user_site(machine, interpreter);
    add_prefix_sites(machine, interpreter, prefix);
    if (!interpreter->python->path && machine_glob(machine, prefix, "*.dist-info").len)
        add_sites(machine, interpreter, prefix, "");
    if (!pattern_matches("(?i)^include-system-site-packages *= *true", venv)) return;
    const char *home = pattern_capture(arena, "^home *= *(.*\\S)", venv);
    add_user_site(machine, interpreter);
    if (home) add_prefix_sites(machine, interpreter, prefix_around(arena, path_join(arena, home, "python")));
}

/* PATH or --python vouches for an environment, and not for what it would import from elsewhere. */
static const char *unsafe_for_root(const Machine *machine, const Interpreter *interpreter, bool named) {
    Arena *arena = machine->arena;
    const Python *python = interpreter->python;
    bool vouched = named || (python->path && machine_path_has(machine, path_parent(arena, python->path)));
    const char *weak = vouched ? NULL : fs_unsafe_for_root(arena, python->path);
    VEC_EACH (const Text, site, interpreter->sites)
        if (!weak && !(vouched && path_is_within(arena, machine_resolve(machine, *site),
                                                 machine_resolve(machine, python->prefix))))
            weak = fs_unsafe_for_root(arena, *site);
    return weak;
}

bool python_find(const Machine *machine, const char *wanted, Interpreter *interpreter, Error *err) {
    Python *python = ARENA_NEW(machine->arena, Python);
    *python = wanted ? named_python(machine, wanted) : active_python(machine);
    *interpreter = (Interpreter){0};
    if (python->path) python->prefix = prefix_of(machine, python->path);
    if (python->prefix) {
        python->version = version_of(machine, python);
        python->isolated = venv_settings(machine, python->prefix) ||
                           machine_has(machine, path_join(machine->arena, python->prefix, "conda-meta"));
        interpreter->python = python;
        find_sites(machine, interpreter);
        python->untrusted = unsafe_for_root(machine, interpreter, wanted != NULL);
    }
    if (!wanted || (*wanted && (python->path || interpreter->sites.len))) return true;
    error_set(err, ERR_USAGE, "'%s' is no Python", text_shorten(machine->arena, wanted, 200));
    error_remedy(err, "give an interpreter, or an environment's folder");
    return error_context(err, "--python");
}

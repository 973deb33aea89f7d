/* Where a Python imports from, as its site module would work that out. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

enum { MAX_SITES = 1024 };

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

static void add_folder(const Machine *machine, Interpreter *interpreter, const char *base,
                       const char *folder) {
    const char *path = path_from(machine->arena, base, folder);
    if (interpreter->sites.len < MAX_SITES && machine_info(machine, path).kind == FILE_FOLDER)
        text_list_add_new(machine->arena, &interpreter->sites, machine_resolve(machine, path));
}

/* A line is a folder, or else code, which is not run. */
static void add_listed_folders(const Machine *machine, Interpreter *interpreter, const char *file) {
    TextList lines =
        pattern_capture_all(machine->arena, "^(?!#|import\\s)(.*\\S)", machine_text(machine, file));
    VEC_EACH (const Text, line, lines)
        add_folder(machine, interpreter, path_parent(machine->arena, file), *line);
}

/* setuptools' editable installs map each package to its folder, in a module that a .pth file imports. */
static void add_mapped_folders(const Machine *machine, Interpreter *interpreter, const char *finder) {
    Arena *arena = machine->arena;
    TextList folders = pattern_capture_all(
        arena, ": '([^']+)'", pattern_capture(arena, "^MAPPING\\b.*", machine_text(machine, finder)));
    VEC_EACH (const Text, folder, folders)
        add_folder(machine, interpreter, path_parent(arena, finder),
                   path_parent(arena, text_replace(arena, *folder, "\\\\", "\\")));
}

static void add_sites(const Machine *machine, Interpreter *interpreter, const char *folder,
                      const char *pattern) {
    TextList found = machine_glob(machine, folder, pattern);
    VEC_EACH (const Text, site, found) {
        add_folder(machine, interpreter, folder, *site);
        TextList names = machine_list(machine, *site);
        VEC_EACH (const Text, name, names) {
            if (text_ends_with(*name, ".pth"))
                add_listed_folders(machine, interpreter, path_join(machine->arena, *site, *name));
            else if (text_starts_with(*name, "__editable__") && text_ends_with(*name, "_finder.py"))
                add_mapped_folders(machine, interpreter, path_join(machine->arena, *site, *name));
        }
    }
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
    const char *home = python_variable(machine, machine->env.windows ? "APPDATA" : "HOME"),
               *base = python_variable(machine, "PYTHONUSERBASE");
    if (!base && home) base = path_join(arena, home, machine->env.windows ? "Python" : ".local");
    if (!version_known(*version) || python_variable(machine, "PYTHONNOUSERSITE")) return;
    add_sites(machine, interpreter, base,
              machine->env.windows ? text_format(arena, "Python3%d/site-packages", version->parts[1])
                                   : text_format(arena, "lib/python%s/site-packages", version->text));
}

static void find_sites(const Machine *machine, Interpreter *interpreter) {
    Arena *arena = machine->arena;
    const char *prefix = interpreter->python->prefix, *venv = venv_settings(machine, prefix);
    const char *embedded = embedded_path_file(machine, prefix);
    /* Such a file shuts out the variables, and the user's site. */
    if (embedded) {
        add_listed_folders(machine, interpreter, embedded);
        add_prefix_sites(machine, interpreter, prefix);
        return;
    }
    TextList extra = environment_list(arena, &machine->env, "PYTHONPATH");
    VEC_EACH (const Text, folder, extra)
        if (path_is_absolute(*folder)) add_folder(machine, interpreter, prefix, *folder);
    if (!venv) add_user_site(machine, interpreter);
    add_prefix_sites(machine, interpreter, prefix);
    if (!interpreter->python->path && machine_glob(machine, prefix, "*.dist-info").len)
        add_sites(machine, interpreter, prefix, "");
    if (!pattern_matches("(?i)^include-system-site-packages *= *true", venv)) return;
    add_user_site(machine, interpreter);
    add_prefix_sites(machine, interpreter, interpreter->base_prefix);
}

static const char *base_prefix_of(const Machine *machine, const char *prefix) {
    Arena *arena = machine->arena;
    const char *home = pattern_capture(arena, "^home *= *(.*\\S)", venv_settings(machine, prefix));
    return home ? python_prefix_around(arena, path_join(arena, home, "python")) : prefix;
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
    *python = python_choose(machine, wanted);
    *interpreter = (Interpreter){0};
    if (python->prefix) {
        python->version = version_of(machine, python);
        interpreter->base_prefix = base_prefix_of(machine, python->prefix);
        interpreter->python = python;
        find_sites(machine, interpreter);
        python->untrusted = unsafe_for_root(machine, interpreter, wanted != NULL);
    }
    if (!wanted || (*wanted && (python->path || interpreter->sites.len))) return true;
    error_set(err, ERR_USAGE, "'%s' is no Python", text_shorten(machine->arena, wanted, 200));
    error_remedy(err, "give an interpreter, or an environment's folder");
    return error_context(err, "--python");
}

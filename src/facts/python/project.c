/* The environment that a project's tool keeps for it, which no variable names. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

#include <openssl/evp.h>
#include <string.h>

static const struct {
    const char *file, *tool;
} LOCK_FILES[] = {
    {"uv.lock", "uv"}, {"poetry.lock", "poetry"}, {"pdm.lock", "pdm"}, {"Pipfile.lock", "pipenv"}};

static const char *poetry_setting(const Machine *machine, const char *folder, const char *file) {
    const char *path = pattern_capture(
        machine->arena, "^(?:virtualenvs\\.|\\[virtualenvs\\][^[]*?^)path *= *[\"']([^\"'{]+)[\"']",
        folder ? machine_text_in(machine, folder, file) : NULL);
    return path ? path_from(machine->arena, folder, path) : NULL;
}

static const char *poetry_folder(const Machine *machine, const char *project) {
    Arena *arena = machine->arena;
    const char *named = python_variable(machine, "POETRY_VIRTUALENVS_PATH"),
               *own_cache = python_variable(machine, "POETRY_CACHE_DIR"),
               *cache = python_variable(machine, machine->env.windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME"),
               *home = python_variable(machine, "HOME");
    if (!named) named = poetry_setting(machine, project, "poetry.toml");
    if (!named)
        named = poetry_setting(machine,
                               python_variable(machine, machine->env.windows ? "APPDATA" : "XDG_CONFIG_HOME"),
                               "pypoetry/config.toml");
    if (!named) named = poetry_setting(machine, home, ".config/pypoetry/config.toml");
    if (named || own_cache) return named ? named : path_join(arena, own_cache, "virtualenvs");
    if (!cache && home) cache = path_join(arena, home, ".cache");
    const char *tail = machine->env.windows ? "pypoetry/Cache/virtualenvs" : "pypoetry/virtualenvs";
    return cache ? path_join(arena, cache, tail) : NULL;
}

/* They are named NAME-HASH-py3.12, by the first eight characters of the folder's SHA-256 in base64url. */
static TextList poetry_environments(const Machine *machine, const char *project) {
    Arena *arena = machine->arena;
    const char *folder = text_or(machine_resolve(machine, project), project);
    unsigned char digest[EVP_MAX_MD_SIZE], encoded[9];
    if (machine->env.windows) folder = text_lower(arena, folder);
    if (!EVP_Digest(folder, strlen(folder), digest, NULL, EVP_sha256(), NULL)) return (TextList){0};
    EVP_EncodeBlock(encoded, digest, 6);
    const char *hash = text_replace(arena, text_replace(arena, (const char *)encoded, "+", "-"), "/", "_");
    return machine_glob(machine, poetry_folder(machine, project), text_format(arena, "*-%s-py*", hash));
}

static void add_environments(const Machine *machine, ProjectEnvironment *project, TextList prefixes) {
    VEC_EACH (const Text, prefix, prefixes) {
        Arena *arena = machine->arena;
        bool is_environment = venv_settings(machine, *prefix) || embedded_path_file(machine, *prefix) ||
                              machine_has_in(machine, *prefix, "conda-meta");
        const char *python = is_environment ? python_of_prefix(machine, *prefix) : NULL;
        if (python) VEC_PUSH(arena, project->prefixes, *prefix);
        if (!project->python) project->python = python;
    }
}

static ProjectEnvironment environment_in(const Machine *machine, const char *folder) {
    static const char *const UNLOCKED[] = {"venv", "env", "python_embeded", "python_embedded"};
    Arena *arena = machine->arena;
    ProjectEnvironment project = {0};
    for (size_t i = 0; !project.lock_file && i < COUNT_OF(LOCK_FILES); i++) {
        const char *file = path_join(arena, folder, LOCK_FILES[i].file);
        if (machine_has(machine, file)) project.lock_file = file, project.locked_by = LOCK_FILES[i].tool;
    }
    const char *own =
        text_equals(project.locked_by, "uv") ? python_variable(machine, "UV_PROJECT_ENVIRONMENT") : NULL;
    own = path_from(arena, folder, text_or(own, ".venv"));
    add_environments(machine, &project, text_list_of(&own));
    if (text_equals(project.locked_by, "poetry"))
        add_environments(machine, &project, poetry_environments(machine, folder));
    if (project.python) return project;
    project = (ProjectEnvironment){.lock_file = path_join(arena, folder, "pixi.lock"), .locked_by = "pixi"};
    add_environments(machine, &project, machine_glob(machine, folder, ".pixi/envs/default"));
    add_environments(machine, &project, machine_glob(machine, folder, ".pixi/envs/*"));
    if (project.python) return project;
    project = (ProjectEnvironment){0};
    for (size_t i = 0; i < COUNT_OF(UNLOCKED); i++)
        add_environments(machine, &project, machine_glob(machine, folder, UNLOCKED[i]));
    return project;
}

ProjectEnvironment project_environment(const Machine *machine, const char *folder) {
    Arena *arena = machine->arena;
    const char *home = python_variable(machine, machine->env.windows ? "USERPROFILE" : "HOME");
    ProjectEnvironment project = environment_in(machine, folder);
    /* An environment in the home or the root is no project's, and a repository has none of its parent's but
     * an embedded Python. */
    for (bool left_repository = false; !project.python;) {
        left_repository |= machine_has_in(machine, folder, ".git");
        folder = path_parent(arena, folder);
        if (path_equals(arena, folder, home) || text_equals(folder, path_parent(arena, folder))) break;
        project = environment_in(machine, folder);
        if (left_repository && project.python && !embedded_path_file(machine, project.prefixes.items[0]))
            return (ProjectEnvironment){0};
    }
    return project;
}

bool project_has_environment(const Machine *machine, const ProjectEnvironment *project, const char *prefix) {
    VEC_EACH (const Text, one, project->prefixes)
        if (text_equals(machine_resolve(machine, *one), machine_resolve(machine, prefix))) return true;
    return false;
}

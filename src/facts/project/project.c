#include "facts/project/project.h"

#include "base/path.h"

#include <string.h>

enum { EFFORT_OF_A_STEP = 64 };

ProjectReader project_new(const Machine *machine, const char *root, Version cuda) {
    Arena *arena = machine->arena;
    return (ProjectReader){arena,
                           machine,
                           {arena, root,
                            .has_nvcc_variables = machine_variable(machine, "NVCC_APPEND_FLAGS") ||
                                                  machine_variable(machine, "NVCC_PREPEND_FLAGS"),
                            .has_include_variables = machine_variable(machine, "CPATH") ||
                                                     machine_variable(machine, "CPLUS_INCLUDE_PATH")},
                           cuda,
                           .by_name = {.arena = arena},
                           .presence = {.arena = arena},
                           .visited = {.arena = arena},
                           .effort = EFFORT_FOR_ONE_BUILD};
}

void project_free(ProjectReader *project) {
    map_free(&project->by_name);
    map_free(&project->presence);
    map_free(&project->visited);
}

bool project_spend(ProjectReader *project, size_t bytes) {
    project->effort -= (int64_t)bytes + EFFORT_OF_A_STEP;
    return project->effort > 0;
}

bool project_glob(ProjectReader *project, const char *folder, const char *pattern, TextList *found) {
    enum { NAMES_BEYOND_THE_PROJECT = 20000, EFFORT_OF_A_SEARCH = 4096, EFFORT_OF_A_NAME = 256 };
    size_t most = NAMES_BEYOND_THE_PROJECT + 2 * project->file_count, left = most;
    bool whole = project_spend(project, EFFORT_OF_A_SEARCH) &&
                 machine_glob_bounded(project->machine, folder, pattern, &left, found);
    return project_spend(project, EFFORT_OF_A_NAME * (most - left)) && whole;
}

const char *project_resolve(const ProjectReader *project, const char *folder, const char *name) {
    Arena *arena = project->arena;
    name = without_maybe(arena, name);
    if (!is_known(name) || !*name) return NULL;
    if (strchr(name, '\\')) name = text_replace(arena, name, "\\", "/");
    return path_clean(arena, path_from(arena, folder, name));
}

const char *project_file(ProjectReader *project, const char *folder, const char *name, bool any_case) {
    const char *path = project_resolve(project, folder, name);
    if (!path) return NULL;
    const TextList *namesakes = map_get(&project->by_name, text_lower(project->arena, path_name(path)));
    if (namesakes && (any_case || project->machine->env.windows))
        VEC_EACH (const Text, other, *namesakes)
            if (text_equals_nocase(*other, path)) return *other;
    const char *known = map_get(&project->presence, path);
    if (!known) {
        known = machine_info(project->machine, path).kind == FILE_REGULAR ? path : "";
        map_set(&project->presence, path, known);
    }
    return text_or(known, NULL);
}

#include "model/project.h"

#include "base/map.h"
#include "base/path.h"

#include <string.h>

const char *const BUILD_SYSTEM_NAMES[] = {"",        "cmake",  "compile-commands", "make",
                                          "vcxproj", "vcproj", "setup.py"};

const char *project_relative(const Project *project, const char *path) {
    const char *prefix = path_join(project->arena, project->root, "");
    return text_starts_with(path, prefix) ? path + strlen(prefix) : path;
}

size_t project_count_sources(const Project *project, bool by_nvcc) {
    Map seen = {.arena = project->arena};
    size_t count = 0;
    VEC_EACH (const Product, product, project->products)
        VEC_EACH (const Unit, unit, product->units)
            if (!by_nvcc || unit->tool == TOOL_NVCC) count += map_add(&seen, unit->path);
    map_free(&seen);
    return count;
}

bool project_has_only_unknown_options(const Project *project) {
    bool any = false;
    VEC_EACH (const Product, product, project->products)
        VEC_EACH (const Unit, unit, product->units) {
            if (unit->tool != TOOL_NVCC || !product->system || product->system == SYSTEM_SETUP_PY) continue;
            if (!unit->options->other_options) return false;
            any = true;
        }
    return any;
}

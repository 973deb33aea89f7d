/* Examines the machine, and gives the templates their values. */
#include "change/editors/workspace.h"

#include "base/path.h"
#include "change/editors/architectures.h"
#include "change/editors/template.h"
#include "facts/home/own.h"
#include "facts/machine/detect.h"
#include "knowledge/msvc_fit.h"

enum { TIMEOUT_MS = 30 * 1000 };

static bool examine_machine(Workspace *space, const IdeRequest *request, Error *err) {
    Manifests *manifests = ARENA_NEW(space->arena, Manifests);
    Detection detection;
    space->machine.manifests = manifests;
    own_toolkits_add(request->lookup->settings, &space->machine);
    if (!manifests_load(space->arena, manifests, err) ||
        !detect_begin(&space->machine, &(DetectOptions){.toolkit = request->choice->path}, &space->snapshot,
                      &detection, err))
        return false;
    detect_finish(&detection);
    space->toolkit = snapshot_active_toolkit(&space->snapshot);
    space->traits = traits_of_toolkit(manifests, space->toolkit);
    if (space->toolkit->include && version_known(space->traits.release)) return true;
    error_set(err, ERR_FAILED, "the toolkit in %s %s", space->toolkit->path,
              space->toolkit->include ? "does not say its version" : "has no cuda_runtime.h");
    return error_remedy(err, "'cudaenv doctor --toolkit' with that folder says how to fix it");
}

/* Given -ccbin gcc-12 or cc, nvcc links with that very program, which leaves the C++ library out. */
static const char *cpp_driver_of(const Machine *machine, const char *compiler) {
    Arena *arena = machine->arena;
    const char *name = path_name(compiler);
    if (text_contains(name, "++")) return compiler;
    name = text_equals(name, "cc") ? "c++" : text_replace(arena, name, "gcc", "g++");
    const char *driver =
        path_join(arena, path_parent(arena, compiler), text_replace(arena, name, "clang", "clang++"));
    return machine_has(machine, driver) ? driver : compiler;
}

static const char *find_host_compiler(Workspace *space, const Choice *choice) {
    const Snapshot *snapshot = &space->snapshot;
    if (snapshot->windows) {
        space->msvc = msvc_best(space->arena, space->machine.manifests, &space->traits, snapshot, NULL);
        if (!space->msvc) return NULL;
        if (space->msvc->msvc)
            space->studio =
                windows_visual_studio(space->arena, snapshot->windows, space->msvc->msvc->visual_studio);
        return space->msvc->path;
    }
    const Compiler *usual = snapshot_active_compiler(snapshot);
    const char *compiler = text_or(choice->compiler, usual ? usual->path : NULL);
    return compiler ? cpp_driver_of(&space->machine, compiler) : NULL;
}

static void set_toolkit_values(Workspace *space, const Choice *choice) {
    Arena *arena = space->arena;
    const Toolkit *toolkit = space->toolkit;
    const char *include = path_clean(arena, toolkit->include), *cccl = path_join(arena, include, "cccl");
    int major = space->traits.release.parts[0];
    workspace_set(space, "release", space->traits.release.text);
    workspace_set(space, "standard", major >= 11 ? "17" : major >= 9 ? "14" : "11");
    workspace_set_path(space, "root", choice->home);
    workspace_set_path(space, "nvcc", toolkit->nvcc);
    workspace_set_path(space, "include", include);
    /* Before CUDA 13, Thrust and CUB lie among the other headers. */
    workspace_set_path(space, "cccl", machine_has(&space->machine, cccl) ? cccl : include);
    workspace_set_path(space, "host_compiler", find_host_compiler(space, choice));
    Version from = space->manifest.conforming_preprocessor_from;
    if (space->snapshot.windows && version_known(from) && !version_before(space->traits.release, from))
        workspace_set(space, "preprocessor_flag", "-Xcompiler=/Zc:preprocessor");
}

Workspace *workspace_open(const IdeRequest *request, Plan *plan, Error *err) {
    Arena *arena = request->lookup->arena;
    Workspace *space = ARENA_NEW(arena, Workspace);
    *space =
        (Workspace){arena, .shared = path_join(arena, request->lookup->settings->home, "editors"),
                    .folder = request->folder, .values = {.entries = keyword_groups(arena)}, .plan = plan};
    space->machine = (Machine){arena, .env = request->lookup->env, .timeout_ms = TIMEOUT_MS};
    if (!editors_load(arena, &space->manifest, err)) return NULL;
    if (!request->choice) return space;
    if (!examine_machine(space, request, err) || !architectures_choose(space, request->architectures, err))
        return NULL;
    set_toolkit_values(space, request->choice);
    return space;
}

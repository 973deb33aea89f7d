/* Examines the machine, and gives the templates their values. */
#include "change/editors/workspace.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/editors/template.h"
#include "facts/home/own.h"
#include "facts/machine/detect.h"
#include "knowledge/msvc_fit.h"
#include "rules/choice/chooser.h"

enum { TIMEOUT_MS = 30 * 1000 };
enum { USUAL_OLDEST_SM = 75 }; /* the oldest that current toolkits build for */

/* `pattern` for each number, which takes the place of its #. */
static const char *spelt(Arena *arena, IntList numbers, const char *pattern, const char *separator) {
    TextList words = {0};
    VEC_EACH (const int, number, numbers)
        VEC_PUSH(arena, words, text_replace(arena, pattern, "#", text_format(arena, "%d", *number)));
    return text_join(arena, words, separator);
}

static IntList written_earlier(const Workspace *space) {
    /* The task comes last, since it holds only the oldest. */
    static const struct {
        const char *file, *pattern;
    } PLACES[] = {
        {"cudaenv.cmake", "set\\(CMAKE_CUDA_ARCHITECTURES (.*)"},
        {"cudaenv.mk", "^ARCHITECTURES (.*)"},
        {"cudaenv.props", "<CudaenvCodeGeneration>(.*)"},
        {"CMakeUserPresets.json",
         "\"name\": *\"cudaenv\"[^}]*(?:}[^}]*){0,3}?\"CMAKE_CUDA_ARCHITECTURES\": *\"([^\"]*)"},
        {".vscode/tasks.json", "\"cudaenv: build this file\"[^]]*\"-arch=(\\w+)"},
    };
    Arena *arena = space->arena;
    IntList found = {0};
    for (size_t i = 0; space->folder && !found.len && i < COUNT_OF(PLACES); i++) {
        const char *text = machine_text(&space->machine, project_path(space, PLACES[i].file));
        TextList numbers =
            pattern_capture_all(arena, "\\d{2,3}", pattern_capture(arena, PLACES[i].pattern, text));
        VEC_EACH (const Text, number, numbers)
            int_list_insert(arena, &found, pattern_int(arena, "\\d+", *number, 0));
    }
    return found;
}

/* The first of `some` that is not among `all`, or 0. */
static int first_outside(IntList some, IntList all) {
    VEC_EACH (const int, sm, some)
        if (!int_list_has(all, *sm)) return *sm;
    return 0;
}

static IntList choose_unasked(Workspace *space) {
    Arena *arena = space->arena;
    Needs needs = needs_of_machine(arena, space->machine.manifests, &space->snapshot);
    IntList known = space->traits.architectures, earlier = written_earlier(space),
            chosen = chooser_architectures(arena, &needs, &space->traits);
    bool kept =
        earlier.len && !first_outside(chosen, earlier) && !(known.len && first_outside(earlier, known));
    if (kept) return earlier;
    if (!chosen.len) {
        int usual = target_for(known, USUAL_OLDEST_SM).sm;
        VEC_PUSH(arena, chosen, usual ? usual : known.len ? known.items[0] : USUAL_OLDEST_SM);
        space->architecture_note =
            text_format(arena,
                        "No GPU that CUDA %s builds for was found, so builds are for sm_%d and, through PTX, "
                        "later ones. To name yours, add --arch, as in --arch 80,90.",
                        space->traits.release.text, chosen.items[0]);
    } else if (earlier.len) {
        space->architecture_note = text_format(
            arena, "Builds are now for this machine's %s, in place of %s. To name others, add --arch.",
            spelt(arena, chosen, "sm_#", ", "), spelt(arena, earlier, "sm_#", ", "));
    }
    return chosen;
}

/* `wanted`, or else what an earlier run wrote while that still serves, or else this machine's GPUs. */
static bool architectures_choose(Workspace *space, IntList wanted, Error *err) {
    Arena *arena = space->arena;
    IntList known = space->traits.architectures, chosen = {0};
    if (known.len && first_outside(wanted, known)) {
        error_set(err, ERR_USAGE, "CUDA %s does not build for sm_%d", space->traits.release.text,
                  first_outside(wanted, known));
        return error_remedy(err, "choose from %s", spelt(arena, known, "#", ", "));
    }
    VEC_EACH (const int, sm, wanted) int_list_insert(arena, &chosen, *sm);
    if (!chosen.len) chosen = choose_unasked(space);
    workspace_set(space, "architecture", text_format(arena, "%d", chosen.items[0]));
    workspace_set(space, "architectures", spelt(arena, chosen, "#", ";"));
    workspace_set(space, "numbers", spelt(arena, chosen, "#", " "));
    workspace_set(space, "code_generation", spelt(arena, chosen, "compute_#,sm_#", ";"));
    return true;
}

static bool examine_machine(Workspace *space, const IdeRequest *request, Error *err) {
    Detection detection;
    own_toolkits_add(request->lookup->settings, &space->machine);
    if (!detect_begin(&space->machine, &(DetectOptions){.toolkit = request->choice->path}, &space->snapshot,
                      &detection, err))
        return false;
    detect_finish(&detection);
    space->toolkit = snapshot_active_toolkit(&space->snapshot);
    space->traits = traits_of_toolkit(request->manifests, space->toolkit);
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
    space->machine =
        (Machine){arena, request->manifests, .env = request->lookup->env, .timeout_ms = TIMEOUT_MS};
    if (!editors_load(arena, &space->manifest, err)) return NULL;
    if (!request->choice) return space;
    if (!examine_machine(space, request, err) || !architectures_choose(space, request->architectures, err))
        return NULL;
    set_toolkit_values(space, request->choice);
    return space;
}

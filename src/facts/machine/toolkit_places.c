/* Where installers, distributions, conda and pip put toolkits. */
#include "facts/machine/toolkit.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/windows.h"

static void add_matches(const Machine *machine, TextList *places, const char *folder, const char *pattern) {
    TextList matches = machine_glob(machine, folder, pattern);
    VEC_EACH (const Text, match, matches) text_list_add_new(machine->arena, places, *match);
}

static void add_newest_first(const Machine *machine, TextList *places, const char *pattern) {
    static const char NUMBER[] = "(\\d+(?:\\.\\d+)*)$";
    size_t start = places->len;
    add_matches(machine, places, "/", pattern);
    for (size_t i = start + 1; i < places->len; i++)
        for (Text *place = &places->items[i]; place > places->items + start; place--) {
            if (version_compare(pattern_version(machine->arena, NUMBER, place[-1]),
                                pattern_version(machine->arena, NUMBER, place[0])) >= 0)
                break;
            Text newer = place[0];
            place[0] = place[-1];
            place[-1] = newer;
        }
}

TextList toolkit_default_places(const Machine *machine) {
    if (machine->env.windows) return windows_default_places(machine);
    TextList places = {0};
    add_matches(machine, &places, "/", "usr/local/cuda");
    add_matches(machine, &places, "/", "opt/cuda");
    add_newest_first(machine, &places, "usr/local/cuda-*");
    add_newest_first(machine, &places, "opt/nvidia/hpc_sdk/*/*/cuda/*.*");
    return places;
}

static void add_python_prefix(const Machine *machine, TextList *places, const char *prefix) {
    add_matches(machine, places, prefix, "lib/python3*/*-packages/nvidia/cu1*");
    add_matches(machine, places, prefix, "lib/python3*/*-packages/nvidia/cuda_runtime");
}

static void add_conda_environments(const Machine *machine, TextList *places, const char *home) {
    static const char *const INSTALLS[] = {"*conda*", ".conda", "*forge*", "*mamba*", ".local/share/mamba"};
    Arena *arena = machine->arena;
    TextList registered =
        text_split(arena, machine_text(machine, path_join(arena, home, ".conda/environments.txt")), "\r\n");
    VEC_EACH (const Text, line, registered)
        if (path_is_absolute(text_trim(arena, *line))) VEC_PUSH(arena, *places, text_trim(arena, *line));
    for (size_t i = 0; i < COUNT_OF(INSTALLS); i++) {
        add_matches(machine, places, home, INSTALLS[i]);
        add_matches(machine, places, home, text_format(arena, "%s/envs/*", INSTALLS[i]));
    }
}

TextList toolkit_other_places(const Machine *machine) {
    if (machine->env.windows) return windows_other_places(machine);
    static const char *const VARIABLES[] = {"CUDA_ROOT", "CUDAToolkit_ROOT", "CONDA_PREFIX"};
    static const char *const SYSTEM_PLACES[] = {"usr/local/cuda*",
                                                "opt/cuda*",
                                                "opt/cuda/*.*",
                                                "opt/nvidia/cuda*",
                                                "usr/lib/nvidia-cuda-toolkit",
                                                "opt/conda",
                                                "opt/conda/envs/*"};
    Arena *arena = machine->arena;
    TextList places = {0}, path = machine_path(machine);
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++)
        add_matches(machine, &places, machine_variable(machine, VARIABLES[i]), "");
    for (size_t i = 0; i < COUNT_OF(SYSTEM_PLACES); i++) add_matches(machine, &places, "/", SYSTEM_PLACES[i]);
    add_matches(machine, &places, machine_variable(machine, "NVHPC_ROOT"), "cuda/*.*");
    add_matches(machine, &places, machine_variable(machine, "MAMBA_ROOT_PREFIX"), "envs/*");

    add_python_prefix(machine, &places, machine_variable(machine, "VIRTUAL_ENV"));
    VEC_EACH (const Text, folder, path) {
        const char *prefix = path_parent(arena, machine_absolute(machine, *folder));
        add_python_prefix(machine, &places, prefix);
        /* The HPC SDK puts compilers/bin on PATH, beside its toolkits. */
        if (text_equals(path_name(prefix), "compilers"))
            add_matches(machine, &places, path_parent(arena, prefix), "cuda/*.*");
    }
    const char *home = text_or(machine_variable(machine, "HOME"), NULL);
    if (!home) return places;
    /* Root has a cudaenv home of its own, and lists this one's toolkits as it does any others. */
    if (fs_unsafe_for_root(arena, home))
        add_matches(machine, &places, home, ".local/share/cudaenv/toolkits/*");
    add_matches(machine, &places, home, "cuda*");
    add_matches(machine, &places, home, ".local/cuda*");
    add_python_prefix(machine, &places, path_join(arena, home, ".local"));
    add_conda_environments(machine, &places, home);
    return places;
}

/* Where installers, distributions, conda and pip put toolkits. */
#include "facts/machine/toolkit.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/registry.h"

/* The pattern that stands for a folder itself. */
#define ITSELF "/"
#define LINUX_WHEELS "lib/python3*/*-packages/nvidia/cu1* lib/python3*/*-packages/nvidia/cuda_runtime"
#define WINDOWS_WHEELS "Lib/site-packages/nvidia/cu1* Lib/site-packages/nvidia/cuda_runtime"

static void add_matches(const Machine *machine, TextList *places, const char *folder, const char *patterns) {
    TextList matches = machine_glob_each(machine, folder, patterns);
    VEC_EACH (const Text, match, matches) text_list_add_new(machine->arena, places, *match);
}

static Version release_in_name(Arena *arena, const char *folder) {
    return pattern_version(arena, "(\\d+(?:\\.\\d+)*)[\\\\/]*$", folder);
}

static TextList newest_first(Arena *arena, TextList places) {
    TextList sorted = {0};
    VEC_EACH (const Text, place, places) {
        Text *slot = VEC_ADD(arena, sorted);
        Version release = release_in_name(arena, *place);
        for (; slot > sorted.items && version_compare(release_in_name(arena, slot[-1]), release) < 0; slot--)
            slot[0] = slot[-1];
        *slot = *place;
    }
    return sorted;
}

static TextList windows_default_places(const Machine *machine) {
    static const char TOOLKITS_KEY[] = "SOFTWARE\\NVIDIA Corporation\\GPU Computing Toolkit\\CUDA";
    Arena *arena = machine->arena;
    TextList places = {0};
    for (RegistryHive hive = REGISTRY_MACHINE; hive <= REGISTRY_MACHINE_32; hive++) {
        TextList releases = registry_subkeys(arena, hive, TOOLKITS_KEY);
        VEC_EACH (const Text, release, releases) {
            const char *key = text_format(arena, "%s\\%s", TOOLKITS_KEY, *release);
            add_matches(machine, &places, registry_value(arena, hive, key, "InstallDir").text, ITSELF);
        }
    }
    const char *programs = text_or(machine_variable(machine, "ProgramFiles"), "C:\\Program Files");
    add_matches(machine, &places, path_join(arena, programs, "NVIDIA GPU Computing Toolkit"), "CUDA/v*");
    return newest_first(arena, places);
}

TextList toolkit_default_places(const Machine *machine) {
    if (machine->env.windows) return windows_default_places(machine);
    Arena *arena = machine->arena;
    TextList places = machine_glob_each(machine, "/", "usr/local/cuda opt/cuda");
    text_list_add_all(arena, &places, newest_first(arena, machine_glob(machine, "/", "usr/local/cuda-*")));
    text_list_add_all(arena, &places,
                      newest_first(arena, machine_glob(machine, "/", "opt/nvidia/hpc_sdk/*/*/cuda/*.*")));
    return places;
}

/* `installs` are the usual names of conda's own folder, and `part` leads from an environment to its toolkit.
 */
static void add_conda_environments(const Machine *machine, TextList *places, const char *home,
                                   const char *installs, const char *part) {
    Arena *arena = machine->arena;
    TextList names = text_split(arena, installs, " "),
             registered =
                 text_split(arena, machine_text_in(machine, home, ".conda/environments.txt"), "\r\n");
    /* This list can be too long to search for repeats. */
    VEC_EACH (const Text, line, registered)
        text_list_add_all(arena, places, machine_glob(machine, text_trim(arena, *line), part));
    VEC_EACH (const Text, name, names)
        add_matches(machine, places, home,
                    text_format(arena, "%s/%s %s/envs/*/%s", *name, part, *name, part));
}

static TextList windows_other_places(const Machine *machine) {
    static const char NAMES_A_TOOLKIT[] = "(?i)^(?:CUDA_PATH_V\\w+|CUDA_ROOT|CUDAToolkit_ROOT)=(.+)";
    Arena *arena = machine->arena;
    TextList places = {0}, path = machine_path(machine);
    VEC_EACH (const Text, entry, machine->env.entries)
        add_matches(machine, &places, pattern_capture(arena, NAMES_A_TOOLKIT, *entry), ITSELF);
    add_matches(machine, &places, machine_variable(machine, "CONDA_PREFIX"), "Library");
    add_matches(machine, &places, machine_variable(machine, "MAMBA_ROOT_PREFIX"), "envs/*/Library");
    add_matches(machine, &places, machine_variable(machine, "VIRTUAL_ENV"), WINDOWS_WHEELS);
    /* Python's own folder is on Path, and a virtual environment's Scripts. */
    VEC_EACH (const Text, entry, path) {
        const char *folder = machine_absolute(machine, *entry);
        bool is_scripts = text_equals_nocase(path_name(folder), "Scripts");
        add_matches(machine, &places, is_scripts ? path_parent(arena, folder) : folder, WINDOWS_WHEELS);
    }
    add_matches(machine, &places, machine_variable(machine, "APPDATA"),
                "Python/Python3*/site-packages/nvidia/cu1*");
    add_matches(machine, &places, machine_variable(machine, "LOCALAPPDATA"),
                "Programs/Python/Python3*/Lib/site-packages/nvidia/cu1*");
    const char *home = text_or(machine_variable(machine, "USERPROFILE"), NULL);
    if (home) add_conda_environments(machine, &places, home, "*conda* *forge* *mamba*", "Library");
    return places;
}

TextList toolkit_other_places(const Machine *machine) {
    if (machine->env.windows) return windows_other_places(machine);
    Arena *arena = machine->arena;
    TextList places = {0}, path = machine_path(machine);
    add_matches(machine, &places, machine_variable(machine, "CUDA_ROOT"), ITSELF);
    add_matches(machine, &places, machine_variable(machine, "CUDAToolkit_ROOT"), ITSELF);
    add_matches(machine, &places, machine_variable(machine, "CONDA_PREFIX"), ITSELF);
    add_matches(machine, &places, "/usr/local", "cuda*");
    add_matches(machine, &places, "/opt", "cuda* cuda/*.* nvidia/cuda*");
    add_matches(machine, &places, "/", "usr/lib/nvidia-cuda-toolkit opt/conda opt/conda/envs/*");
    add_matches(machine, &places, machine_variable(machine, "NVHPC_ROOT"), "cuda/*.*");
    add_matches(machine, &places, machine_variable(machine, "MAMBA_ROOT_PREFIX"), "envs/*");
    add_matches(machine, &places, machine_variable(machine, "VIRTUAL_ENV"), LINUX_WHEELS);
    VEC_EACH (const Text, folder, path) {
        const char *prefix = path_parent(arena, machine_absolute(machine, *folder));
        add_matches(machine, &places, prefix, LINUX_WHEELS);
        /* The HPC SDK puts compilers/bin on PATH, beside its toolkits. */
        if (text_equals(path_name(prefix), "compilers"))
            add_matches(machine, &places, path_parent(arena, prefix), "cuda/*.*");
    }
    const char *home = text_or(machine_variable(machine, "HOME"), NULL);
    if (!home) return places;
    /* Root has a cudaenv home of its own, and lists this one's toolkits as it does any others. */
    if (fs_unsafe_for_root(arena, home))
        add_matches(machine, &places, home, ".local/share/cudaenv/toolkits/*");
    add_matches(machine, &places, home, "cuda* .local/cuda*");
    add_matches(machine, &places, path_join(arena, home, ".local"), LINUX_WHEELS);
    add_conda_environments(machine, &places, home, "*conda* .conda *forge* *mamba* .local/share/mamba",
                           ITSELF);
    return places;
}

/* Where toolkits are on Windows, and the parts that they have only there. */
#include "facts/machine/windows.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/loader/loader.h"
#include "platform/registry.h"

static const char TOOLKITS_KEY[] = "SOFTWARE\\NVIDIA Corporation\\GPU Computing Toolkit\\CUDA";

static void add_matches(const Machine *machine, TextList *places, const char *folder, const char *pattern) {
    TextList matches = machine_glob(machine, folder, pattern);
    VEC_EACH (const Text, match, matches) text_list_add_new(machine->arena, places, *match);
}

static Version release_in_name(Arena *arena, const char *folder) {
    return pattern_version(arena, "(\\d+\\.\\d+)[\\\\/]*$", folder);
}

TextList windows_default_places(const Machine *machine) {
    Arena *arena = machine->arena;
    TextList places = {0}, sorted = {0};
    for (RegistryHive hive = REGISTRY_MACHINE; hive <= REGISTRY_MACHINE_32; hive++) {
        TextList releases = registry_subkeys(arena, hive, TOOLKITS_KEY);
        VEC_EACH (const Text, release, releases) {
            const char *key = text_format(arena, "%s\\%s", TOOLKITS_KEY, *release);
            add_matches(machine, &places, registry_value(arena, hive, key, "InstallDir").text, "");
        }
    }
    add_matches(machine, &places, windows_program_files(machine), "NVIDIA GPU Computing Toolkit/CUDA/v*");
    VEC_EACH (const Text, place, places) {
        Text *slot = VEC_ADD(arena, sorted);
        Version release = release_in_name(arena, *place);
        for (; slot > sorted.items && version_compare(release_in_name(arena, slot[-1]), release) < 0; slot--)
            slot[0] = slot[-1];
        *slot = *place;
    }
    return sorted;
}

static void add_python_prefix(const Machine *machine, TextList *places, const char *prefix) {
    add_matches(machine, places, prefix, "Lib/site-packages/nvidia/cu1*");
    add_matches(machine, places, prefix, "Lib/site-packages/nvidia/cuda_runtime");
}

static void add_conda_environments(const Machine *machine, TextList *places, const char *home) {
    static const char *const INSTALLS[] = {"*conda*", "*forge*", "*mamba*"};
    Arena *arena = machine->arena;
    TextList registered =
        text_split(arena, machine_text(machine, path_join(arena, home, ".conda/environments.txt")), "\r\n");
    VEC_EACH (const Text, line, registered) add_matches(machine, places, text_trim(arena, *line), "Library");
    for (size_t i = 0; i < COUNT_OF(INSTALLS); i++) {
        add_matches(machine, places, home, text_format(arena, "%s/Library", INSTALLS[i]));
        add_matches(machine, places, home, text_format(arena, "%s/envs/*/Library", INSTALLS[i]));
    }
}

TextList windows_other_places(const Machine *machine) {
    static const char NAMES_A_TOOLKIT[] = "(?i)^(?:CUDA_PATH_V\\w+|CUDA_ROOT|CUDAToolkit_ROOT)=(.+)";
    Arena *arena = machine->arena;
    TextList places = {0}, path = machine_path(machine);
    VEC_EACH (const Text, entry, machine->env.entries)
        add_matches(machine, &places, pattern_capture(arena, NAMES_A_TOOLKIT, *entry), "");
    add_matches(machine, &places, machine_variable(machine, "CONDA_PREFIX"), "Library");
    add_matches(machine, &places, machine_variable(machine, "MAMBA_ROOT_PREFIX"), "envs/*/Library");
    add_python_prefix(machine, &places, machine_variable(machine, "VIRTUAL_ENV"));
    /* Python's own folder is on Path, and a virtual environment's Scripts. */
    VEC_EACH (const Text, entry, path) {
        const char *folder = machine_absolute(machine, *entry);
        add_python_prefix(machine, &places,
                          text_equals_nocase(path_name(folder), "Scripts") ? path_parent(arena, folder)
                                                                           : folder);
    }
    add_matches(machine, &places, machine_variable(machine, "APPDATA"),
                "Python/Python3*/site-packages/nvidia/cu1*");
    add_matches(machine, &places, machine_variable(machine, "LOCALAPPDATA"),
                "Programs/Python/Python3*/Lib/site-packages/nvidia/cu1*");
    const char *home = text_or(machine_variable(machine, "USERPROFILE"), NULL);
    if (home) add_conda_environments(machine, &places, home);
    return places;
}

const char *windows_toolkit_origin(const Machine *machine, const char *root) {
    Arena *arena = machine->arena;
    if (pattern_matches("(?i)\\\\(?:site-packages\\\\|nvidia\\\\cu\\d\\d$)", root)) return "pip";
    if (machine_has(machine, path_join(arena, path_parent(arena, root), "conda-meta"))) return "conda";
    TextList installed = windows_default_places(machine);
    VEC_EACH (const Text, place, installed)
        if (path_equals(arena, machine_resolve(machine, *place), root)) return "nvidia";
    return "other";
}

/* CUDA 13 moved its DLLs into bin\x64, which its wheels call bin\x86_64. Early zips have them in lib. */
static const char *own_cudart(const Machine *machine, const char *root) {
    static const char *const PATTERNS[] = {"bin/x64/cudart64_*.dll",   "bin/x86_64/cudart64_*.dll",
                                           "bin/arm64/cudart64_*.dll", "bin/cudart64_*.dll",
                                           "bin/cudart32_*.dll",       "lib/cudart64_*.dll"};
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        TextList files = machine_glob(machine, root, PATTERNS[i]);
        if (files.len) return files.items[0];
    }
    return NULL;
}

bool windows_runtime_in(const Machine *machine, const char *folder, Runtime *runtime) {
    Arena *arena = machine->arena;
    const char *root = machine_resolve(machine, folder);
    /* conda's packages set CUDA_PATH to the environment, whose files are in Library. */
    if (root && !own_cudart(machine, root)) root = path_join(arena, root, "Library");
    if (!own_cudart(machine, root)) return false;
    const char *api = machine_text(machine, path_join(arena, root, "include/cuda_runtime_api.h"));
    Version version =
        version_from_cuda_number(pattern_int(arena, "^#define\\s+CUDART_VERSION\\s+(\\d+)", api, 0));
    *runtime = (Runtime){root, windows_toolkit_origin(machine, root), version};
    return true;
}

bool windows_builds_arm64(const Machine *machine, const Host *host, const Toolkit *toolkit) {
    return toolkit && machine_glob(machine, toolkit->path, "lib/arm64").len &&
           (text_equals(host->arch, "aarch64") || !machine_glob(machine, toolkit->path, "lib/x64").len);
}

/* Otherwise nvcc does not look there, and a toolkit that was unpacked from early zips cannot link. */
static bool links_from_lib(const Machine *machine, const Toolkit *toolkit) {
    const char *profile = machine_text(machine, path_join(machine->arena, toolkit->bin, "nvcc.profile"));
    return text_equals(toolkit->origin, "conda") || version_before(toolkit->version, version_make(4, 0)) ||
           pattern_matches("(?i)LIBPATH:.*[\\\\/]lib[\\\\/]?(?:[\"\\s]|$)", profile);
}

void windows_inspect_runtime(const Machine *machine, const Host *host, Toolkit *toolkit, TextList folders) {
    Arena *arena = machine->arena;
    TextList linker = environment_list(arena, &machine->env, "LIB");
    VEC_PUSH(arena, folders,
             path_join(arena, toolkit->path,
                       windows_builds_arm64(machine, host, toolkit) ? "lib/arm64" : "lib/x64"));
    if (links_from_lib(machine, toolkit)) VEC_PUSH(arena, folders, path_join(arena, toolkit->path, "lib"));
    VEC_PUSH(arena, folders, path_join(arena, toolkit->path, "lib/Win32"));
    text_list_add_all(arena, &folders, linker);
    const char *name =
        version_before(toolkit->version, version_make(5, 5)) ? "cudart.lib" : "cudart_static.lib";
    const char *library = machine_find_file(machine, folders, name);
    if (library) toolkit->lib = path_parent(arena, library);
    else VEC_PUSH(arena, toolkit->missing, name);
}

static SharedLibrary library_at(const Machine *machine, const char *path, const char *via) {
    const char *file = machine_resolve(machine, path);
    if (!file) return (SharedLibrary){.state = LIBRARY_ABSENT};
    return (SharedLibrary){.state = LIBRARY_PRESENT, .path = path, .file = file, .via = via};
}

static const char *folder_with(const Machine *machine, const char *root, const char *pattern) {
    TextList files = machine_glob(machine, root, pattern);
    return files.len ? path_parent(machine->arena, files.items[0]) : NULL;
}

void detect_windows_libraries(const Machine *machine, Snapshot *snapshot, Driver *driver) {
    Arena *arena = machine->arena;
    const char *system =
        path_join(arena, text_or(machine_variable(machine, "SystemRoot"), "C:\\Windows"), "System32");
    driver->libcuda = library_at(machine, path_join(arena, system, "nvcuda.dll"), "system");
    driver->nvml = library_at(machine, path_join(arena, system, "nvml.dll"), "system");
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits) {
        if (!toolkit->active) continue;
        WindowsFacts *facts = snapshot->windows;
        facts->integration = folder_with(machine, toolkit->path,
                                         "extras/visual_studio_integration/MSBuildExtensions/CUDA*.targets");
        facts->rules = folder_with(machine, toolkit->path, "extras/visual_studio_integration/rules/*.rules");
        TextList for_arm64 = machine_glob(machine, toolkit->path, "bin/arm64/cudart64_*.dll");
        const char *cudart = for_arm64.len && windows_builds_arm64(machine, &snapshot->host, toolkit)
                                 ? for_arm64.items[0]
                                 : own_cudart(machine, toolkit->path);
        if (!cudart) continue;
        facts->runtime_folder = path_parent(arena, cudart);
        toolkit->cudart_name = path_name(cudart);
        toolkit->cudart = loader_find(machine, &snapshot->host, toolkit->cudart_name);
    }
}

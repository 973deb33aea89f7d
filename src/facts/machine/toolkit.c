#include "facts/machine/toolkit.h"

#include "base/path.h"
#include "base/pattern.h"

enum { MAX_SCRIPT_BYTES = 64 * 1024, MAX_WRAPPERS = 4 };

Version toolkit_banner_version(Arena *arena, const char *output) {
    Version release = pattern_version(arena, TOOL_BANNER "(\\d+\\.\\d+)", output);
    Version build = pattern_version(arena, TOOL_BANNER "[\\d.]+, V(\\d+(?:\\.\\d+)+)", output);
    /* Up to 5.0 the second number is not the release's: "release 4.1, V0.2.1221". */
    return version_matches(release, build) ? build : release;
}

const char *toolkit_target_folder(const Machine *machine, const Host *host, const char *root) {
    const char *arch = text_or(host->arch, "x86_64");
    /* A Jetson has a target of its own up to CUDA 12, and the servers' from 13. */
    const char *server = text_equals(arch, "aarch64") ? "sbsa" : arch;
    const char *const CANDIDATES[] = {host->jetson ? arch : server, host->jetson ? server : arch};
    for (size_t i = 0; i < COUNT_OF(CANDIDATES); i++) {
        const char *target = text_format(machine->arena, "targets/%s-linux", CANDIDATES[i]);
        if (machine_has_in(machine, root, target)) return target;
    }
    return "";
}

static const char *windows_origin_of(const Machine *machine, const char *root) {
    Arena *arena = machine->arena;
    if (pattern_matches("(?i)\\\\(?:site-packages\\\\|nvidia\\\\cu\\d\\d$)", root)) return "pip";
    if (machine_has_in(machine, path_parent(arena, root), "conda-meta")) return "conda";
    TextList installed = toolkit_default_places(machine);
    VEC_EACH (const Text, place, installed)
        if (path_equals(arena, machine_resolve(machine, *place), root)) return "nvidia";
    return "other";
}

static const char *origin_of(const Machine *machine, const Host *host, const char *root) {
    if (host->os == OS_WINDOWS) return windows_origin_of(machine, root);
    if (pattern_matches("/(?:site|dist)-packages/", root)) return "pip";
    if (machine_has_in(machine, root, "conda-meta")) return "conda";
    if (text_contains(root, "/hpc_sdk/") || text_contains(root, "/Linux_x86_64/")) return "hpc-sdk";
    if (text_starts_with(root, "/usr/local/cuda")) return host->jetson ? "jetson" : "nvidia";
    if (pattern_matches("^/(?:usr|opt/cuda|usr/lib(?:64)?/.*)$", root)) return "distribution";
    return machine_has_in(machine, root, "version.json") ? "nvidia" : "other";
}

/* The one other nvcc that a wrapper script names, as Debian's /usr/bin/nvcc does. */
static const char *wrapped_nvcc(const Machine *machine, const char *file) {
    if (machine_info(machine, file).size > MAX_SCRIPT_BYTES) return NULL;
    const char *script = machine_text(machine, file);
    if (!text_starts_with(script, "#!")) return NULL;
    TextList named =
        pattern_capture_all(machine->arena, "(?<=[\\s\"'=])/[^\\s\"'$]*/nvcc(?=[\\s\"']|$)", script);
    return named.len == 1 ? machine_resolve(machine, named.items[0]) : NULL;
}

Version toolkit_recorded_version(const Machine *machine, const Toolkit *toolkit) {
    Arena *arena = machine->arena;
    const char *root = toolkit->path, *nvcc = path_join(arena, toolkit->bin, path_name(toolkit->nvcc));
    const char *listed = machine_text_in(machine, root, "version.json");
    Version version =
        pattern_version(arena, "\"cuda_nvcc\"\\s*:\\s*\\{[^{}]*\"version\"\\s*:\\s*\"([\\d.]+)\"", listed);
    TextList records = machine_glob(machine, root, "conda-meta/cuda-nvcc-*.json");
    if (!version_known(version))
        version =
            pattern_version(arena, "/cuda-nvcc(?:-tools)?-([\\d.]+)-[^/]*$", text_join(arena, records, "\n"));
    if (!version_known(version)) version = machine_version_in_binary(machine, nvcc, TOOL_BANNER);
    if (!version_known(version))
        version =
            pattern_version(arena, "\"cuda\"\\s*:\\s*\\{[^{}]*\"version\"\\s*:\\s*\"(\\d+\\.\\d+)", listed);
    if (!version_known(version))
        version =
            pattern_version(arena, "CUDA Version ([\\d.]+)", machine_text_in(machine, root, "version.txt"));
    /* NVIDIA's Windows installer names the folder after the release. */
    if (!version_known(version)) version = pattern_version(arena, "\\\\CUDA\\\\v(\\d+\\.\\d+)$", root);
    return version;
}

Toolkit toolkit_of_nvcc(const Machine *machine, const Host *host, const char *nvcc) {
    Arena *arena = machine->arena;
    const char *file = text_or(machine_resolve(machine, nvcc), nvcc);
    for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
        if (machine_has_in(machine, path_parent(arena, file), "nvcc.profile")) break;
        file = text_or(wrapped_nvcc(machine, file), file);
    }
    const char *bin = path_parent(arena, file), *root = path_parent(arena, bin);
    return (Toolkit){.path = root, .origin = origin_of(machine, host, root), .nvcc = file, .bin = bin};
}

const char *toolkit_nvcc_in(const Machine *machine, const char *folder) {
    const char *nvcc = path_join(machine->arena, folder, machine_program_name(machine, "bin/nvcc"));
    return machine_info(machine, nvcc).kind == FILE_REGULAR ? nvcc : NULL;
}

const char *toolkit_unsafe_for_root(const Machine *machine, const Toolkit *toolkit) {
    static const char PARTS[] =
        "bin bin/nvcc.profile bin/ptxas bin/cudafe++ bin/fatbinary bin/nvlink bin/crt bin/crt/* "
        "bin/gcc bin/g++ nvvm/* nvvm/*/* lib lib64 lib*/libcudart* include include/crt "
        "include/cuda_runtime.h targets/*/* targets/*/lib/libcudart*";
    const char *weak = fs_unsafe_for_root(machine->arena, toolkit->nvcc);
    TextList parts = machine_glob_each(machine, weak ? NULL : toolkit->path, PARTS);
    VEC_EACH (const Text, part, parts)
        if (!weak) weak = fs_unsafe_for_root(machine->arena, *part);
    return weak;
}

Version toolkit_header_version(const Machine *machine, const char *include) {
    const char *api = machine_text_in(machine, include, "cuda_runtime_api.h");
    return version_from_cuda_number(
        pattern_int(machine->arena, "^#define\\s+CUDART_VERSION\\s+(\\d+)", api, 0));
}

/* CUDA 13 moved its DLLs into bin\x64, which its wheels call bin\x86_64. Early zips have them in lib. */
const char *toolkit_cudart_dll(const Machine *machine, const char *root) {
    return machine_glob_first(machine, root,
                              "bin/x64/cudart64_*.dll bin/x86_64/cudart64_*.dll bin/arm64/cudart64_*.dll "
                              "bin/cudart64_*.dll bin/cudart32_*.dll lib/cudart64_*.dll");
}

bool toolkit_builds_arm64(const Machine *machine, const Host *host, const Toolkit *toolkit) {
    return toolkit && machine_has_in(machine, toolkit->path, "lib/arm64") &&
           (text_equals(host->arch, "aarch64") || !machine_has_in(machine, toolkit->path, "lib/x64"));
}

static bool windows_runtime_in(const Machine *machine, const char *folder, Runtime *runtime) {
    const char *root = machine_resolve(machine, folder);
    /* conda's packages set CUDA_PATH to the environment, whose files are in Library. */
    if (root && !toolkit_cudart_dll(machine, root)) root = path_join(machine->arena, root, "Library");
    if (!toolkit_cudart_dll(machine, root)) return false;
    *runtime = (Runtime){root, windows_origin_of(machine, root),
                         toolkit_header_version(machine, path_join(machine->arena, root, "include"))};
    return true;
}

bool runtime_in(const Machine *machine, const Host *host, const char *folder, Runtime *runtime) {
    if (host->os == OS_WINDOWS) return windows_runtime_in(machine, folder, runtime);
    const char *library =
        machine_glob_first(machine, folder, "lib*/libcudart.so.* targets/*/lib/libcudart.so.*");
    const char *root = machine_resolve(machine, folder);
    if (!library || !root) return false;
    *runtime =
        (Runtime){root, origin_of(machine, host, root),
                  pattern_version(machine->arena, "\\.so\\.([\\d.]+)$", machine_resolve(machine, library))};
    return true;
}

TextList nvcc_user_flags(const Machine *machine) {
    TextList flags = text_words(machine->arena, machine_variable(machine, "NVCC_PREPEND_FLAGS"));
    text_list_add_all(machine->arena, &flags,
                      text_words(machine->arena, machine_variable(machine, "NVCC_APPEND_FLAGS")));
    return flags;
}

TextList nvcc_search_path(const Machine *machine, const Toolkit *toolkit) {
    TextList folders = {0};
    if (toolkit) text_list_add_all(machine->arena, &folders, toolkit->program_folders);
    text_list_add_all(machine->arena, &folders, machine_path(machine));
    return folders;
}

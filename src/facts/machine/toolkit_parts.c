/* Whether the active toolkit is whole, and whether its parts belong together. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/nvcc_profile.h"
#include "facts/machine/toolkit.h"
#include "formats/binary/binary.h"
#include "knowledge/fit.h"

/* What nvcc.profile says in NVIDIA's own layout, for a toolkit that has lost it. */
static const char USUAL_PROFILE[] = "PATH += $(_HERE_)/../nvvm/bin:$(_HERE_):\n"
                                    "INCLUDES += \"-I$(_HERE_)/../$(_TARGET_DIR_)/include\"\n"
                                    "LIBRARIES =+ \"-L$(_HERE_)/../$(_TARGET_DIR_)/lib$(_TARGET_SIZE_)\"\n";

typedef struct {
    const Machine *machine;
    const Host *host;
    Toolkit *toolkit;
    NvccProfile profile;
    TextList flags;
} PartsSearch;

static const char *require(const PartsSearch *search, const char *found, const char *part) {
    if (!found) VEC_PUSH(search->machine->arena, search->toolkit->missing, part);
    return found;
}

/* A distribution spreads its toolkit over the system's folders, which nvcc.profile need not name. */
static TextList system_folders(const PartsSearch *search, const char *folders) {
    bool spread = text_equals(search->toolkit->origin, "distribution");
    return text_split(search->machine->arena, spread ? folders : NULL, ":");
}

static void inspect_headers(const PartsSearch *search) {
    const Machine *machine = search->machine;
    Arena *arena = machine->arena;
    Toolkit *toolkit = search->toolkit;
    TextList folders = nvcc_option_values(arena, search->flags, "-I", "--include-path");
    text_list_add_all(arena, &folders, search->profile.includes);
    text_list_add_all(arena, &folders, environment_list(arena, &machine->env, "CPATH"));
    text_list_add_all(arena, &folders, environment_list(arena, &machine->env, "CPLUS_INCLUDE_PATH"));
    text_list_add_all(arena, &folders,
                      system_folders(search, "/usr/local/include:/usr/include:/usr/include/cuda"));

    const char *runtime =
        require(search, machine_find_file(machine, folders, "cuda_runtime.h"), "cuda_runtime.h");
    if (runtime) {
        toolkit->include = path_parent(arena, runtime);
        toolkit->header_version = toolkit_header_version(machine, toolkit->include);
    }
    /* It moved into crt/ with CUDA 9, and a file of the old name still includes it. */
    const char *config = machine_find_file(machine, folders, "crt/host_config.h");
    if (!config && version_before(toolkit->version, version_make(9, 0)))
        config = machine_find_file(machine, folders, "host_config.h");
    const char *header = require(search, config, "crt/host_config.h") ? machine_text(machine, config) : NULL;
    if (header) toolkit->has_guards = truth_of(text_contains(header, "__GNUC__"));
    for (CompilerKind kind = COMPILER_GCC; kind < COMPILER_KINDS; kind++)
        toolkit->accepts[kind] = host_config_range(arena, header, kind);
}

static void inspect_programs(const PartsSearch *search) {
    const Machine *machine = search->machine;
    Arena *arena = machine->arena;
    Toolkit *toolkit = search->toolkit;
    TextList folders = nvcc_search_path(machine, toolkit), cicc_folder = text_list_of(&search->profile.cicc);
    /* Before 4.1 nvcc had another compiler, and before 5.5 no libdevice. */
    if (!version_before(toolkit->version, version_make(5, 5))) {
        require(search, machine_find_program(machine, cicc_folder.len ? cicc_folder : folders, "cicc"),
                "cicc");
        if (search->profile.libdevice &&
            !machine_glob(machine, search->profile.libdevice, "libdevice*.bc").len)
            require(search, NULL, "libdevice");
    }
    toolkit->ptxas = require(search, machine_find_program(machine, folders, "ptxas"), "ptxas");
    if (toolkit->ptxas && (machine->root || toolkit->untrusted)) {
        toolkit->ptxas_version = machine_version_in_binary(machine, toolkit->ptxas, TOOL_BANNER);
    } else if (toolkit->ptxas && !toolkit->problem) {
        ProcResult banner = machine_answer(machine, (const char *[]){toolkit->ptxas, "--version", NULL});
        toolkit->ptxas_version = toolkit_banner_version(arena, banner.output);
    }
}

/* Otherwise nvcc does not look there, and a toolkit that was unpacked from early zips cannot link. */
static bool links_from_lib(const Machine *machine, const Toolkit *toolkit) {
    const char *profile = machine_text_in(machine, toolkit->bin, "nvcc.profile");
    return text_equals(toolkit->origin, "conda") || version_before(toolkit->version, version_make(4, 0)) ||
           pattern_matches("(?i)LIBPATH:.*[\\\\/]lib[\\\\/]?(?:[\"\\s]|$)", profile);
}

static void add_windows_library_folders(const PartsSearch *search, TextList *folders) {
    const Machine *machine = search->machine;
    Arena *arena = machine->arena;
    const Toolkit *toolkit = search->toolkit;
    const char *own = toolkit_builds_arm64(machine, search->host, toolkit) ? "lib/arm64" : "lib/x64";
    VEC_PUSH(arena, *folders, path_join(arena, toolkit->path, own));
    if (links_from_lib(machine, toolkit)) VEC_PUSH(arena, *folders, path_join(arena, toolkit->path, "lib"));
    VEC_PUSH(arena, *folders, path_join(arena, toolkit->path, "lib/Win32"));
    text_list_add_all(arena, folders, environment_list(arena, &machine->env, "LIB"));
}

static void inspect_runtime(const PartsSearch *search) {
    const Machine *machine = search->machine;
    Arena *arena = machine->arena;
    Toolkit *toolkit = search->toolkit;
    TextList folders = nvcc_option_values(arena, search->flags, "-L", "--library-path");
    bool shared = version_before(toolkit->version, version_make(5, 5));
    const char *name = shared ? "cudart.lib" : "cudart_static.lib";
    if (machine->env.windows) {
        add_windows_library_folders(search, &folders);
    } else {
        const char *system = text_format(arena, "/usr/lib/%s-linux-gnu:/usr/lib64:/usr/lib",
                                         text_or(search->host->arch, "x86_64"));
        text_list_add_all(arena, &folders, search->profile.libraries);
        text_list_add_all(arena, &folders, environment_list(arena, &machine->env, "LIBRARY_PATH"));
        text_list_add_all(arena, &folders, system_folders(search, system));
        shared |= text_list_has(nvcc_option_values(arena, search->flags, "-cudart", "--cudart"), "shared");
        name = shared ? "libcudart.so" : "libcudart_static.a";
    }
    const char *library = machine_find_file(machine, folders, name);
    if (library) toolkit->lib = path_parent(arena, library);
    /* Wheels and NVIDIA's archives have lib, and nvcc links from lib64. */
    else if (!machine->env.windows && machine_has_in(machine, path_join(arena, toolkit->path, "lib"), name) &&
             !machine_has_in(machine, toolkit->path, "lib64"))
        require(search, NULL, "lib64");
    else require(search, NULL, name);
}

static bool is_binary(const Machine *machine, const char *path) {
    Slice contents;
    if (!machine_map(machine, path, &contents)) return false;
    Binary binary = {0};
    binary_read_imports(machine->arena, contents, &binary, NULL);
    fs_unmap(contents);
    return binary.os == OS_LINUX;
}

static void inspect(const Machine *machine, const Host *host, Toolkit *toolkit) {
    Arena *arena = machine->arena;
    PartsSearch search = {machine, host, toolkit, .flags = nvcc_user_flags(machine)};
    const char *profile = machine_text_in(machine, toolkit->bin, "nvcc.profile");
    const char *own_nvcc = machine_resolve(machine, path_join(arena, toolkit->bin, "nvcc"));
    if (!profile && own_nvcc && is_binary(machine, own_nvcc)) require(&search, NULL, "nvcc.profile");
    /* nvcc looks for its profile beside the name that it was started by, and follows no link. */
    toolkit->stray_link = profile && text_equals(machine_resolve(machine, toolkit->nvcc), own_nvcc) &&
                          !machine_has_in(machine, path_parent(arena, toolkit->nvcc), "nvcc.profile");
    search.profile = nvcc_profile_parse(arena, text_or(profile, USUAL_PROFILE), toolkit->bin,
                                        toolkit_target_folder(machine, host, toolkit->path));
    VEC_EACH (const Text, folder, search.profile.programs)
        text_list_add_new(arena, &toolkit->program_folders, *folder);
    inspect_headers(&search);
    inspect_programs(&search);
    inspect_runtime(&search);
}

void detect_toolkit_parts(const Machine *machine, Snapshot *snapshot) {
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits)
        if (toolkit->active) inspect(machine, &snapshot->host, toolkit);
}

/* glibc 2.41 declares cospi, and 2.42 rsqrt, as noexcept. A patched header says the same. */
void detect_maths_patch(const Machine *machine, Snapshot *snapshot) {
    Version glibc = snapshot_build_glibc(snapshot);
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits) {
        ToolkitTraits traits = traits_of_toolkit(machine->manifests, toolkit);
        if (!toolkit->include || glibc_fits(&traits, glibc)) continue;
        const char *header = machine_text_in(machine, toolkit->include, "crt/math_functions.h");
        const char *function = version_before(glibc, version_make(2, 42)) ? "cospi" : "rsqrt";
        toolkit->maths_patched =
            header &&
            !pattern_matches(text_format(machine->arena, "^extern .* %s\\(double x\\);", function), header);
    }
}

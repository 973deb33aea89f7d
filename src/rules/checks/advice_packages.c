#include "rules/checks/advice.h"

#include "base/pattern.h"
#include "model/choice.h"
#include "rules/checks/windows.h"

#define DRIVER_DOWNLOADS "https://www.nvidia.com/drivers"
#define TOOLKIT_DOWNLOADS "https://developer.nvidia.com/cuda-toolkit-archive"

static const DistributionRelease *distribution_row(const Judge *judge) {
    return manifests_distribution(judge->arena, judge->manifests, &judge->host->distribution);
}

static const char *commands_of(const Judge *judge, const char *task) {
    const DistributionRelease *row = distribution_row(judge);
    if (on_windows(judge)) return NULL;
    const char *commands =
        manifests_commands(judge->arena, judge->manifests, &judge->host->distribution, task);
    return text_contains(commands, "{repository}") && !(row && row->repository) ? NULL : commands;
}

bool has_task(const Judge *judge, const char *task) {
    return commands_of(judge, task) != NULL;
}

static const char *number(const Judge *judge, int value) {
    return text_format(judge->arena, "%d", value);
}

static const char *fill(const Judge *judge, const char *text, const char *const *values) {
    const DistributionRelease *row = distribution_row(judge);
    /* In WSL, the ordinary repository's packages would bring a Linux driver along. */
    bool wsl = judge->host->wsl && text_equals(judge->host->distribution.id, "ubuntu");
    text = text_replace(judge->arena, text, "{repository}",
                        wsl ? "wsl-ubuntu" : text_or(row ? row->repository : NULL, ""));
    text = text_replace(judge->arena, text, "{arch}",
                        text_equals(judge->host->arch, "aarch64") ? "sbsa" : "x86_64");
    for (; values && *values; values += 2) text = text_replace(judge->arena, text, values[0], values[1]);
    return text;
}

bool command_for_task(Judge *judge, const char *task, const char *const *values) {
    const char *commands = commands_of(judge, task);
    if (!commands) return false;
    TextList lines = text_split(judge->arena, fill(judge, commands, values), "\n");
    VEC_EACH (const Text, line, lines) add_command(judge, "%s", *line);
    return true;
}

/* What all the GPUs here can use. The first GPU has its way where they cannot agree. */
static GpuSupport common_support(const Judge *judge, int least_branch) {
    GpuSupport common = {.first_branch = least_branch, .open_module = true, .closed_module = true};
    EACH_USED_GPU (judge, gpu) {
        GpuSupport own = gpu_support(judge->arena, judge->manifests, gpu), both = common;
        if (own.first_branch > both.first_branch) both.first_branch = own.first_branch;
        if (own.last_branch && (!both.last_branch || own.last_branch < both.last_branch))
            both.last_branch = own.last_branch;
        both.open_module = both.open_module && own.open_module;
        both.closed_module = both.closed_module && own.closed_module;
        if ((both.open_module || both.closed_module) &&
            (!both.last_branch || both.first_branch <= both.last_branch))
            common = both;
    }
    return common;
}

static bool command_for_packaged_driver(Judge *judge, const GpuSupport *need, const char *opening) {
    enum { OPEN_MODULE_IS_DEFAULT_FROM = 560 };
    const DistributionRelease *row = distribution_row(judge);
    int branch = 0;
    /* Which branch suits a GPU that we do not know would be a guess. */
    EACH_USED_GPU (judge, gpu)
        if (!manifests_generation(judge->manifests, gpu->sm)) return false;
    if (row)
        VEC_EACH (const int, offered, row->drivers)
            if (*offered >= need->first_branch && (!need->last_branch || *offered <= need->last_branch))
                branch = *offered;
    bool open =
        need->open_module && (!branch || branch >= OPEN_MODULE_IS_DEFAULT_FROM || !need->closed_module);
    const char *values[] = {"{branch}", number(judge, branch ? branch : need->last_branch), NULL};
    const char *task = text_format(judge->arena, "driver-%d", branch);
    if (!has_task(judge, task)) task = open ? "driver-open" : "driver-closed";
    /* A repository with a last toolkit has stopped getting new drivers too. */
    bool from_nvidia =
        !branch && row && row->repository && !version_known(row->toolkits.max) && open && !need->last_branch;
    if (!branch) task = from_nvidia ? "repository-driver" : !row && !need->last_branch ? "driver-any" : "";
    if (!has_task(judge, task)) return false;
    add_advice(judge, "%s%s, then restart the machine:", opening,
               branch && branch < need->last_branch
                   ? text_format(judge->arena, ", or this distribution's %d", branch)
                   : "");
    judge->advised_branch = branch;
    if (from_nvidia) command_for_task(judge, "repository", NULL);
    return command_for_task(judge, task, values);
}

void advise_driver(Judge *judge, const char *lead, int least_branch) {
    GpuSupport need = common_support(judge, least_branch);
    Arena *arena = judge->arena;
    const char *which =
        need.last_branch
            ? text_format(arena, "NVIDIA's driver %d, the last branch for this GPU", need.last_branch)
        : need.first_branch ? text_format(arena, "NVIDIA's driver %d or later", need.first_branch)
                            : "NVIDIA's driver";
    bool on_linux = judge->host->os != OS_WINDOWS && !judge->host->wsl;
    const char *flavour = !on_linux || need.open_module == need.closed_module ? ""
                          : need.open_module                                  ? " (the open kernel module)"
                                             : " (the proprietary kernel module)";
    const char *opening = text_format(arena, "%s %s%s", lead, which, flavour);
    judge->advised_branch = need.last_branch;
    if (judge->imagined) add_advice(judge, "%s.", opening);
    else if (judge->host->wsl)
        add_advice(judge,
                   "%s in Windows, never inside WSL, from " DRIVER_DOWNLOADS
                   ", then run 'wsl --shutdown' there.",
                   opening);
    else if (judge->host->container)
        add_advice(judge, "%s on the host, never inside the container.", opening);
    else if (judge->host->jetson)
        add_advice(judge, "%s the JetPack release that you need: a Jetson's driver is part of it.", lead);
    else if (!on_linux || !command_for_packaged_driver(judge, &need, opening))
        add_advice(judge, "%s from " DRIVER_DOWNLOADS ", then restart the machine.", opening);
    if (!judge->imagined) judge->findings.items[judge->findings.len - 1].needs_admin = true;
}

static const Toolkit *installed_alternative(const Judge *judge) {
    const Toolkit *best = NULL;
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits) {
        ToolkitTraits traits = traits_of_toolkit(judge->manifests, other);
        bool builds = !judge->compiler || compiler_suits(judge->manifests, &traits, judge->compiler);
        if (other->active || !other->bin || !traits.row ||
            version_matches(traits.release, judge->traits.release))
            continue;
        if (builds && release_suits(judge->manifests, &traits, judge->snapshot) &&
            (!best || version_before(best->version, other->version)))
            best = other;
    }
    return best;
}

/* Whether the system's glibc, or every compiler that is installed, rules the release out. */
static bool needs_companion_gcc(const Judge *judge, const Release *release) {
    ToolkitTraits traits = traits_of_release(release);
    bool any_works = false;
    if (on_windows(judge)) return false;
    VEC_EACH (const Compiler, compiler, judge->snapshot->compilers) {
        if (compiler_suits(judge->manifests, &traits, compiler)) return false;
        any_works = any_works || (compiler->path && !compiler->problem && version_known(compiler->version));
    }
    return any_works || !glibc_fits(&traits, judge->host->glibc);
}

void advise_toolkit(Judge *judge, const char *lead, const Release *release) {
    const DistributionRelease *row = distribution_row(judge);
    const Toolkit *installed = installed_alternative(judge);
    if (installed) {
        add_advice(judge,
                   "%s CUDA %s, which is installed already:", text_starts_with(lead, "Or") ? "Or use" : "Use",
                   version_prefix(installed->version, 2).text);
        command_switch_to(judge, installed);
        return;
    }
    if (!release) {
        add_advice(judge,
                   "%s a toolkit that suits this machine from " TOOLKIT_DOWNLOADS
                   "; 'cudaenv compat' helps to choose.",
                   lead);
        return;
    }
    const char *version = release->version.text;
    bool packaged = row && row->repository && version_in_range(release->version, row->toolkits) &&
                    has_task(judge, "toolkit") && !judge->host->jetson;
    if (judge->imagined) {
        add_advice(judge, "%s CUDA %s.", lead, version);
    } else if (judge->toolkit && text_equals(judge->toolkit->origin, "conda") &&
               release->version.parts[0] >= 12) {
        add_advice(judge, "%s CUDA %s in this conda environment:", lead, version);
        add_command(judge, "conda install -p %s -c conda-forge cuda-nvcc cuda-version=%s",
                    conda_prefix(judge, judge->toolkit), version);
    } else if (cudaenv_can_install(judge, release->version)) {
        bool with_gcc = needs_companion_gcc(judge, release);
        add_advice(judge, "%s CUDA %s%s, which needs no %s and leaves the driver alone:", lead, version,
                   with_gcc ? " with a compatible GCC from conda-forge" : "",
                   on_windows(judge) ? "administrator" : "root");
        command_install(judge, release->version, with_gcc);
    } else if (packaged) {
        add_advice(judge, "%s CUDA %s, which leaves the driver alone:", lead, version);
        command_for_task(judge, "repository", NULL);
        command_for_task(judge, "toolkit",
                         (const char *[]){"{major}", number(judge, release->version.parts[0]), "{minor}",
                                          number(judge, release->version.parts[1]), NULL});
        command_prepend_path(judge, "PATH", text_format(judge->arena, "/usr/local/cuda-%s/bin", version));
    } else {
        add_advice(judge, "%s CUDA %s from " TOOLKIT_DOWNLOADS " (the toolkit alone, without its driver).",
                   lead, version);
    }
}

static void command_select_compiler(Judge *judge, const char *path) {
    const Toolkit *toolkit = judge->toolkit;
    bool named = judge->compiler && text_starts_with(judge->compiler->selected_by, "NVCC_");
    bool by_flag = nvcc_flags_can_name(judge->traits.release, path);
    const char *flags = text_or(snapshot_variable(judge->snapshot, "NVCC_APPEND_FLAGS"), "");
    /* A second -ccbin makes nvcc warn in every build. */
    const char *earlier = pattern_capture(judge->arena, "\\s*" CCBIN_FLAG_PATTERN, flags);
    if (earlier) flags = text_trim(judge->arena, text_replace(judge->arena, flags, earlier, ""));
    if (!by_flag && !nvcc_reads_ccbin_variable(judge->traits.release)) {
        add_command(judge, "nvcc -ccbin %s ...", shell_word(judge, path));
    } else if ((is_own(toolkit) || toolkit->use_default) && !named) {
        /* env picks the compiler, for CMake too. */
        command_switch_to(judge, toolkit);
    } else {
        /* Appended flags beat every other way of naming a compiler. */
        command_set_variable(
            judge, by_flag ? "NVCC_APPEND_FLAGS" : "NVCC_CCBIN",
            by_flag ? text_format(judge->arena, "%s%s-ccbin %s", flags, *flags ? " " : "", path) : path);
        advise_making_it_last(judge);
    }
}

static int newest_suitable_gcc(const Judge *judge, IntList offered) {
    int newest = 0;
    VEC_EACH (const int, major, offered) {
        Compiler gcc = {COMPILER_GCC, version_make(*major, 99), .path = "gcc"};
        if (compiler_suits(judge->manifests, &judge->traits, &gcc)) newest = *major;
    }
    return newest;
}

void advise_compiler(Judge *judge) {
    if (on_windows(judge)) {
        advise_msvc(judge);
        return;
    }
    const Compiler *best = best_other_compiler(judge->manifests, &judge->traits, judge->snapshot);
    if (best) {
        add_advice(judge,
                   "Have nvcc use %s, which is installed already:", compiler_title(judge->arena, best));
        command_select_compiler(judge, best->path);
        /* What compiled all the same needs no repair. */
        if (judge->findings.items[judge->findings.len - 1].severity == SEVERITY_INFO) return;
        repair_named_compiler(judge);
        if (nvcc_flags_can_name(judge->traits.release, best->path) ||
            nvcc_reads_ccbin_variable(judge->traits.release))
            repair_by_using(judge, judge->toolkit);
        return;
    }
    const DistributionRelease *row = distribution_row(judge);
    int packaged = row && has_task(judge, "gcc") ? newest_suitable_gcc(judge, row->gcc) : 0;
    IntList any = {0};
    for (int major = 5; major <= judge->traits.accepts[COMPILER_GCC].max.parts[0] && major < 100; major++)
        VEC_PUSH(judge->arena, any, major);
    const char *major = number(judge, packaged ? packaged : newest_suitable_gcc(judge, any));
    if (is_own(judge->toolkit) && advise_companion_gcc(judge, "Add")) return;
    if (packaged && !judge->imagined) {
        add_advice(judge, "Install GCC %s beside your compiler, and have nvcc use it:", major);
        command_for_task(judge, "gcc", (const char *[]){"{gcc}", major, NULL});
        command_select_compiler(judge, fill(judge, text_or(commands_of(judge, "gcc-path"), "g++-{gcc}"),
                                            (const char *[]){"{gcc}", major, NULL}));
    } else if (!advise_companion_gcc(judge, "Add")) {
        CompilerKind kind = judge->compiler && judge->compiler->kind ? judge->compiler->kind : COMPILER_GCC;
        add_advice(judge, "Use %s %s, and name it to nvcc with -ccbin.", compiler_kind_title(kind),
                   kind == COMPILER_GCC && !text_equals(major, "0")
                       ? major
                       : text_or(judge->traits.accepts[kind].max.text, "of this toolkit's time"));
    }
}

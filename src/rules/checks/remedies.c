#include "rules/checks/remedies.h"

#include "base/path.h"
#include "base/pattern.h"
#include "model/choice.h"
#include "rules/checks/windows.h"
#include "rules/choice/chooser.h"

static const DistributionRelease *distribution_row(const Judge *judge) {
    return manifests_distribution(judge->arena, judge->manifests, &judge->host->distribution);
}

static bool has_task(const Judge *judge, const char *task) {
    return distribution_task(&judge->out->user, task) != NULL;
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

static void with_packaged_driver(Judge *judge, const GpuSupport *need) {
    enum { OPEN_MODULE_IS_DEFAULT_FROM = 560 };
    const DistributionRelease *row = distribution_row(judge);
    int branch = 0;
    /* Which branch supports a GPU that we do not know would be a guess. */
    EACH_USED_GPU (judge, gpu)
        if (!manifests_generation(judge->manifests, gpu->sm)) return;
    if (row)
        VEC_EACH (const int, offered, row->drivers)
            if (*offered >= need->first_branch && (!need->last_branch || *offered <= need->last_branch))
                branch = *offered;
    bool open =
        need->open_module && (!branch || branch >= OPEN_MODULE_IS_DEFAULT_FROM || !need->closed_module);
    const char *task = text_format(judge->arena, "driver-%d", branch);
    if (!has_task(judge, task)) task = open ? "driver-open" : "driver-closed";
    /* A repository with a last toolkit has stopped getting new drivers too. */
    bool from_nvidia =
        !branch && row && row->repository && !version_known(row->toolkits.max) && open && !need->last_branch;
    if (!branch) task = from_nvidia ? "repository-driver" : !row && !need->last_branch ? "driver-any" : "";
    if (!has_task(judge, task)) return;
    WITH(judge->out, {"driver_task", .text = task}, {"packaged_branch", .number = branch},
         {"is_earlier_branch", .flag = branch && branch < need->last_branch});
    judge->advised_branch = branch;
}

void with_driver_to_install(Judge *judge, int least_branch) {
    const Host *host = judge->host;
    GpuSupport need = common_support(judge, least_branch);
    bool on_linux = !on_windows(judge) && !host->wsl;
    WITH(judge->out, {"first_branch", .number = need.first_branch},
         {"last_branch", .number = need.last_branch});
    if (on_linux && need.open_module != need.closed_module)
        WITH(judge->out, {"module", .text = need.open_module ? "open" : "proprietary"});
    judge->advised_branch = need.last_branch;
    if (on_linux && !judge->imagined && !host->container && !host->jetson) with_packaged_driver(judge, &need);
}

const char *conda_prefix(const Judge *judge, const Toolkit *toolkit) {
    if (!toolkit || !text_equals(toolkit->origin, "conda")) return NULL;
    /* On Windows its files are in Library. */
    return on_windows(judge) ? path_parent(judge->arena, toolkit->path) : toolkit->path;
}

void with_toolkit_to_use(Judge *judge, const Toolkit *toolkit) {
    const Pin *pin = judge->snapshot->pin;
    Version name = toolkit_name(toolkit);
    bool unique = version_known(name);
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits)
        unique = unique && (other == toolkit || !toolkit_is_version(judge->manifests, other, name));
    bool pinned =
        pin && version_known(pin->version) && toolkit_is_version(judge->manifests, toolkit, pin->version);
    WITH(judge->out, {"target", .record = {&toolkit_type, toolkit}},
         {"target_cuda", .version = version_prefix(toolkit->version, 2)},
         {"target_name", .text = unique ? text_copy(judge->arena, name.text) : toolkit->path},
         {"target_conda", .text = conda_prefix(judge, toolkit)}, {"target_is_pinned", .flag = pinned});
}

static const Toolkit *installed_alternative(const Judge *judge) {
    const Toolkit *best = NULL;
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits) {
        ToolkitTraits traits = traits_of_toolkit(judge->manifests, other);
        bool builds = !judge->compiler || compiler_fits(judge->manifests, &traits, judge->compiler);
        if (other->active || !other->bin || !traits.row ||
            version_matches(traits.release, judge->traits.release))
            continue;
        if (builds && release_fits_machine(judge->arena, judge->manifests, &traits, judge->snapshot) &&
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
        if (compiler_fits(judge->manifests, &traits, compiler)) return false;
        any_works = any_works || (compiler->path && !compiler->problem && version_known(compiler->version));
    }
    return any_works || !glibc_fits(&traits, judge->host->glibc);
}

void with_toolkit_to_install(Judge *judge, const Release *release) {
    const DistributionRelease *row = distribution_row(judge);
    const Toolkit *installed = installed_alternative(judge);
    if (installed) with_toolkit_to_use(judge, installed);
    if (!release) return;
    Version version = release->version;
    bool packaged = row && row->repository && version_in_range(version, row->toolkits) &&
                    has_task(judge, "toolkit") && !judge->host->jetson;
    WITH(judge->out, {"release", .version = version}, {"major", .version = version_prefix(version, 1)},
         {"minor", .text = text_format(judge->arena, "%d", version.parts[1])},
         {"into_conda", .text = version.parts[0] >= 12 ? conda_prefix(judge, judge->toolkit) : NULL},
         {"installable", .flag = cudaenv_can_install(judge, version)}, {"packaged", .flag = packaged},
         {"needs_gcc", .flag = needs_companion_gcc(judge, release)});
}

/* For the advice select-compiler. False when nothing but nvcc's command line can name it. */
static bool with_compiler_path(Judge *judge, const char *path) {
    const Toolkit *toolkit = judge->toolkit;
    bool by_flag = nvcc_flags_can_name(judge->traits.release, path);
    bool by_variable = by_flag || nvcc_reads_ccbin_variable(judge->traits.release);
    const char *flags = text_or(snapshot_variable(judge->snapshot, "NVCC_APPEND_FLAGS"), "");
    /* A second -ccbin makes nvcc warn in every build. */
    const char *earlier = pattern_capture(judge->arena, "\\s*" CCBIN_FLAG_PATTERN, flags);
    if (earlier) flags = text_trim(judge->arena, text_replace(judge->arena, flags, earlier, ""));
    WITH(judge->out, {"ccbin", .text = path}, {"by_variable", .flag = by_variable},
         {"by_flag", .flag = by_flag}, {"other_flags", .text = flags});
    /* env picks the compiler, for CMake too. */
    if ((is_own(toolkit) || toolkit->use_default) && !compiler_variable(judge))
        with_toolkit_to_use(judge, toolkit);
    return by_variable;
}

static int newest_compatible_gcc(const Judge *judge, IntList offered) {
    int newest = 0;
    VEC_EACH (const int, major, offered) {
        Compiler gcc = {COMPILER_GCC, version_make(*major, 99), .path = "gcc"};
        if (compiler_fits(judge->manifests, &judge->traits, &gcc)) newest = *major;
    }
    return newest;
}

static void with_compiler_to_install(Judge *judge) {
    Arena *arena = judge->arena;
    const DistributionRelease *row = distribution_row(judge);
    int packaged = row && has_task(judge, "gcc") ? newest_compatible_gcc(judge, row->gcc) : 0;
    IntList any = {0};
    for (int major = 5; major <= judge->traits.accepts[COMPILER_GCC].max.parts[0] && major < 100; major++)
        VEC_PUSH(arena, any, major);
    CompilerKind kind = judge->compiler && judge->compiler->kind ? judge->compiler->kind : COMPILER_GCC;
    int newest = packaged ? packaged : newest_compatible_gcc(judge, any);
    WITH(judge->out, {"wanted_kind", .text = compiler_kind_title(kind)},
         {"wanted_gcc", .number = kind == COMPILER_GCC ? newest : 0},
         {"wanted_max", .version = judge->traits.accepts[kind].max});
    if (!packaged || judge->imagined) return;
    WITH(judge->out, {"packaged_gcc", .number = packaged});
    const char *path = text_or(distribution_task(&judge->out->user, "gcc-path"), "g++-{gcc}");
    with_compiler_path(judge, text_replace(arena, path, "{gcc}", text_format(arena, "%d", packaged)));
}

void raise_with_other_compiler(Judge *judge, const char *cause, Severity severity) {
    const Compiler *best =
        on_windows(judge) ? NULL : best_other_compiler(judge->manifests, &judge->traits, judge->snapshot);
    bool by_variable = best && with_compiler_path(judge, best->path);
    if (best) WITH(judge->out, {"installed_compiler", .text = compiler_title(judge->arena, best)});
    else if (on_windows(judge)) with_msvc_to_use(judge, &judge->traits);
    else with_compiler_to_install(judge);
    raise_finding(judge->out, cause, severity);
    /* What compiled all the same needs no repair. */
    if (!best || severity == SEVERITY_INFO) return;
    repair_named_compiler(judge);
    if (by_variable) repair_by_using(judge, judge->toolkit);
}

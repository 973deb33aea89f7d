/* The facts that follow from a log's own, with the manifests and this machine. */
#include "rules/log/facts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/fs.h"

enum { FIRST_SM_WITH_FLOAT_ATOMICS = 20, FIRST_SM_IN_DOUBT = 60 };

static Version version_fact(const Facts *facts, const char *name) {
    return version_parse(fact(facts, name));
}

/* From 86 or 8.6; 0 when unknown. */
static int sm_fact(const Facts *facts, const char *name) {
    Version written = version_fact(facts, name);
    return written.count == 2 && written.parts[0] < 100 ? written.parts[0] * 10 + written.parts[1]
                                                        : written.parts[0];
}

static void add_number(Facts *facts, const char *name, int number) {
    if (number) fact_add(facts, name, text_format(facts->arena, "%d", number));
}

static void add_release(Facts *facts, const char *name, const Release *release) {
    if (release) fact_add(facts, name, release->version.text);
}

static const Release *release_of(const Facts *facts) {
    return manifests_release(facts->manifests, version_fact(facts, "cuda"));
}

const char *facts_contradict(const Facts *facts, const Snapshot *machine) {
    bool on_windows = machine->host.os == OS_WINDOWS;
    if (fact(facts, "windows") && !on_windows) return "the log is from Windows";
    if (fact(facts, "linux") && !fact(facts, "windows") && on_windows) return "the log is from Linux";
    Version cuda = version_fact(facts, "cuda"), driver = version_fact(facts, "driver");
    if (version_known(driver) && !(machine->driver && version_matches(machine->driver->version, driver)))
        return text_format(facts->arena, "the log's driver %s is not this machine's", driver.text);
    if (!fact(facts, "building")) return NULL;
    VEC_EACH (const Toolkit, toolkit, machine->toolkits)
        if (version_matches(toolkit->version, cuda)) return NULL;
    /* A project that asks for a missing toolkit names it too. */
    return version_known(cuda) && !fact(facts, "wanted")
               ? text_format(facts->arena, "the log's CUDA %s is not installed here", cuda.text)
               : NULL;
}

static void find_library(Facts *facts, const Snapshot *machine) {
    static const char *const FOLDERS[] = {"lib64", "lib", "bin", "bin/x64", "extras/CUPTI/lib64"};
    const char *name = fact(facts, "library");
    VEC_EACH (const Toolkit, toolkit, machine->toolkits)
        for (size_t i = 0; name && i < COUNT_OF(FOLDERS); i++) {
            const char *folder = path_join(facts->arena, toolkit->path, FOLDERS[i]);
            if (fs_info(path_join(facts->arena, folder, name)).kind == FILE_REGULAR)
                fact_add(facts, "library_folder", folder);
        }
}

/* The active toolkit is taken for a failed build's, unless it would not have printed this error. A program
 * that runs may have brought any other. */
static void add_toolkit(Facts *facts, const Snapshot *machine) {
    const Toolkit *toolkit = snapshot_active_toolkit(machine);
    if (!toolkit || !version_known(toolkit->version)) return;
    ToolkitTraits traits = traits_of_toolkit(facts->manifests, toolkit);
    Version limit = version_fact(facts, "limit");
    bool knows_arch = int_list_has(traits.architectures, sm_fact(facts, "refused"));
    fact_add(facts, "own_cuda", traits.release.text);
    fact_add(facts, "own_cuda_knows_arch", knows_arch ? "yes" : NULL);
    if (fact(facts, "building") && !knows_arch &&
        (!version_known(limit) || version_matches(limit, traits.accepts[COMPILER_GCC].max)))
        fact_add(facts, "cuda", traits.release.text);
    if (version_before(traits.release, version_fact(facts, "cuda")) ||
        version_before(version_fact(facts, "cuda"), traits.release))
        return;
    fact_add(facts, "home", toolkit->path);
    fact_add(facts, "bin", toolkit->bin);
    fact_add(facts, "nvcc", toolkit->nvcc);
    fact_add(facts, "include", toolkit->include);
    fact_add(facts, "lib", toolkit->lib);
}

static void add_machine(Facts *facts, const Snapshot *machine) {
    const Gpu *gpu = machine->gpus.len ? machine->gpus.items : NULL;
    if (snapshot_device(machine, 0)) gpu = snapshot_device(machine, 0);
    if (machine->host.os == OS_WINDOWS) fact_add(facts, "windows", "yes");
    if (machine->driver) fact_add(facts, "driver", machine->driver->version.text);
    if (gpu) add_number(facts, "gpu", gpu->sm);
    add_toolkit(facts, machine);
    find_library(facts, machine);
    if (!release_of(facts)) return;
    ToolkitTraits traits = traits_of_release(release_of(facts));
    const Compiler *other = best_other_compiler(facts->manifests, &traits, machine);
    if (other && !other->active && !version_matches(other->version, version_fact(facts, "gcc")))
        fact_add(facts, "ccbin", other->path);
}

static Compiler compiler_of(const Facts *facts) {
    Version toolset = version_fact(facts, "toolset"), msvc = version_fact(facts, "msvc");
    if (version_known(toolset)) msvc = version_parse(text_format(facts->arena, "19.%02d", toolset.parts[1]));
    VEC_EACH (const VisualStudioRelease, studio, facts->manifests->visual_studio.releases)
        if (!version_known(msvc) && studio->year == version_fact(facts, "studio").parts[0])
            msvc = studio->msvc.min;
    return version_known(msvc) ? (Compiler){.kind = COMPILER_MSVC, .version = msvc}
                               : (Compiler){.kind = COMPILER_GCC, .version = version_fact(facts, "gcc")};
}

static void add_compiler_limits(Facts *facts, const Release *release) {
    Compiler compiler = compiler_of(facts);
    fact_add(facts, "gcc_max", fact(facts, "limit"));
    VEC_EACH (const Release, later, facts->manifests->releases) {
        VersionRange range = later->compilers.of[compiler.kind].enforced;
        if (version_known(range.max) && version_known(compiler.version) &&
            version_in_range(compiler.version, range) && (!release || later > release))
            add_release(facts, "cuda_for_compiler", later);
    }
    if (!release) return;
    fact_add(facts, "gcc_max", release->compilers.of[COMPILER_GCC].enforced.max.text);
    fact_add(facts, "msvc_max", release->compilers.of[COMPILER_MSVC].enforced.max.text);
    VersionRange range = release->compilers.of[compiler.kind].enforced;
    bool too_new = version_before(range.max, compiler.version);
    if (too_new || version_before(compiler.version, range.min))
        fact_add(facts, "compiler_clash",
                 text_format(facts->arena, "the log shows %s, and CUDA %s accepts %s %s",
                             compiler_title(facts->arena, &compiler), release->version.text,
                             too_new ? "up to" : "none before", too_new ? range.max.text : range.min.text));
}

static void add_architectures(Facts *facts, const Release *release) {
    const Manifests *manifests = facts->manifests;
    int refused = sm_fact(facts, "refused"), target = sm_fact(facts, "arch"), gpu = sm_fact(facts, "gpu");
    add_number(facts, "gpu_sm", gpu);
    add_number(facts, "refused_sm", refused);
    add_release(facts, "gpu_first_cuda", manifests_first_release_for(manifests, gpu));
    add_release(facts, "first_cuda", manifests_first_release_for(manifests, refused));
    add_release(facts, "last_cuda", manifests_last_release_for(manifests, refused));
    if (target && target < FIRST_SM_WITH_FLOAT_ATOMICS) fact_add(facts, "lacks_atomics", "yes");
    if (!release || !release->architectures.len) return;
    add_number(facts, "oldest_sm", release->architectures.items[0]);
    add_number(facts, "newest_sm", release->architectures.items[release->architectures.len - 1]);
    add_number(facts, "default_sm", release->default_arch);
    if (target && !int_list_has(release->architectures, target))
        fact_add(facts, "arch_clash",
                 text_format(facts->arena, "the command asks for sm_%d, which CUDA %s does not build for",
                             target, release->version.text));
}

static void add_libraries(Facts *facts) {
    Arena *arena = facts->arena;
    const char *library = fact(facts, "library"), *symbol = fact(facts, "name"), *flag = fact(facts, "flag");
    /* Only these follow the toolkit's own numbers: cuFFT 11 is CUDA 12's. */
    const char *release = pattern_capture(
        arena, "(?:cudart|cublas(?:Lt)?|nvrtc|nvJitLink)(?:\\.so\\.|64_)(1\\d|[5-9](?=[._]\\d))", library);
    if (release && !text_contains(library, "cublas.so.10")) {
        const char *minor = pattern_capture(arena, "\\.so\\.(?:\\d|10)\\.(\\d)", library);
        fact_add(facts, "library_cuda", minor ? text_format(arena, "%s.%s", release, minor) : release);
        if (version_parse(release).parts[0] >= 11) fact_add(facts, "library_install", release);
    }
    if (pattern_matches("^cu[A-Z]", symbol)) library = "cuda";
    else if (symbol)
        library =
            pattern_capture(arena, "^_*(cublasLt|cublas|cufft|curand|cusparse|cusolver|cudnn|nvrtc)", symbol);
    fact_add(facts, "link_library", library);
    if (text_equals(library, "cuda")) fact_add(facts, "links_driver", "yes");
    if (!text_equals(library, "cudnn"))
        fact_add(facts, "link_target", text_equals(library, "cuda") ? "cuda_driver" : library);
    if (flag) fact_add(facts, "dashed_flag", text_format(arena, "%s%s", *flag == '-' ? "" : "-", flag));
    fact_add(facts, "dashed_flag", fact(facts, "msvc_flag"));
}

void facts_complete(Facts *facts, const Snapshot *machine) {
    if (machine) add_machine(facts, machine);
    const Release *release = release_of(facts);
    Driver driver = {.version = version_fact(facts, "driver")};
    Version floor = release
                        ? driver_floor_on(&release->driver, fact(facts, "windows") ? OS_WINDOWS : OS_LINUX)
                        : (Version){0};
    if (version_known(driver.version))
        fact_add(facts, "driver_cuda", driver_cuda_level(facts->manifests, &driver).text);
    if (!version_known(driver.version) || version_before(driver.version, floor))
        fact_add(facts, "driver_floor", floor.text);
    /* NVIDIA's archives begin with 11.4. */
    if (release && !version_before(release->version, version_make(11, 4)))
        add_release(facts, "installable", release);
    add_compiler_limits(facts, release);
    add_architectures(facts, release);
    add_libraries(facts);
}

bool facts_say_dropped(Facts *facts) {
    int sm = sm_fact(facts, "refused");
    const Release *last = manifests_last_release_for(facts->manifests, sm), *release = release_of(facts);
    if (!last) return sm < FIRST_SM_IN_DOUBT;
    if (last == manifests_newest_release(facts->manifests)) return false;
    if (release && !int_list_has(release->architectures, sm)) return release > last;
    if (sm < FIRST_SM_IN_DOUBT) return true;
    /* nvcc refuses the first that it does not know, so it got past any older one in the command. */
    if (fact(facts, "old_arch")) return false;
    fact_add(facts, "arch_is_ambiguous", "yes");
    return true;
}

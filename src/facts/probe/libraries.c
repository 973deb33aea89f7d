#include "facts/probe/libraries.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/nvcc_profile.h"
#include "facts/machine/toolkit.h"
#include "facts/probe/run.h"

/* The first start reads up to a gigabyte of library, perhaps over a network. */
enum { RUN_DEADLINES = 3 };

/* With these, a probe would overwrite a job's logs or try to join it. */
static const char JOB_VARIABLES[] =
    "\\A(?:CU(?:BLAS|BLASLT|DNN)_LOG\\w+|NCCL_(?:DEBUG\\w*|\\w+_DUMP_FILE|COMM_ID))=";

typedef struct {
    const ProbedLibrary *library;
    ProbeBuild build;
    LibraryTrial *trial;
    bool in_toolkit;
} LibraryBuild;

static void add_folders(Arena *arena, TextList *folders, TextList more) {
    VEC_EACH (const Text, folder, more)
        if (path_is_absolute(*folder)) VEC_PUSH(arena, *folders, *folder);
}

/* Where the compiler may find the header, in its order. The build then shows whether it does. */
static TextList header_folders(const ProbeBuild *build, const ProbedLibrary *library) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    const Toolkit *toolkit = snapshot_active_toolkit(build->snapshot);
    TextList folders = {0}, flags = nvcc_user_flags(machine);
    add_folders(arena, &folders, nvcc_option_values(arena, flags, "-I", "--include-path"));
    text_list_add_new(arena, &folders, toolkit->include);
    add_folders(arena, &folders,
                environment_list(arena, &machine->env, machine->env.windows ? "INCLUDE" : "CPATH"));
    add_folders(arena, &folders, nvcc_option_values(arena, flags, "-isystem", "--system-include"));
    add_folders(arena, &folders, environment_list(arena, &machine->env, "CPLUS_INCLUDE_PATH"));
    VEC_PUSH(arena, folders, path_join(arena, toolkit->path, "include"));
    /* A cuBLAS in the system's folders is that of another toolkit. */
    if (library->separate && !machine->env.windows)
        add_folders(arena, &folders,
                    text_split(arena,
                               text_format(arena, "/usr/local/include:/usr/include/%s-linux-gnu:/usr/include",
                                           text_or(build->snapshot->host.arch, "x86_64")),
                               ":"));
    return folders;
}

static const char *link_name(const LibraryBuild *attempt) {
    const Machine *machine = attempt->build.machine;
    return text_format(machine->arena, machine->env.windows ? "%s.lib" : "lib%s.so", attempt->library->name);
}

static bool is_installed(LibraryBuild *attempt, LibraryScope scope) {
    const Machine *machine = attempt->build.machine;
    const Toolkit *toolkit = snapshot_active_toolkit(attempt->build.snapshot);
    const char *header = attempt->trial->header = machine_find_file(
        machine, header_folders(&attempt->build, attempt->library), attempt->library->header);
    /* Without the name that the linker takes, it is only there for finished programs. */
    attempt->in_toolkit =
        (toolkit->include && machine_has_in(machine, toolkit->include, attempt->library->header)) ||
        (toolkit->lib && machine_has_in(machine, toolkit->lib, link_name(attempt)));
    return attempt->in_toolkit || (header && scope != LIBRARIES_OF_TOOLKIT);
}

/* Looks beside the header, then in the toolkit. */
static const char *find_nearby(const LibraryBuild *attempt, const char *pattern) {
    static const char *const FOLDERS[] = {"lib64",   "lib/x64",    "lib/arm64", "lib",
                                          "bin/x64", "bin/x86_64", "bin/arm64", "bin"};
    const Machine *machine = attempt->build.machine;
    Arena *arena = machine->arena;
    const char *header = attempt->trial->header,
               *roots[] = {header ? path_parent(arena, path_parent(arena, header)) : NULL,
                           snapshot_active_toolkit(attempt->build.snapshot)->path};
    for (size_t root = 0; root < COUNT_OF(roots); root++)
        for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
            TextList found = machine_glob(machine, roots[root], path_join(arena, FOLDERS[i], pattern));
            if (found.len) return found.items[0];
        }
    return NULL;
}

/* The header's functions are missing from what was linked, and nothing leads the linker to the header's own.
 */
static bool linked_another_copy(const LibraryBuild *attempt, const char *output) {
    const Machine *machine = attempt->build.machine;
    Arena *arena = machine->arena;
    const char *own = find_nearby(attempt, text_format(arena, "%s*", link_name(attempt)));
    if (!own || attempt->in_toolkit || text_starts_with(own, "/usr/lib") ||
        text_starts_with(own, "/usr/local/lib") ||
        !pattern_matches(
            text_format(arena, "undefined (?:reference to .|symbol: )%s", attempt->library->name), output))
        return false;
    VEC_EACH (const Text, entry, machine->env.entries)
        if (pattern_matches("\\A(?:LIBRARY_PATH|NVCC_\\w+)=", *entry) &&
            text_contains(*entry, path_parent(arena, own)))
            return false;
    return true;
}

static void read_build_failure(const LibraryBuild *attempt, const char *output) {
    Arena *arena = attempt->build.machine->arena;
    LibraryTrial *trial = attempt->trial;
    trial->lacks = pattern_capture(
        arena,
        "(?|fatal error: '?([\\w./]+\\.h)(?:: No such file|' file not found)|C1083:.*?'([\\w./]+\\.h)')",
        output);
    if (pattern_matches(
            text_format(arena, "(?:cannot find|unable to find library) -l%s\\b|LNK1(?:181|104).*\\b%s\\.lib",
                        attempt->library->name, attempt->library->name),
            output) ||
        linked_another_copy(attempt, output)) {
        trial->lacks = link_name(attempt);
        trial->nearby = text_or(find_nearby(attempt, trial->lacks),
                                find_nearby(attempt, text_format(arena, "%s.*", trial->lacks)));
    }
    const char *needed = pattern_capture(arena, "warning: (\\S+), needed by \\S+, not found", output);
    if (needed && !trial->lacks) {
        trial->lacks = needed;
        trial->nearby = find_nearby(attempt, needed);
    }
}

static void read_load_failure(const LibraryBuild *attempt, const char *output) {
    const Machine *machine = attempt->build.machine;
    Arena *arena = machine->arena;
    LibraryTrial *trial = attempt->trial;
    trial->lacks =
        pattern_capture(arena,
                        "(?|(?<![\\w./+-])(lib[\\w.+-]+): cannot open shared object file|"
                        "(?:failed to open|Unable to load any of \\{|Could not locate) ?([\\w.+-]+\\w))",
                        output);
    if (trial->lacks) trial->nearby = find_nearby(attempt, trial->lacks);
    if (!machine->env.windows || *output) return;
    /* Windows ends a program that lacks a DLL without a word. */
    const char *dll = find_nearby(attempt, text_format(arena, "%s64_*.dll", attempt->library->name));
    if (!dll || machine_find_file(machine, machine_path(machine), path_name(dll))) return;
    trial->lacks = path_name(dll);
    trial->nearby = dll;
}

static Machine machine_for_runs(const Machine *machine) {
    Arena *arena = machine->arena;
    Machine runner = *machine;
    runner.timeout_ms *= RUN_DEADLINES;
    runner.env.entries = (TextList){0};
    VEC_EACH (const Text, entry, machine->env.entries)
        if (!pattern_matches(JOB_VARIABLES, *entry)) VEC_PUSH(arena, runner.env.entries, *entry);
    /* NCCL listens on the network even for one GPU, and on a fixed port that a job may want. */
    if (!machine_variable(machine, "NCCL_SOCKET_IFNAME"))
        runner.env = environment_with(arena, &runner.env, "NCCL_SOCKET_IFNAME", "lo");
    runner.env = environment_with(arena, &runner.env, "NCCL_RAS_ENABLE", "0");
    return runner;
}

/* How far it gets with no GPU: built at best. */
static ProbeResult build_and_load(LibraryBuild *attempt, const Machine *runner) {
    Arena *arena = runner->arena;
    LibraryTrial *trial = attempt->trial;
    ProbeResult result = {attempt->library->name, .status = PROBE_FAILED, .library = trial};
    Build built = probe_build_finish(&attempt->build);
    trial->command = built.command;
    if (built.status != BUILD_SUCCEEDED) {
        /* A linker's first lines say where, and its last only that it failed. */
        result.detail = text_or(
            pattern_capture(
                arena, "(?:undefined reference|file (?:format not recognized|too short|truncated)).{0,300}",
                built.output),
            built.error);
        read_build_failure(attempt, built.output);
        trial->needs = pattern_capture(arena, "undefined reference to .*@+((?:GLIBC|GLIBCXX|CXXABI)_[\\d.]+)",
                                       built.output);
        return result;
    }
    trial->step = LIBRARY_STEP_LOAD;
    ProbeRun start = probes_start(runner, attempt->build.program, (TextList){0}, (IntList){0});
    if (!start.program) return (ProbeResult){result.name, .detail = PROBES_CANNOT_START, .library = trial};
    ProcResult run = proc_wait(start.program);
    trial->file = pattern_capture(arena, "^file: (.+)", run.output);
    trial->version = pattern_version(arena, "^loaded: ([\\d.]+)", run.output);
    bool loaded = proc_succeeded(&run) && version_known(trial->version);
    if (!loaded) read_load_failure(attempt, run.output);
    /* A build machine need have no driver. */
    if (loaded ||
        (text_equals(trial->lacks, "libcuda.so.1") && !snapshot_device_count(attempt->build.snapshot))) {
        result.status = PROBE_BUILT;
        result.detail =
            loaded ? "compiled and loaded, with no GPU to run it" : "compiled, with no driver to load it";
        return result;
    }
    const char *said =
        pattern_capture(arena, "^(?!file: )(?:failed: |\\S*cudaenv-\\w+: )?+(\\S.{0,400})", run.output);
    result.detail =
        text_or(said, text_format(arena, "the program %s",
                                  proc_succeeded(&run) ? "gave no result" : proc_describe(arena, &run)));
    trial->needs =
        pattern_capture(arena, "version .((?:GLIBC|GLIBCXX|CXXABI)_[\\d.]+). not found", run.output);
    trial->file =
        text_or(trial->file, pattern_capture(arena, "(?:libraries|lookup error): (/[^:]+):", run.output));
    return result;
}

static void run_on_devices(const LibraryBuild *attempt, const Machine *runner, IntList devices,
                           ProbeList *results) {
    TextList names = {0};
    size_t first = results->len;
    VEC_PUSH(runner->arena, names, attempt->library->name);
    ProbeRun run = probes_start(runner, attempt->build.program, names, devices);
    probes_finish(&run, results);
    attempt->trial->step = LIBRARY_STEP_RUN;
    if (run.program) read_load_failure(attempt, proc_wait(run.program).output);
    for (size_t i = first; i < results->len; i++) results->items[i].library = attempt->trial;
}

static void add_absent(const LibraryBuild *attempt, TextList named, ProbeList *results) {
    if (named.len)
        VEC_PUSH(attempt->build.machine->arena, *results,
                 ((ProbeResult){attempt->library->name, .detail = "it is not installed",
                                .library = attempt->trial}));
}

void libraries_probe(const ProbeBuild *build, LibraryScope scope, TextList named, IntList devices,
                     ProbeList *results) {
    Arena *arena = build->machine->arena;
    Machine runner = machine_for_runs(build->machine);
    const Toolkit *toolkit = snapshot_active_toolkit(build->snapshot);
    VEC(LibraryBuild) attempts = {0};
    for (const ProbedLibrary *library = PROBED_LIBRARIES; library < PROBED_LIBRARIES + LIBRARY_COUNT;
         library++) {
        LibraryBuild attempt = {library, *build, .trial = ARENA_NEW(arena, LibraryTrial)};
        if (named.len && !text_list_has(named, library->name)) continue;
        if (!is_installed(&attempt, scope)) {
            add_absent(&attempt, named, results);
            continue;
        }
        probe_build_turn_to(&attempt.build, library->name);
        attempt.build.library = library->name;
        probe_build_start(&attempt.build, build->targets);
        VEC_PUSH(arena, attempts, attempt);
    }
    VEC_EACH (LibraryBuild, attempt, attempts) {
        ProbeResult result = build_and_load(attempt, &runner);
        LibraryTrial *trial = attempt->trial;
        const char *own =
            trial->file && toolkit->lib ? path_join(arena, toolkit->lib, path_name(trial->file)) : NULL;
        own = own ? machine_resolve(&runner, own) : NULL;
        if (own && !text_equals(own, machine_resolve(&runner, trial->file))) trial->shadows = own;
        if (!attempt->in_toolkit && text_equals(trial->lacks, attempt->library->header))
            add_absent(attempt, named, results);
        else if (result.status == PROBE_BUILT && devices.len)
            run_on_devices(attempt, &runner, devices, results);
        else VEC_PUSH(arena, *results, result);
    }
}

#include "facts/probe/build.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "facts/machine/windows.h"
#include "platform/windows_only.h"

enum { BUILD_DEADLINES = 3, KEPT_OUTPUT_BYTES = 8000 };
/* Before this, --use-local-env needs a --cl-version as well. */
enum { FIRST_WITH_PLAIN_LOCAL_ENV = 10 };

const char *build_first_error(Arena *arena, const char *output) {
    const char *line =
        pattern_capture(arena,
                        "(?i)^(?!.*\\bwarning\\b.*\\berror\\b).*(?:\\berror\\b|\\bfatal\\b|not found|cannot "
                        "|undefined reference|no such file|permission denied).*",
                        output);
    line = text_or(line, pattern_capture(arena, "\\S.*", output));
    return line ? text_shorten(arena, text_trim(arena, line), 600) : NULL;
}

/* The path itself when it is plain ASCII, and otherwise its 8.3 form, where it has one. */
static const char *windows_plain_path(Arena *arena, const char *path) {
    return windows_is_plain(path) ? path : short_path(arena, path);
}

static void enter_vcvars(ProbeBuild *build, const Msvc *msvc) {
    Arena *arena = build->machine->arena;
    ProcResult run = msvc_enter(build->machine, msvc, &build->env);
    /* The script's status says little: it ends with 0 after most of its own errors. */
    bool ran = proc_succeeded(&run);
    if (ran && machine_find_file(build->machine, environment_list(arena, &build->env, "PATH"), "cl.exe"))
        return;
    const char *said = ran ? NULL : build_first_error(arena, run.output);
    build->unready = (Build){
        .status = BUILD_UNREADY,
        .command = text_format(arena, "& %s %s", quote_powershell(arena, msvc->vcvars),
                               msvc_vcvars_arguments(arena, msvc)),
        .error = text_format(arena, "vcvarsall.bat %s%s%s",
                             ran ? "put no cl.exe on Path" : proc_describe(arena, &run), said ? ": " : "",
                             text_or(said, "")),
        .elapsed_ms = run.elapsed_ms,
        .timed_out = run.end == PROC_TIMED_OUT,
    };
}

/* Sets the build's environment and first arguments, or its `unready`. */
static void windows_prepare_build(ProbeBuild *build) {
    Arena *arena = build->machine->arena;
    const Toolkit *toolkit = snapshot_active_toolkit(build->snapshot);
    const Compiler *compiler = snapshot_active_compiler(build->snapshot);
    build->program = text_format(arena, "%s.exe", build->program);
    build->folder = windows_plain_path(arena, build->folder);
    build->start.items[0] = windows_plain_path(arena, toolkit->nvcc);
    build->env = environment_with(arena, &build->env, "TEMP", build->scratch);
    build->env = environment_with(arena, &build->env, "TMP", build->scratch);
    /* cl.exe then speaks English, where that language is installed. */
    build->env = environment_with(arena, &build->env, "VSLANG", "1033");
    if (!compiler || !text_equals(compiler->selected_by, SELECTED_BY_VCVARS) || !compiler->msvc->vcvars)
        return;
    enter_vcvars(build, compiler->msvc);
    /* Or nvcc would run vcvars again, for the default toolset. */
    if (toolkit->version.parts[0] >= FIRST_WITH_PLAIN_LOCAL_ENV)
        VEC_PUSH(arena, build->start, "--use-local-env");
}

static const char *make_safe_folder(Arena *arena, const char *parent, Error *err) {
    const char *folder = fs_make_private_folder(arena, parent, err),
               *weak = fs_unsafe_for_root(arena, folder);
    if (!weak) return folder;
    fs_remove_empty_folder(folder);
    error_set(err, ERR_PERMISSION, "another user can change %s", weak);
    return NULL;
}

static const char *make_scratch(const Machine *machine, const Host *host, Error *err) {
    /* A finding reports an unusable TMPDIR; the rest of the chain can still be proved elsewhere. */
    Arena *arena = machine->arena;
    /* Any user may write in these. */
    Text on_windows[] = {windows_program_data(machine), path_join(arena, windows_folder(machine), "Temp")};
    TextList spares = host->os == OS_WINDOWS ? (TextList){on_windows, COUNT_OF(on_windows), 0}
                                             : text_split(arena, "/tmp:/var/tmp:/dev/shm", ":");
    const char *folder =
        host->temp.problem ? NULL : make_safe_folder(arena, machine_absolute(machine, host->temp.path), err);
    VEC_EACH (const Text, spare, spares)
        if (!folder && !path_equals(arena, *spare, host->temp.path))
            folder = make_safe_folder(arena, *spare, err);
    return folder;
}

/* A file of the user's that has one of our names is never overwritten. */
static bool write_source(Arena *arena, const char *path, Slice source, Error *err) {
    Slice existing;
    if (fs_info(path).kind == FILE_ABSENT) return fs_write(path, source, err);
    if (fs_read(arena, path, source.len, &existing, NULL) && text_equals(existing.data, source.data))
        return true;
    error_set(err, ERR_USAGE, "a different file is there already");
    error_remedy(err, "give --keep an empty folder");
    return error_context(err, "%s", path);
}

bool probe_build_prepare(ProbeBuild *build, const Machine *machine, const Snapshot *snapshot,
                         const char *keep, Error *err) {
    Arena *arena = machine->arena;
    *build = (ProbeBuild){.machine = machine, .snapshot = snapshot};
    build->scratch = make_scratch(machine, &snapshot->host, err);
    build->folder = keep ? machine_absolute(machine, keep) : build->scratch;
    if (!build->scratch || !fs_make_folders(arena, build->folder, err)) return false;
    build->source = "suite.cu";
    build->program = path_join(arena, build->folder, "cudaenv-probes");
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (pattern_matches("^probes/.*\\.cuh?$", file->name) &&
            !write_source(arena, path_join(arena, build->folder, path_name(file->name)), file->contents, err))
            return false;
    VEC_PUSH(arena, build->start, snapshot_active_toolkit(snapshot)->nvcc);
    build->env = machine_tool_environment(machine);
    build->env = environment_with(arena, &build->env, "TMPDIR", build->scratch);
    if (snapshot->host.os == OS_WINDOWS) windows_prepare_build(build);
    return true;
}

void probe_build_turn_to(ProbeBuild *build, const char *name) {
    Arena *arena = build->machine->arena;
    build->source = text_format(arena, "%s.cu", name);
    build->nvcc = NULL;
    build->program =
        path_join(arena, build->folder, text_replace(arena, path_name(build->program), "probes", name));
}

void probe_build_start(ProbeBuild *build, IntList targets) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    TextList argv = {0}, shown = {0};
    if (build->nvcc) proc_cancel(build->nvcc);
    fs_remove_tree(arena, build->program, NULL);
    text_list_add_all(arena, &argv, build->start);
    VEC_EACH (const int, sm, targets) {
        VEC_PUSH(arena, argv, "-gencode");
        VEC_PUSH(arena, argv, text_format(arena, "arch=compute_%d,code=[sm_%d,compute_%d]", *sm, *sm, *sm));
    }
    /* Bare names, so that nothing in the folder's path has to survive nvcc's quoting. */
    VEC_PUSH(arena, argv, build->source);
    if (build->library) VEC_PUSH(arena, argv, text_format(arena, "-l%s", build->library));
    /* Before glibc 2.34, dladdr has a library of its own. */
    if (build->library && !machine->env.windows) VEC_PUSH(arena, argv, "-ldl");
    VEC_PUSH(arena, argv, "-o");
    VEC_PUSH(arena, argv, path_name(build->program));
    VEC_EACH (const Text, word, argv)
        VEC_PUSH(arena, shown, (machine->env.windows ? quote_powershell : quote_sh)(arena, *word));
    VEC_PUSH(arena, argv, NULL);

    build->targets = targets;
    build->command =
        text_format(arena, "%s%s", machine->env.windows ? "& " : "", text_join(arena, shown, " "));
    if (!build->unready.status)
        build->nvcc = proc_start(arena, &(ProcSpec){argv.items, &build->env, build->folder,
                                                    .timeout_ms = machine->timeout_ms * BUILD_DEADLINES});
}

Build probe_build_finish(ProbeBuild *build) {
    Arena *arena = build->machine->arena;
    if (build->unready.status) return build->unready;
    ProcResult run = proc_wait(build->nvcc);
    Build result = {BUILD_SUCCEEDED, build->command, .elapsed_ms = run.elapsed_ms};
    if (proc_succeeded(&run) && fs_info(build->program).size > 0) return result;
    result.output = text_shorten(arena, run.output, KEPT_OUTPUT_BYTES);
    result.error = run.end == PROC_EXITED && run.status != 0 ? build_first_error(arena, result.output) : NULL;
    result.timed_out = run.end == PROC_TIMED_OUT;
    result.status = result.error ? BUILD_FAILED : BUILD_DIED;
    if (!result.error)
        result.error = proc_succeeded(&run) ? "nvcc reported success and wrote no program"
                                            : text_format(arena, "nvcc %s", proc_describe(arena, &run));
    return result;
}

void probe_build_clean_up(ProbeBuild *build) {
    if (build->nvcc) proc_cancel(build->nvcc);
    if (build->scratch) fs_remove_tree(build->machine->arena, build->scratch, NULL);
}

#include "facts/probe/build.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "facts/probe/windows_build.h"

enum { BUILD_DEADLINES = 3, KEPT_OUTPUT_BYTES = 8000 };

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
    TextList spares = host->os == OS_WINDOWS ? windows_spare_temp_folders(machine)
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
                                                    machine->timeout_ms * BUILD_DEADLINES});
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

#include "facts/probe/windows_build.h"

#include "base/path.h"
#include "base/quote.h"
#include "facts/machine/windows.h"
#include "platform/windows_only.h"

/* Before this, --use-local-env needs a --cl-version as well. */
enum { FIRST_WITH_PLAIN_LOCAL_ENV = 10 };

TextList windows_spare_temp_folders(const Machine *machine) {
    TextList folders = {0};
    VEC_PUSH(machine->arena, folders, windows_program_data(machine));
    VEC_PUSH(
        machine->arena, folders,
        path_join(machine->arena, text_or(machine_variable(machine, "SystemRoot"), "C:\\Windows"), "Temp"));
    return folders;
}

const char *windows_plain_path(Arena *arena, const char *path) {
    return windows_is_plain(path) ? path : short_path(arena, path);
}

static void enter_vcvars(ProbeBuild *build, const Msvc *msvc) {
    Arena *arena = build->machine->arena;
    /* Left alone, it starts PowerShell to report to Microsoft. */
    Environment before = environment_with(arena, &build->env, "VSCMD_SKIP_SENDTELEMETRY", "1");
    BatchSpec spec = {msvc->vcvars, msvc_vcvars_arguments(arena, msvc), &before,
                      build->machine->timeout_ms * 2};
    ProcResult run = batch_environment(arena, &spec, &build->env);
    /* The script's status says little: it ends with 0 after most of its own errors. */
    bool ran = proc_succeeded(&run);
    if (ran && machine_find_file(build->machine, environment_list(arena, &build->env, "PATH"), "cl.exe"))
        return;
    const char *said = ran ? NULL : build_first_error(arena, run.output);
    build->unready = (Build){
        .status = BUILD_UNREADY,
        .command = text_format(arena, "& %s %s", quote_powershell(arena, spec.script), spec.arguments),
        .error = text_format(arena, "vcvarsall.bat %s%s%s",
                             ran ? "put no cl.exe on Path" : proc_describe(arena, &run), said ? ": " : "",
                             text_or(said, "")),
        .elapsed_ms = run.elapsed_ms,
        .timed_out = run.end == PROC_TIMED_OUT,
    };
}

void windows_prepare_build(ProbeBuild *build) {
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

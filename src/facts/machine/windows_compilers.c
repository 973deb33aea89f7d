/* Lists every MSVC toolset, and picks the one that nvcc would use or, in a plain prompt, should be given. */
#include "facts/machine/windows.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/facts.h"
#include "facts/machine/toolkit.h"
#include "knowledge/msvc_fit.h"
#include "platform/windows_only.h"

/* What stands between an installation's folder and its cl.exe, from Visual Studio 2017 on and before it. */
#define TOOLSET_PATH "\\\\VC\\\\Tools\\\\MSVC\\\\[\\d.]+\\\\bin\\\\Host\\w+\\\\\\w+\\\\cl\\.exe$"
#define OLD_PATH "\\\\VC\\\\bin(?:\\\\\\w+)?\\\\cl\\.exe$"

Version windows_stl_floor(Arena *arena, const char *header) {
    /* A line that someone has commented out does not count. */
    return pattern_version(
        arena,
        "^[ \\t]*+(?:#[ \\t]*+error|_EMIT_STL_ERROR|static_assert).{0,20}STL1002.{0,60}?CUDA (\\d+\\.\\d+)",
        header);
}

static void describe_toolset(const Machine *machine, const char *cl, Msvc *msvc) {
    Arena *arena = machine->arena;
    const char *folder = path_parent(arena, cl),
               *host = text_lower(arena, path_name(path_parent(arena, folder)) + sizeof "Host" - 1);
    const char *toolset = path_clean(arena, path_join(arena, folder, "../../.."));
    const char *header = machine_text_in(machine, toolset, "include/yvals_core.h");
    const char *usual = machine_text_in(machine, msvc->visual_studio,
                                        "VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt");
    msvc->toolset = version_parse(path_name(toolset));
    msvc->target = text_lower(arena, path_name(folder));
    msvc->is_default = usual && text_equals(text_trim(arena, usual), path_name(toolset));
    msvc->vcvars = machine_glob_first(machine, msvc->visual_studio, "VC/Auxiliary/Build/vcvarsall.bat");
    /* Every host runs the x86 tools. */
    bool native = text_equals(host, msvc->target) || text_equals(msvc->target, "x86");
    msvc->vcvars_target =
        native ? msvc->target
               : text_replace(arena, text_format(arena, "%s_%s", host, msvc->target), "x64", "amd64");
    msvc->stl_read = header != NULL;
    msvc->stl_min_cuda = windows_stl_floor(arena, header);
}

static void describe_old_compiler(const Machine *machine, const char *cl, Msvc *msvc) {
    const char *folder = text_lower(machine->arena, path_name(path_parent(machine->arena, cl)));
    msvc->target = text_ends_with(folder, "amd64") ? "x64" : text_ends_with(folder, "arm") ? "arm" : "x86";
    msvc->is_default = true;
    msvc->vcvars = machine_glob_first(machine, msvc->visual_studio, "VC/vcvarsall.bat");
    msvc->vcvars_target = text_equals(folder, "bin") ? "x86" : folder;
}

/* cl.exe is never run for this: outside its environment the older ones cannot even start. */
static Compiler describe(const Machine *machine, const char *cl) {
    Arena *arena = machine->arena;
    Msvc *msvc = ARENA_NEW(arena, Msvc);
    Version file = file_version(arena, cl);
    Compiler compiler = {.kind = COMPILER_MSVC, .path = cl, .msvc = msvc};
    const char *studio = pattern_capture(arena, "(?i)^(.+)" TOOLSET_PATH, cl);
    msvc->visual_studio = text_or(studio, pattern_capture(arena, "(?i)^(.+)" OLD_PATH, cl));
    if (studio) describe_toolset(machine, cl, msvc);
    else if (msvc->visual_studio) describe_old_compiler(machine, cl, msvc);
    if (version_known(file))
        compiler.version =
            version_parse(text_format(arena, "%d.%02d.%d", file.parts[0], file.parts[1], file.parts[2]));
    /* Toolset 14.NN holds compiler 19.NN. */
    else if (msvc->toolset.parts[0] == 14)
        compiler.version = version_parse(text_format(arena, "19.%02d", msvc->toolset.parts[1]));
    return compiler;
}

/* One compiler for each toolset: the one for the toolkit's platform, where that is installed. */
static void add_toolset(const Machine *machine, Snapshot *snapshot, const char *folder) {
    static const char BEST_FIRST[] = "bin/Hostx64/x64/cl.exe bin/Hostx86/x64/cl.exe bin/Hostx86/x86/cl.exe "
                                     "bin/amd64/cl.exe bin/x86_amd64/cl.exe bin/cl.exe";
    const char *cl = NULL;
    bool on_arm64 = text_equals(snapshot->host.arch, "aarch64");
    if (toolkit_builds_arm64(machine, &snapshot->host, snapshot_active_toolkit(snapshot)))
        cl = text_or(on_arm64 ? machine_glob_first(machine, folder, "bin/HostARM64/ARM64/cl.exe") : NULL,
                     machine_glob_first(machine, folder, "bin/Hostx64/arm64/cl.exe"));
    if (!cl && on_arm64) cl = machine_glob_first(machine, folder, "bin/HostARM64/x64/cl.exe");
    if (!cl) cl = machine_glob_first(machine, folder, BEST_FIRST);
    /* Editions without C++ still bring a cl.exe, with no headers. */
    if (cl && machine_has_in(machine, folder, "include"))
        VEC_PUSH(machine->arena, snapshot->compilers, describe(machine, cl));
}

static void add_installed(const Machine *machine, Snapshot *snapshot) {
    VEC_EACH (const VisualStudio, studio, snapshot->windows->visual_studios) {
        TextList toolsets = machine_glob(machine, studio->path, "VC/Tools/MSVC/*");
        for (size_t i = toolsets.len; i > 0; i--) add_toolset(machine, snapshot, toolsets.items[i - 1]);
        add_toolset(machine, snapshot, path_join(machine->arena, studio->path, "VC"));
    }
}

static const char *requested_cl(const Machine *machine, const char *requested) {
    Arena *arena = machine->arena;
    FileKind kind = machine_info(machine, requested).kind;
    if (kind == FILE_FOLDER)
        return machine_glob_first(machine, machine_absolute(machine, requested), "cl.exe");
    if (kind == FILE_REGULAR) return machine_absolute(machine, requested);
    const char *name = text_ends_with(text_lower(arena, requested), ".exe")
                           ? requested
                           : text_format(arena, "%s.exe", requested);
    if (path_is_absolute(name)) return machine_has(machine, name) ? name : NULL;
    return machine_find_file(machine, machine_path(machine), name);
}

/* Given the 32-bit compiler in an old VC\bin, nvcc finds the 64-bit one beside it by itself. */
static Compiler *listed_as(Arena *arena, Snapshot *snapshot, const Compiler *found) {
    bool old_bin = found->msvc->visual_studio && !version_known(found->msvc->toolset) &&
                   text_equals(found->msvc->target, "x86");
    VEC_EACH (Compiler, compiler, snapshot->compilers)
        if (old_bin ? path_equals(arena, compiler->msvc->visual_studio, found->msvc->visual_studio)
                    : path_equals(arena, compiler->path, found->path))
            return compiler;
    VEC_PUSH(arena, snapshot->compilers, *found);
    return &snapshot->compilers.items[snapshot->compilers.len - 1];
}

static Compiler *choose(const Machine *machine, Snapshot *snapshot, const Toolkit *toolkit,
                        Compiler *request) {
    Arena *arena = machine->arena;
    const char *cl = requested_cl(machine, request->requested);
    if (cl) {
        Compiler found = describe(machine, path_clean(arena, cl));
        return listed_as(arena, snapshot, &found);
    }
    if (!toolkit) return NULL;
    if (text_equals(request->selected_by, "PATH") && snapshot->compilers.len) {
        ToolkitTraits traits = traits_of_toolkit(machine->manifests, toolkit);
        const Compiler *best = msvc_best(arena, machine->manifests, &traits, snapshot, NULL);
        request->selected_by = SELECTED_BY_VCVARS;
        return best ? snapshot->compilers.items + (best - snapshot->compilers.items) : msvc_usual(snapshot);
    }
    Compiler *missing = VEC_ADD(arena, snapshot->compilers);
    *missing = (Compiler){.kind = COMPILER_MSVC, .problem = "is not installed"};
    return missing;
}

void detect_windows_compilers(const Machine *machine, Snapshot *snapshot) {
    const Toolkit *toolkit = snapshot_active_toolkit(snapshot);
    windows_find_visual_studios(machine, snapshot->windows);
    add_installed(machine, snapshot);
    Compiler request = {0};
    find_compiler_request(machine, toolkit, &request);
    Compiler *chosen = choose(machine, snapshot, toolkit, &request);
    if (!chosen) return;
    chosen->active = true;
    chosen->selected_by = request.selected_by;
    chosen->requested = request.requested;
}

ProcResult msvc_enter(const Machine *machine, const Msvc *msvc, Environment *env) {
    Arena *arena = machine->arena;
    /* Left alone, it starts PowerShell to report to Microsoft. */
    Environment before = environment_with(arena, env, "VSCMD_SKIP_SENDTELEMETRY", "1");
    BatchSpec spec = {msvc->vcvars, msvc_vcvars_arguments(arena, msvc), &before, machine->timeout_ms * 2};
    return batch_environment(arena, &spec, env);
}

/* --deep: probes/frameworks.py, once for each framework. */
#include "facts/python/python.h"

#include "base/embedded.h"
#include "base/pattern.h"

/* A first import from a cold network disk takes minutes. */
enum { TIMEOUTS = 6, LONGEST_DETAIL = 400 };

static const char *complaint_in(Arena *arena, const ProcResult *result) {
    TextList errors = pattern_capture_all(arena, "^[\\w.]*(?:Error|Exception)\\b.*", result->output);
    TextList lines = text_split(arena, result->output, "\r\n");
    const char *said = errors.len  ? errors.items[errors.len - 1]
                       : lines.len ? lines.items[lines.len - 1]
                                   : NULL;
    if (said && result->end == PROC_EXITED) return said;
    return text_format(arena, "Python %s%s%s", proc_describe(arena, result), said ? " after: " : "",
                       text_or(said, ""));
}

static void try_framework(const Machine *machine, const Python *python, const char *module, int device,
                          Framework *framework) {
    Arena *arena = machine->arena;
    /* JAX and TensorFlow otherwise take most of the GPU's memory. */
    Environment env = environment_with(arena, &machine->env, "XLA_PYTHON_CLIENT_PREALLOCATE", "false");
    env = environment_with(arena, &env, "TF_FORCE_GPU_ALLOW_GROWTH", "true");
    /* Frameworks keep compiled kernels there. */
    if (fs_unsafe_for_root(arena, machine_variable(machine, "HOME")))
        env = environment_with(arena, &env, "HOME", fs_roots_own_folder());
    const char *argv[] = {python->path,
                          "-Bc",
                          embedded_file("probes/frameworks.py").data,
                          module,
                          text_format(arena, "%d", device),
                          NULL};
    ProcResult result =
        proc_run(arena, &(ProcSpec){argv, &env, .timeout_ms = TIMEOUTS * machine->timeout_ms});
    if (proc_succeeded(&result) && text_contains(result.output, "cudaenv: the result is right")) {
        framework->trial = TRIAL_PASSED;
        framework->trial_detail = text_format(arena, "on GPU %d", device);
        return;
    }
    const char *complaint = complaint_in(arena, &result);
    bool busy =
        pattern_matches("(?i)out of memory|OUT_OF_MEMORY|ALLOC_FAILED|busy or unavailable", complaint);
    framework->trial = busy ? TRIAL_SKIPPED : TRIAL_FAILED;
    framework->trial_detail = text_shorten(arena, complaint, LONGEST_DETAIL);
}

void python_try_frameworks(const Machine *machine, Snapshot *snapshot, MaybeInt device) {
    Python *python = snapshot->python;
    if (!python) return;
    VEC_EACH (Framework, framework, python->frameworks) {
        const FrameworkRow *row = frameworks_row(&machine->manifests->frameworks, framework->name);
        if (row->extends) continue;
        framework->trial = TRIAL_SKIPPED;
        if (framework->built_for >= BUILT_FOR_CPU) framework->trial_detail = "it has no CUDA";
        else if (!snapshot_device_count(snapshot)) framework->trial_detail = "CUDA shows no GPU";
        else if (!python->path) framework->trial_detail = "the folder has no interpreter";
        else if (python->untrusted)
            framework->trial_detail = text_format(
                machine->arena, "root does not run it, since another user can change %s", python->untrusted);
        else try_framework(machine, python, row->module, device.value, framework);
    }
}

/* --deep: probes/frameworks.py, once for each framework and package. */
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

/* `device` is NULL for the import alone. */
static void try_package(const Machine *machine, const Python *python, const char *device,
                        Framework *framework) {
    Arena *arena = machine->arena;
    const Framework *base = python_framework(python, framework->after);
    /* JAX and TensorFlow otherwise take most of the GPU's memory. */
    Environment env = environment_with(arena, &machine->env, "XLA_PYTHON_CLIENT_PREALLOCATE", "false");
    env = environment_with(arena, &env, "TF_FORCE_GPU_ALLOW_GROWTH", "true");
    /* Frameworks keep compiled kernels there. */
    if (fs_unsafe_for_root(arena, machine_variable(machine, "HOME")))
        env = environment_with(arena, &env, "HOME", fs_roots_own_folder());
    const char *argv[] = {python->path,
                          "-Bc",
                          embedded_file("probes/frameworks.py").data,
                          framework->module,
                          text_or(device, "none"),
                          base ? base->module : NULL,
                          NULL};
    ProcResult result =
        proc_run(arena, &(ProcSpec){argv, &env, .timeout_ms = TIMEOUTS * machine->timeout_ms});
    bool imported = text_contains(result.output, "cudaenv: imported");
    if (proc_succeeded(&result) && device && text_contains(result.output, "cudaenv: the result is right")) {
        framework->trial = TRIAL_PASSED;
        framework->trial_detail = text_format(arena, "on GPU %s", device);
        return;
    }
    if (proc_succeeded(&result) && imported) {
        framework->trial = TRIAL_IMPORTED;
        return;
    }
    const char *complaint = complaint_in(arena, &result);
    bool busy =
        pattern_matches("(?i)out of memory|OUT_OF_MEMORY|ALLOC_FAILED|busy or unavailable", complaint);
    /* That has a finding of its own. */
    bool lacks_driver =
        pattern_matches("libcuda\\.so\\.1: cannot open|no NVIDIA driver", complaint) && !device;
    framework->trial = busy || lacks_driver ? TRIAL_SKIPPED : TRIAL_FAILED;
    framework->trial_detail = text_shorten(arena, complaint, LONGEST_DETAIL);
    framework->import_failed = !imported && text_contains(result.output, "cudaenv: importing");
}

/* Triton's kernel takes its memory from the framework. */
static bool can_use_gpu(const Python *python, const Framework *package) {
    const Framework *base = python_framework(python, package->after);
    if (base) return base->trial == TRIAL_PASSED;
    return package->built_for < BUILT_FOR_CPU && !text_equals(package->module, "triton");
}

void python_try(const Machine *machine, Snapshot *snapshot, TrialDepth depth, MaybeInt device) {
    Python *python = snapshot->python;
    if (!python) return;
    const char *gpu = depth == TRY_ON_GPU && snapshot_device_count(snapshot)
                          ? text_format(machine->arena, "%d", device.value)
                          : NULL;
    FrameworkPointers all = python_all(machine->arena, python);
    for (size_t i = 0; i < all.len; i++) {
        Framework *package = all.items[i];
        const Framework *base = python_framework(python, package->after);
        package->trial = TRIAL_SKIPPED;
        if (!python->path) package->trial_detail = "the folder has no interpreter";
        else if (text_equals(python->selected_by, "project"))
            package->trial_detail = "to run a project's Python, activate it or give --python";
        else if (python->untrusted)
            package->trial_detail = text_format(
                machine->arena, "root does not run it, since another user can change %s", python->untrusted);
        else if (base && base->import_failed)
            package->trial_detail = text_format(machine->arena, "%s does not import", base->name);
        else try_package(machine, python, can_use_gpu(python, package) ? gpu : NULL, package);
    }
}

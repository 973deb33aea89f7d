#include "facts/probe/run.h"

#include "base/pattern.h"

ProbeResult probe_result_from(Arena *arena, const ProcResult *run, const char *name, int device) {
    ProbeResult result = {name, known_int(device), .status = PROBE_FAILED};
    const char *heading = text_format(arena, "probe %s on %d", name, device);
    const char *section = pattern_capture(
        arena, text_format(arena, "^%s\\R((?:(?!probe ).*+\\R?){0,64}+)", heading), run->output);
    const char *passed = pattern_capture(arena, "^passed: (.{1,400})", section),
               *failed = pattern_capture(arena, "^failed: (.{1,400})", section);
    if (failed) {
        result.error = pattern_int(arena, " gave error (\\d+)", failed, 0);
        result.status = probe_status_after(result.error);
        result.detail = failed;
    } else if (passed) {
        result.status = PROBE_PASSED;
        result.detail = passed;
    } else if (!section && pattern_matches("^probe ", run->output)) {
        result.status = PROBE_SKIPPED;
        result.detail = "an earlier probe ended the program";
    } else {
        const char *said = pattern_capture(arena, "\\S.{0,300}", section ? section : run->output);
        result.detail = text_format(arena, "the program %s%s%s",
                                    proc_succeeded(run) ? "gave no result" : proc_describe(arena, run),
                                    said ? ": " : "", text_or(said, ""));
    }
    return result;
}

ProbeRun probes_start(const Machine *machine, const char *program, TextList names, IntList devices) {
    Arena *arena = machine->arena;
    TextList argv = {0};
    VEC_PUSH(arena, argv, fs_runnable(arena, program));
    VEC_EACH (const int, device, devices)
        VEC_EACH (const Text, name, names) {
            VEC_PUSH(arena, argv, *name);
            VEC_PUSH(arena, argv, text_format(arena, "%d", *device));
        }
    VEC_PUSH(arena, argv, NULL);
    Environment env = environment_with(arena, &machine->env, "CUDA_CACHE_DISABLE", "1");
    ProcSpec spec = {argv.items, &env, .timeout_ms = machine_timeout_for_gpus(machine, devices.len)};
    return (ProbeRun){arena, names, devices, argv.items[0] ? proc_start(arena, &spec) : NULL};
}

void probes_finish(const ProbeRun *run, ProbeList *results) {
    ProcResult ended = run->program ? proc_wait(run->program) : (ProcResult){.output = ""};
    VEC_EACH (const int, device, run->devices)
        VEC_EACH (const Text, name, run->names) {
            /* Where no program may run from the temporary folder, CUDA is not to blame. */
            ProbeResult unrun = {*name, known_int(*device), .detail = PROBES_CANNOT_START};
            VEC_PUSH(run->arena, *results,
                     run->program ? probe_result_from(run->arena, &ended, *name, *device) : unrun);
        }
}

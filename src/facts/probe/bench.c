#include "facts/probe/run.h"

#include "base/pattern.h"
#include "facts/machine/driver_query.h"

enum { MOST_FIGURES = 1000, BENCH_DEADLINES = 2 };

Speed bench_parse(Arena *arena, const ProcResult *run) {
    Speed speed = {0};
    TextList lines = pattern_capture_all(arena, "^figure ([a-z-]{1,40} \\d+ -?\\d+ \\d+ \\d+)$", run->output),
             begun = pattern_capture_all(arena, "^measuring (\\d+)$", run->output);
    VEC_EACH (const Text, line, lines) {
        TextList words = text_split(arena, *line, " ");
        Figure figure = {.name = words.items[0]};
        figure.device.known = text_to_int(words.items[1], &figure.device.value);
        figure.peer.known = text_to_int(words.items[2], &figure.peer.value);
        if (text_to_int(words.items[3], &figure.value) && text_to_int(words.items[4], &figure.limit) &&
            speed.figures.len < MOST_FIGURES)
            VEC_PUSH(arena, speed.figures, figure);
    }
    if (proc_succeeded(run) && pattern_matches("^passed: ", run->output)) return speed;
    speed.problem = text_or(pattern_capture(arena, "^failed: (.{1,400})", run->output),
                            text_format(arena, "the program %s",
                                        proc_succeeded(run) ? "gave no result" : proc_describe(arena, run)));
    speed.wrong = text_starts_with(speed.problem, "wrong result");
    speed.device.known = begun.len && text_to_int(begun.items[begun.len - 1], &speed.device.value);
    return speed;
}

static int link_limit(const Speed *speed, MaybeInt device) {
    const GpuLoad *load = device.known ? speed_load(speed, device.value) : NULL;
    return load ? pcie_limit(load->link_generation, load->max_link_width) : 0;
}

static void add_link_limits(Speed *speed) {
    VEC_EACH (Figure, figure, speed->figures) {
        if (!text_starts_with(figure->name, "to-")) continue;
        int own = link_limit(speed, figure->device),
            other = figure->peer.known ? link_limit(speed, figure->peer) : own;
        int limit = own < other ? own : other;
        /* What is faster than PCIe went over NVLink. */
        figure->limit = figure->value <= limit ? limit : 0;
    }
}

Speed *bench_measure(ProbeBuild *build, IntList devices) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    Speed *speed = ARENA_NEW(arena, Speed);
    probe_build_turn_to(build, "bench");
    probe_build_start(build, build->targets);
    Build built = probe_build_finish(build);
    if (built.status != BUILD_SUCCEEDED) {
        speed->problem = text_format(arena, "it did not compile: %s", built.error);
        return speed;
    }
    Speed before = {.loads = driver_query_loads(machine, build->snapshot)};
    TextList argv = {0};
    VEC_PUSH(arena, argv, text_or(fs_runnable(arena, build->program), build->program));
    VEC_EACH (const int, device, devices) VEC_PUSH(arena, argv, text_format(arena, "%d", *device));
    VEC_PUSH(arena, argv, NULL);
    Environment env = environment_with(arena, &machine->env, "CUDA_CACHE_DISABLE", "1");
    Proc *program = proc_start(
        arena, &(ProcSpec){argv.items, &env,
                           .timeout_ms = BENCH_DEADLINES * machine_timeout_for_gpus(machine, devices.len)});
    proc_wait_for_text(program, "under load");
    GpuLoads loads = driver_query_loads(machine, build->snapshot);
    ProcResult run = proc_wait(program);
    *speed = bench_parse(arena, &run);
    VEC_EACH (GpuLoad, load, loads) {
        const GpuLoad *idle = speed_load(&before, load->device.value);
        load->busy_percent = idle ? idle->busy_percent : 0;
        if (int_list_has(devices, load->device.value)) VEC_PUSH(arena, speed->loads, *load);
    }
    add_link_limits(speed);
    return speed;
}

#include "rules/binary/verdict.h"

#include "base/path.h"
#include "knowledge/fit.h"

const char *const RUNS_NAMES[] = {"no-gpu-code", "runs", "runs-after-jit", "unknown", "partly", "fails"};

/* A build with one list of architectures gives one set, and a mistake a second. More take intent. */
enum { SETS_OF_A_TUNED_LIBRARY = 3, SETS_OF_A_KERNEL_CATALOGUE = 8 };

typedef struct {
    Runs runs;
    Lack lack;
    const Code *code;
} SetVerdict;

static bool code_fits(const Code *code, int sm) {
    if (code->suffix == 'a') return code->sm == sm;
    if (code->suffix == 'f') return code->sm / 10 == sm / 10 && code->sm <= sm;
    return code->kind == CODE_MACHINE ? machine_code_runs_on(code->sm, sm) : code->sm <= sm;
}

static bool driver_compiles(const Destination *destination, const Code *ptx) {
    if (!destination->driver) return true;
    Version level = driver_cuda_level(destination->manifests, destination->driver);
    return !version_before(level, cuda_of_ptx(destination->knowledge, ptx));
}

static SetVerdict judge_set(const Destination *destination, const KernelSet *set, int sm) {
    const Code *best[CODE_LTO + 1] = {0};
    VEC_EACH (const Code, code, set->code)
        if (code->kind == CODE_UNKNOWN || code_fits(code, sm)) best[code->kind] = code;
    const Code *machine = best[CODE_MACHINE], *ptx = best[CODE_PTX];
    if (machine && !destination->force_jit) return (SetVerdict){RUN_YES, LACK_NONE, machine};
    if (ptx && destination->disable_jit) return (SetVerdict){RUN_FAILS, LACK_JIT, ptx};
    if (ptx && !driver_compiles(destination, ptx)) return (SetVerdict){RUN_FAILS, LACK_NEWER_DRIVER, ptx};
    if (ptx) return (SetVerdict){RUN_AFTER_JIT, LACK_NONE, ptx};
    if (machine) return (SetVerdict){RUN_FAILS, LACK_PTX, machine};
    if (best[CODE_UNKNOWN] || best[CODE_LTO]) return (SetVerdict){RUN_UNKNOWN, LACK_NONE, NULL};
    return (SetVerdict){RUN_FAILS, LACK_CODE, NULL};
}

/* nvcc's manual, "JIT Linking Support": the driver links again when every input has code that fits. */
static SetVerdict judge_relinking(const Destination *destination, const Binary *binary, int sm) {
    SetVerdict relinked = {RUN_FAILS, LACK_CODE, NULL};
    VEC_EACH (const KernelSet, set, binary->sets) {
        if (set->role != ROLE_LINK_INPUT) continue;
        SetVerdict input = judge_set(destination, set, sm);
        if (input.runs == RUN_YES) continue;
        if (!input.code) return (SetVerdict){RUN_FAILS, LACK_CODE, NULL};
        if (!relinked.code || input.runs > relinked.runs) relinked = input;
    }
    return relinked;
}

static size_t generations_in(const KernelSet *set) {
    size_t count = 0;
    int latest = -1;
    VEC_EACH (const Code, code, set->code) {
        count += code->sm / 10 > latest;
        if (code->sm / 10 > latest) latest = code->sm / 10;
    }
    return count;
}

static bool is_specialised(const KernelSet *set) {
    VEC_EACH (const Code, code, set->code)
        if (!code->suffix) return false;
    return true;
}

/* What tells a library that picks its kernels by GPU from a build in which some files missed a flag. */
typedef struct {
    size_t sets, main_weight;
    bool main_set_served, broad_set_served, any_broad_set, only_specialised_unserved;
} Shape;

static void add_to_shape(Shape *shape, const KernelSet *set, bool served) {
    size_t generations = generations_in(set), weight = generations * set->containers;
    shape->sets++;
    shape->any_broad_set |= generations > 1;
    shape->broad_set_served |= generations > 1 && served;
    shape->only_specialised_unserved &= served || is_specialised(set);
    if (weight <= shape->main_weight) return;
    shape->main_weight = weight;
    shape->main_set_served = served;
}

static bool picks_kernels_by_gpu(Arena *arena, const Destination *destination, const Binary *binary,
                                 Shape shape) {
    const char *name = text_or(binary->own_name, path_name(binary->path));
    if (shape.sets >= SETS_OF_A_KERNEL_CATALOGUE || cuda_library_named(arena, destination->knowledge, name))
        return shape.broad_set_served || !shape.any_broad_set;
    return shape.only_specialised_unserved ||
           (shape.sets >= SETS_OF_A_TUNED_LIBRARY && shape.main_set_served && shape.broad_set_served);
}

static GpuVerdict judge_file(Arena *arena, const Destination *destination, const Binary *binary,
                             const Gpu *gpu) {
    GpuVerdict verdict = {.gpu = gpu};
    Shape shape = {.only_specialised_unserved = true};
    SetVerdict relinked = judge_relinking(destination, binary, gpu->sm), worst_unserved = {0};
    CodeRole role = binary_deciding_role(binary);
    size_t served_containers[RUN_FAILS] = {0};
    const Code *served_by[RUN_FAILS] = {0};
    VEC_EACH (const KernelSet, set, binary->sets) {
        if (set->role != role) continue;
        SetVerdict one = judge_set(destination, set, gpu->sm);
        if (one.runs == RUN_FAILS && set->containers == 1 && relinked.code) one = relinked;
        add_to_shape(&shape, set, one.runs != RUN_FAILS);
        verdict.containers += set->containers;
        if (one.runs != RUN_FAILS) {
            served_containers[one.runs] += set->containers;
            if (!served_by[one.runs] || (one.code && one.code->sm > served_by[one.runs]->sm))
                served_by[one.runs] = one.code;
            continue;
        }
        verdict.unserved += set->containers;
        /* Code that would serve but for the driver or a variable makes the better explanation. */
        if (verdict.unserved_set &&
            (one.lack < worst_unserved.lack ||
             (one.lack == worst_unserved.lack && set->containers <= verdict.unserved_set->containers)))
            continue;
        worst_unserved = one;
        verdict.unserved_set = set;
    }
    if (!verdict.containers) return (GpuVerdict){gpu, .runs = binary->opaque ? RUN_UNKNOWN : RUN_NO_CODE};
    bool picks = picks_kernels_by_gpu(arena, destination, binary, shape);
    /* Such a library's PTX is for the kernels that this GPU is not meant to use. */
    if (picks && served_containers[RUN_YES] && shape.sets > 1 && verdict.unserved) verdict.runs = RUN_YES;
    else
        for (Runs runs = RUN_YES; runs < RUN_FAILS; runs++)
            if (served_containers[runs]) verdict.runs = runs;
    verdict.code = served_by[verdict.runs];
    if (verdict.unserved == verdict.containers || (verdict.unserved && !picks)) {
        verdict.runs = verdict.unserved == verdict.containers ? RUN_FAILS : RUN_PARTLY;
        verdict.lack = worst_unserved.lack;
        verdict.code = worst_unserved.code;
    }
    return verdict;
}

static bool is_loose_code(const Binary *member) {
    return member->kind == BINARY_CUBIN || member->kind == BINARY_FATBIN;
}

/* Which members a package loads is its own affair, so it fails only when all do. Loose cubins are one for
 * each architecture by nature, and count only where no library has code. */
static GpuVerdict judge_members(Arena *arena, const Destination *destination, const Binary *wheel,
                                const Gpu *gpu, bool loose) {
    GpuVerdict worst = {.gpu = gpu}, best = {.runs = RUN_FAILS};
    TextList failing = {0};
    size_t containers = 0, unserved = 0;
    VEC_EACH (const Binary, member, wheel->members) {
        if (is_loose_code(member) != loose) continue;
        GpuVerdict one = judge_file(arena, destination, member, gpu);
        if (!one.containers) continue;
        containers += one.containers;
        unserved += one.unserved;
        if (one.runs >= RUN_PARTLY) VEC_PUSH(arena, failing, member->path);
        if (one.runs > worst.runs || (one.runs == worst.runs && one.containers > worst.containers))
            worst = one;
        if (one.runs < best.runs) best = one;
    }
    GpuVerdict verdict = loose && best.runs != RUN_FAILS ? best : worst;
    if (verdict.runs == RUN_FAILS && best.runs != RUN_FAILS) verdict.runs = RUN_PARTLY;
    if (verdict.runs >= RUN_PARTLY) verdict.failing_members = failing;
    verdict.containers = containers;
    verdict.unserved = unserved;
    return verdict;
}

GpuVerdict verdict_for_gpu(Arena *arena, const Destination *destination, const Binary *binary,
                           const Gpu *gpu) {
    if (binary->kind != BINARY_WHEEL) return judge_file(arena, destination, binary, gpu);
    GpuVerdict libraries = judge_members(arena, destination, binary, gpu, false);
    return libraries.containers ? libraries : judge_members(arena, destination, binary, gpu, true);
}

#include "workflows/inspect.h"

#include "facts/loader/needed_libraries.h"
#include "facts/machine/gpus_and_driver.h"
#include "rules/checks/compat.h"

static void look_here(const Machine *machine, Snapshot *here, Destination *destination) {
    detect_gpus_and_driver(machine, here);
    destination->gpus = gpus_by_architecture(machine->arena, here);
    if (!destination->driver) destination->driver = here->driver;
    destination->force_jit = text_equals(environment_get(&machine->env, "CUDA_FORCE_PTX_JIT"), "1");
    destination->disable_jit = text_equals(environment_get(&machine->env, "CUDA_DISABLE_PTX_JIT"), "1");
}

static bool add_named(const Context *context, CompatQuestion question, InspectResult *result, Error *err) {
    Destination *destination = &result->destination;
    Compatibility named;
    if (!question.gpu && !question.driver) return true;
    if (!compat_answer(context->arena, context->manifests, &question,
                       context->env.windows ? OS_WINDOWS : OS_LINUX, &named, err))
        return false;
    if (named.gpu) VEC_PUSH(context->arena, destination->gpus, *named.gpu);
    destination->driver = named.driver;
    const Finding *refusal = findings_find(named.findings, "driver.gpu-unsupported");
    if (!refusal || refusal->severity != SEVERITY_ERROR) return true;
    destination->driver_refuses_gpu = true;
    VEC_PUSH(context->arena, result->findings, *refusal);
    return true;
}

bool inspect_files(const Context *context, const InspectOptions *options, InspectResult *result, Error *err) {
    Arena *arena = context->arena;
    BinaryKnowledge *knowledge = ARENA_NEW(arena, BinaryKnowledge);
    Snapshot *here = ARENA_NEW(arena, Snapshot);
    Machine machine;
    *result = (InspectResult){.destination = {context->manifests, .knowledge = knowledge}};
    if (!binary_knowledge_load(arena, manifests_text(arena, "binaries"), knowledge, err)) return false;
    for (size_t i = 0; i == 0 || i < options->gpus.len; i++) {
        CompatQuestion question = {.gpu = options->gpus.len ? options->gpus.items[i] : NULL,
                                   .driver = options->driver};
        if (!add_named(context, question, result, err)) return false;
    }
    VEC_EACH (const Text, path, options->files) {
        Inspection inspection = {0};
        if (binary_read_file(arena, *path, &inspection.binary, err))
            VEC_PUSH(arena, result->files, inspection);
        else context_warn(context, err);
    }
    /* Our own toolkits only sharpen a fix, so settings that cannot be read are no reason to stop. */
    context_machine(context, &machine, err);
    if (result->files.len && !options->gpus.len) look_here(&machine, here, &result->destination);
    VEC_EACH (Inspection, inspection, result->files) {
        inspection->libraries = needed_libraries(&machine, options->gpus.len ? NULL : &here->host, knowledge,
                                                 &inspection->binary);
        inspection_judge(arena, &result->destination, inspection);
        VEC_EACH (const Finding, finding, inspection->findings) VEC_PUSH(arena, result->findings, *finding);
    }
    result->findings = findings_by_severity(arena, result->findings);
    return true;
}

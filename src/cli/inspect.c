#include "cli/examination.h"

#include "facts/home/own.h"
#include "facts/loader/needed_libraries.h"
#include "facts/machine/gpus_and_driver.h"
#include "report/inspect.h"
#include "rules/checks/compat.h"

static const Option OPTIONS[] = {
    {"gpu", "NAME|sm_XY", "judge for this GPU, such as 'RTX 4090' or sm_89, and not for this machine"},
    {"driver", "VERSION", "judge for this driver, such as 550 or 550.54.14"},
    OPTION_TIMEOUT,
    {0},
};

static bool is_switched_on(const Invocation *call, const char *variable) {
    return text_equals(environment_get(&call->env, variable), "1");
}

static bool look_here(const Invocation *call, Machine *machine, Snapshot *here, Destination *destination,
                      Error *err) {
    int timeout_s = 0;
    Settings settings;
    if (!timeout_as_asked(call, &timeout_s, err)) return false;
    machine->timeout_ms = timeout_s * 1000;
    /* Our own toolkits only sharpen a fix, so settings that cannot be read are no reason to stop. */
    if (settings_load(call->arena, &call->env, &settings, err)) own_toolkits_add(&settings, machine);
    detect_gpus_and_driver(machine, here);
    destination->gpus = gpus_by_architecture(call->arena, here);
    if (!destination->driver) destination->driver = here->driver;
    destination->force_jit = is_switched_on(call, "CUDA_FORCE_PTX_JIT");
    destination->disable_jit = is_switched_on(call, "CUDA_DISABLE_PTX_JIT");
    return true;
}

/* `clash` gets the finding that the named driver cannot drive the named GPU at all. */
static bool add_named(Invocation *call, const char *gpu, Destination *destination, const Finding **clash,
                      Error *err) {
    CompatQuestion question = {.gpu = gpu, .driver = option_value(call, "driver")};
    Compatibility named;
    if (!question.gpu && !question.driver) return true;
    if (!compat_answer(call->arena, &call->manifests, &question, call->env.windows ? OS_WINDOWS : OS_LINUX,
                       &named, err))
        return false;
    if (named.gpu) VEC_PUSH(call->arena, destination->gpus, *named.gpu);
    destination->driver = named.driver;
    const Finding *refusal = findings_find(named.findings, "driver.gpu-unsupported");
    if (refusal && refusal->severity == SEVERITY_ERROR) *clash = refusal;
    return true;
}

static bool read_named(Invocation *call, Destination *destination, const Finding **clash, Error *err) {
    TextList gpus = option_values(call, "gpu");
    VEC_EACH (const Text, gpu, gpus)
        if (!add_named(call, *gpu, destination, clash, err)) return false;
    return gpus.len || add_named(call, NULL, destination, clash, err);
}

static int status_of(const Destination *destination, InspectionList all, FindingList findings) {
    if (findings_count(findings, SEVERITY_ERROR)) return STATUS_FAILED;
    VEC_EACH (const Inspection, inspection, all)
        if (inspection->runs == RUN_UNKNOWN && destination->gpus.len) return STATUS_UNVERIFIED;
    return STATUS_OK;
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    BinaryKnowledge knowledge;
    Destination destination = {&call->manifests, .knowledge = &knowledge};
    Machine machine = {arena, &call->manifests, .env = call->env};
    const Finding *clash = NULL;
    Error err;
    if (!call->operands.len) {
        error_set(&err, ERR_USAGE, "inspect needs a file");
        error_remedy(&err, "give a program, library, object, cubin or wheel");
        return print_error(arena, &err);
    }
    if (!binary_knowledge_load(arena, manifests_text(arena, "binaries"), &knowledge, &err) ||
        !read_named(call, &destination, &clash, &err))
        return print_error(arena, &err);

    InspectionList all = {0};
    VEC_EACH (const Text, path, call->operands) {
        Inspection inspection = {0};
        if (binary_read_file(arena, *path, &inspection.binary, &err)) VEC_PUSH(arena, all, inspection);
        else print_error(arena, &err);
    }
    if (!all.len) return STATUS_USAGE;

    Snapshot here;
    bool elsewhere = option_value(call, "gpu");
    if (!elsewhere && !look_here(call, &machine, &here, &destination, &err)) return print_error(arena, &err);
    FindingList findings = {0};
    if (clash) VEC_PUSH(arena, findings, *clash);
    destination.driver_refuses_gpu = clash;
    VEC_EACH (Inspection, inspection, all) {
        inspection->libraries =
            needed_libraries(&machine, elsewhere ? NULL : &here.host, &knowledge, &inspection->binary);
        inspection_judge(arena, &destination, inspection);
        VEC_EACH (const Finding, finding, inspection->findings) VEC_PUSH(arena, findings, *finding);
    }
    findings = findings_by_severity(arena, findings);
    int status = all.len < call->operands.len ? STATUS_USAGE : status_of(&destination, all, findings);
    if (call->json)
        return print_json(call, report_inspections_json(arena, &destination, all, findings), status);
    return print_text(report_inspections(arena, output_style(call), &destination, all, findings), status);
}

const Command inspect_command = {
    .name = "inspect",
    .operands = "FILE...",
    .summary = "List a program's, library's or wheel's GPU code, and say whether it runs here",
    .details = "Reads programs, shared and static libraries, objects, DLLs, cubins, PTX and wheels,\n"
               "without running them and with no toolkit. Exits 1 when one will not run.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

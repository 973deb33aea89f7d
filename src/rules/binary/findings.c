/* Turns verdicts into findings, causes before consequences. */
#include "rules/binary/inspection.h"

#include "base/path.h"
#include "knowledge/fit.h"
#include "model/cuda_status.h"
#include "rules/finding.h"

enum { MEMBERS_NAMED = 5 };

static void with_driver_for(FindingWriter *out, Version cuda) {
    int branch = 0;
    VEC_EACH (const DriverBranch, row, out->user.manifests->branches)
        if (!branch && !version_before(row->cuda, cuda)) branch = row->branch;
    WITH(out, {"needed_cuda", .version = cuda}, {"needed_branch", .number = branch});
}

static bool check_driver(FindingWriter *out, const Destination *destination, const Inspection *inspection) {
    /* PTX alone needs no runtime, and has a finding of its own. */
    if (!destination->driver || !version_known(inspection->cuda) || inspection->binary.kind == BINARY_PTX)
        return true;
    Version release = version_make(inspection->cuda.parts[0], inspection->cuda.parts[1]);
    ToolkitTraits traits = {.release = release, .row = manifests_release(destination->manifests, release)};
    if (driver_fit(destination->manifests, &traits, destination->driver,
                   inspection->binary.os == OS_WINDOWS ? OS_WINDOWS : OS_LINUX) != DRIVER_TOO_OLD)
        return true;
    /* From CUDA 11, any driver of a major runs that major's machine code. */
    with_driver_for(out, release.parts[0] >= 11 ? version_make(release.parts[0], 0) : release);
    WITH(out, {"cuda", .version = inspection->cuda}, {"cuda_evidence", .text = inspection->cuda_evidence});
    raise_finding(out, "driver.too-old/file", SEVERITY_ERROR);
    return false;
}

/* For the advice rebuild. */
static void with_toolkit_for(FindingWriter *out, Version built_with, int sm) {
    const Release *first = manifests_first_release_for(out->user.manifests, sm),
                  *last = manifests_last_release_for(out->user.manifests, sm);
    if (first && version_before(built_with, first->version))
        WITH(out, {"toolkit_limit", .version = first->version}, {"direction", .text = "newer"});
    else if (last && version_before(last->version, built_with))
        WITH(out, {"toolkit_limit", .version = last->version}, {"direction", .text = "older"});
}

static void report_lack(FindingWriter *out, const Destination *destination, const Inspection *inspection,
                        const GpuVerdict *verdict) {
    static const char *const CAUSES[] = {
        [LACK_NONE] = "run.no-kernel-image/file",          [LACK_CODE] = "run.no-kernel-image/file",
        [LACK_NEWER_DRIVER] = "driver.ptx-too-new/file",   [LACK_JIT] = "run.no-kernel-image/file-needs-jit",
        [LACK_PTX] = "run.no-kernel-image/file-lacks-ptx",
    };
    Arena *arena = out->user.arena;
    const Binary *binary = &inspection->binary;
    CodeList code = verdict->unserved_set->code;
    bool partly = verdict->runs == RUN_PARTLY;
    /* Measured: where the driver cannot link relocatable code again, the kernel's name is not found. */
    bool relocatable = binary_code(arena, binary, ROLE_LINK_INPUT).len;
    WITH(out, {"partly", .flag = partly}, {"gpu_label", .text = gpu_description(arena, verdict->gpu)},
         {"gpu_sm", .number = verdict->gpu->sm}, {"wheel", .flag = binary->kind == BINARY_WHEEL},
         {"error", .number = relocatable ? CUDA_SYMBOL_NOT_FOUND : CUDA_NO_KERNEL_IMAGE},
         {"containers", .number = verdict->containers > 1 ? (int)verdict->containers : 0},
         {"unserved", .number = (int)verdict->unserved},
         {"machine_code", .text = code_names(arena, code, CODE_MACHINE)},
         {"ptx", .text = code_names(arena, code, CODE_PTX)});
    with_toolkit_for(out, inspection->cuda, verdict->gpu->sm);
    if (verdict->lack == LACK_NEWER_DRIVER) {
        with_driver_for(out, cuda_of_ptx(destination->knowledge, verdict->code));
        WITH(out, {"isa", .version = version_make(verdict->code->isa_major, verdict->code->isa_minor)});
    }
    /* A program was linked with kernels that it means to launch, while a library's may go unused. */
    bool fatal = !partly || binary->kind == BINARY_PROGRAM;
    raise_finding(out, CAUSES[verdict->lack], fatal ? SEVERITY_ERROR : SEVERITY_WARNING)->device =
        verdict->gpu->device;
    for (size_t i = 0; i < verdict->failing_members.len && i < MEMBERS_NAMED; i++)
        add_evidence(out, "in %s", verdict->failing_members.items[i]);
}

static void report_missing(FindingWriter *out, const Inspection *inspection, const NeededLibrary *needed) {
    /* The program that loads a library often brings CUDA's along, as PyTorch does for its extensions. */
    bool program = inspection->binary.kind == BINARY_PROGRAM,
         of_driver = needed->library && needed->library->driver;
    Value name = {"library", .text = needed->name},
          title = {"library_title", .text = needed->library ? needed->library->title : NULL};
    Finding *finding = findings_find(out->findings, of_driver ? "driver.missing" : "env.library-path");
    if (!finding) {
        WITH(out, name, title, {"program", .flag = program},
             {"cuda_major", .version = version_prefix(inspection->cuda, 1)},
             {"library_folder", .text = needed->path ? path_parent(out->user.arena, needed->path) : NULL});
        finding = raise_finding(out, of_driver ? "driver.missing/file" : "env.library-path/file",
                                program ? SEVERITY_ERROR : SEVERITY_INFO);
    }
    WITH(out, name, title, {"needed_by", .text = needed->needed_by}, {"library_path", .text = needed->path},
         {"problem", .text = needed->problem});
    add_shared_evidence(out, finding, "needed-library");
}

static bool has_kernels(Arena *arena, const Binary *binary) {
    return binary->opaque || binary_code(arena, binary, binary_deciding_role(binary)).len;
}

void inspection_judge(Arena *arena, const Destination *destination, Inspection *inspection) {
    const Binary *binary = &inspection->binary;
    FindingWriter *out = finding_writer(arena, destination->manifests, NULL, binary->os == OS_WINDOWS);
    WITH(out, {"file", .text = path_name(binary->path)});
    if (destination->driver)
        WITH(out, {"driver_version", .version = destination->driver->version},
             {"driver_cuda", .version = driver_cuda_level(destination->manifests, destination->driver)});
    finding_keep_values(out);
    inspection->cuda = binary_cuda_release(arena, destination->knowledge, binary, &inspection->cuda_evidence);
    inspection->runs = !destination->gpus.len && has_kernels(arena, binary) ? RUN_UNKNOWN : RUN_NO_CODE;
    VEC_EACH (const NeededLibrary, needed, inspection->libraries)
        if (needed->found == TRUTH_NO) report_missing(out, inspection, needed);
    bool driver_fits = !destination->driver_refuses_gpu && check_driver(out, destination, inspection);
    if (findings_count(out->findings, SEVERITY_ERROR)) inspection->runs = RUN_FAILS;
    VEC_EACH (const Gpu, gpu, destination->gpus) {
        GpuVerdict verdict = verdict_for_gpu(arena, destination, binary, gpu);
        if (verdict.runs >= RUN_PARTLY && (driver_fits || verdict.lack == LACK_CODE))
            report_lack(out, destination, inspection, &verdict);
        if (!driver_fits && (verdict.lack != LACK_CODE || verdict.runs != RUN_FAILS))
            verdict.lack = LACK_NEWER_DRIVER;
        if (!driver_fits) verdict.runs = RUN_FAILS;
        if (verdict.runs > inspection->runs) inspection->runs = verdict.runs;
        VEC_PUSH(arena, inspection->gpus, verdict);
    }
    inspection->findings = out->findings;
}

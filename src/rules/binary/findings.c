/* Turns verdicts into findings, causes before consequences. */
#include "rules/binary/inspection.h"

#include "base/path.h"
#include "base/quote.h"
#include "knowledge/fit.h"
#include "model/cuda_status.h"
#include "report/phrases.h"

enum { MEMBERS_NAMED = 5 };

typedef struct {
    Arena *arena;
    const Destination *destination;
    Inspection *inspection;
    const char *name;
} Hearing;

static Finding *add_finding(const Hearing *hearing, const char *id, Severity severity, const char *summary) {
    Finding *finding = VEC_ADD(hearing->arena, hearing->inspection->findings);
    *finding = (Finding){id, severity, .summary = summary};
    return finding;
}

static const char *driver_evidence(const Hearing *hearing) {
    const Driver *driver = hearing->destination->driver;
    return text_format(hearing->arena, "driver %s supports CUDA %s", text_or(driver->version.text, "in use"),
                       driver_cuda_level(hearing->destination->manifests, driver).text);
}

static const char *driver_for(const Hearing *hearing, Version cuda) {
    VEC_EACH (const DriverBranch, branch, hearing->destination->manifests->branches)
        if (!version_before(branch->cuda, cuda))
            return text_format(hearing->arena, "driver %d or newer", branch->branch);
    return text_format(hearing->arena, "a driver for CUDA %s", cuda.text);
}

static bool check_driver(const Hearing *hearing) {
    Arena *arena = hearing->arena;
    const Destination *destination = hearing->destination;
    const Inspection *inspection = hearing->inspection;
    /* PTX alone needs no runtime, and has a finding of its own. */
    if (!destination->driver || !version_known(inspection->cuda) || inspection->binary.kind == BINARY_PTX)
        return true;
    Version release = version_make(inspection->cuda.parts[0], inspection->cuda.parts[1]);
    ToolkitTraits traits = {.release = release, .row = manifests_release(destination->manifests, release)};
    if (driver_fit(destination->manifests, &traits, destination->driver,
                   inspection->binary.os == OS_WINDOWS ? OS_WINDOWS : OS_LINUX) != DRIVER_TOO_OLD)
        return true;
    Finding *finding = add_finding(
        hearing, "driver.too-old", SEVERITY_ERROR,
        text_format(arena, "%s was built with CUDA %s, which is too new for the driver (error 35).",
                    hearing->name, inspection->cuda.text));
    VEC_PUSH(arena, finding->evidence, inspection->cuda_evidence);
    VEC_PUSH(arena, finding->evidence, driver_evidence(hearing));
    /* From CUDA 11, any driver of a major runs that major's machine code. */
    finding->fix =
        text_format(arena, "Install %s, or use a build for CUDA %s or older.",
                    driver_for(hearing, release.parts[0] >= 11 ? version_make(release.parts[0], 0) : release),
                    driver_cuda_level(destination->manifests, destination->driver).text);
    return false;
}

static const char *rebuild_advice(const Hearing *hearing, int sm) {
    Arena *arena = hearing->arena;
    const Release *first = manifests_first_release_for(hearing->destination->manifests, sm);
    const Release *last = manifests_last_release_for(hearing->destination->manifests, sm);
    Version built = hearing->inspection->cuda;
    const char *toolkit = first && version_before(built, first->version)
                              ? text_format(arena, " with CUDA %s or newer", first->version.text)
                          : last && version_before(last->version, built)
                              ? text_format(arena, " with CUDA %s or older", last->version.text)
                              : "";
    if (hearing->inspection->binary.kind == BINARY_WHEEL)
        return text_format(arena, "Install a build of this package that was made for sm_%d%s.", sm, toolkit);
    return text_format(arena,
                       "Build it for sm_%d%s, or get a build that is. In CMake, add %d to "
                       "CMAKE_CUDA_ARCHITECTURES; for nvcc, add:\n" FIX_COMMAND_INDENT
                       "-gencode arch=compute_%d,code=sm_%d",
                       sm, toolkit, sm, sm, sm);
}

static void add_code_evidence(Arena *arena, const GpuVerdict *verdict, Finding *finding) {
    CodeList code = verdict->unserved_set->code;
    const char *machine = code_names(arena, code, CODE_MACHINE), *ptx = code_names(arena, code, CODE_PTX);
    if (verdict->containers > 1)
        VEC_PUSH(arena, finding->evidence,
                 text_format(arena, "%zu of its %zu fat binaries cannot be used", verdict->unserved,
                             verdict->containers));
    VEC_PUSH(arena, finding->evidence,
             text_format(arena, "machine code: %s; PTX: %s", text_or(machine, "none"), text_or(ptx, "none")));
    for (size_t i = 0; i < verdict->failing_members.len && i < MEMBERS_NAMED; i++)
        VEC_PUSH(arena, finding->evidence, text_format(arena, "in %s", verdict->failing_members.items[i]));
}

static void explain_lack(const Hearing *hearing, const GpuVerdict *verdict) {
    Arena *arena = hearing->arena;
    bool partly = verdict->runs == RUN_PARTLY;
    const char *subject = text_format(arena, "%s%s", partly ? "Part of " : "", hearing->name);
    const char *gpu = phrase_gpu(arena, verdict->gpu), *rebuild = rebuild_advice(hearing, verdict->gpu->sm);
    /* A program was linked with kernels that it means to launch, while a library's may go unused. */
    bool fatal = !partly || hearing->inspection->binary.kind == BINARY_PROGRAM;
    Finding *finding =
        add_finding(hearing, "run.no-kernel-image", fatal ? SEVERITY_ERROR : SEVERITY_WARNING, NULL);
    /* Measured: where the driver cannot link relocatable code again, the kernel's name is not found. */
    bool relocatable = binary_code(arena, &hearing->inspection->binary, ROLE_LINK_INPUT).len;
    int error = relocatable ? CUDA_SYMBOL_NOT_FOUND : CUDA_NO_KERNEL_IMAGE;
    finding->device = verdict->gpu->device;
    add_code_evidence(arena, verdict, finding);
    if (verdict->lack == LACK_NEWER_DRIVER) {
        Version needed = cuda_of_ptx(hearing->destination->knowledge, verdict->code);
        finding->id = "driver.ptx-too-new";
        finding->summary = text_format(
            arena, "%s needs its PTX compiled for %s, and the driver is too old for that PTX (error 222).",
            subject, gpu);
        VEC_PUSH(arena, finding->evidence,
                 text_format(arena, "its PTX is version %d.%d, from CUDA %s", verdict->code->isa_major,
                             verdict->code->isa_minor, needed.text));
        VEC_PUSH(arena, finding->evidence, driver_evidence(hearing));
        finding->fix =
            text_format(arena, "Install %s, or do without PTX.\n%s", driver_for(hearing, needed), rebuild);
    } else if (verdict->lack == LACK_JIT) {
        finding->summary = text_format(
            arena, "%s has only PTX for %s, and CUDA_DISABLE_PTX_JIT forbids compiling it (error 223).",
            subject, gpu);
        finding->fix = "Unset CUDA_DISABLE_PTX_JIT.";
    } else if (verdict->lack == LACK_PTX) {
        finding->summary = text_format(
            arena, "%s has no PTX for %s, and CUDA_FORCE_PTX_JIT forbids its machine code (error %d).",
            subject, gpu, error);
        finding->fix = "Unset CUDA_FORCE_PTX_JIT.";
    } else {
        finding->summary =
            text_format(arena, "%s has no code that runs on %s (error %d).", subject, gpu, error);
        finding->fix = rebuild;
    }
    if (partly)
        finding->fix = text_format(
            arena, "That is harmless only if it never launches those kernels on this GPU.\n%s", finding->fix);
}

static void explain_missing(const Hearing *hearing, const NeededLibrary *needed) {
    Arena *arena = hearing->arena;
    const Binary *binary = &hearing->inspection->binary;
    /* The program that loads a library often brings CUDA's along, as PyTorch does for its extensions. */
    bool program = binary->kind == BINARY_PROGRAM, of_driver = needed->library && needed->library->driver;
    const char *id = of_driver ? "driver.missing" : "env.library-path";
    Finding *finding = findings_find(hearing->inspection->findings, id);
    if (!finding)
        finding = add_finding(
            hearing, id, program ? SEVERITY_ERROR : SEVERITY_INFO,
            text_format(arena,
                        program
                            ? "%s cannot start: the loader does not find %s."
                            : "%s loads only in a program that brings %s, since the loader does not find it.",
                        hearing->name, needed->name));
    VEC_PUSH(arena, finding->evidence,
             text_format(arena, "%s needs %s%s%s%s", text_or(needed->needed_by, "it"), needed->name,
                         needed->library ? text_format(arena, " (%s)", needed->library->title) : "",
                         needed->path ? ", which is off the search path at " : "",
                         text_or(needed->path, "")));
    if (needed->problem) VEC_PUSH(arena, finding->evidence, needed->problem);
    if (finding->fix) return;
    Version cuda = hearing->inspection->cuda;
    if (!needed->library) {
        finding->fix = text_format(arena, "Install the package that has %s, or put its folder on %s.",
                                   needed->name, binary->os == OS_WINDOWS ? "Path" : "LD_LIBRARY_PATH");
    } else if (of_driver) {
        finding->fix = "That library comes with NVIDIA's driver. To see what is wrong with the driver "
                       "here:\n" FIX_COMMAND_INDENT "cudaenv doctor";
    } else if (!needed->path) {
        finding->fix = text_format(arena, "Install %s%s%s, and %s.", needed->library->title,
                                   version_known(cuda) ? " for CUDA " : "", version_prefix(cuda, 1).text,
                                   binary->os == OS_WINDOWS ? "put its folder on Path"
                                                            : "run this with 'cudaenv exec --library-path'");
    } else {
        const char *folder = path_parent(arena, needed->path);
        finding->fix =
            text_format(arena,
                        binary->os == OS_WINDOWS
                            ? "Tell the loader where it is, in PowerShell:\n" FIX_COMMAND_INDENT
                              "$env:Path = %s + ';' + $env:Path"
                            : "Tell the loader where it is, for this program alone:\n" FIX_COMMAND_INDENT
                              "env LD_LIBRARY_PATH=%s${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} YOUR-COMMAND",
                        binary->os == OS_WINDOWS ? quote_powershell(arena, folder) : quote_sh(arena, folder));
    }
}

static bool has_kernels(Arena *arena, const Binary *binary) {
    return binary->opaque || binary_code(arena, binary, binary_deciding_role(binary)).len;
}

void inspection_judge(Arena *arena, const Destination *destination, Inspection *inspection) {
    const Binary *binary = &inspection->binary;
    Hearing hearing = {arena, destination, inspection, path_name(binary->path)};
    inspection->cuda = binary_cuda_release(arena, destination->knowledge, binary, &inspection->cuda_evidence);
    inspection->runs = !destination->gpus.len && has_kernels(arena, binary) ? RUN_UNKNOWN : RUN_NO_CODE;
    VEC_EACH (const NeededLibrary, needed, inspection->libraries)
        if (needed->found == TRUTH_NO) explain_missing(&hearing, needed);
    bool driver_suits = !destination->driver_refuses_gpu && check_driver(&hearing);
    if (findings_count(inspection->findings, SEVERITY_ERROR)) inspection->runs = RUN_FAILS;
    VEC_EACH (const Gpu, gpu, destination->gpus) {
        GpuVerdict verdict = verdict_for_gpu(arena, destination, binary, gpu);
        if (verdict.runs >= RUN_PARTLY && (driver_suits || verdict.lack == LACK_CODE))
            explain_lack(&hearing, &verdict);
        if (!driver_suits && (verdict.lack != LACK_CODE || verdict.runs != RUN_FAILS))
            verdict.lack = LACK_NEWER_DRIVER;
        if (!driver_suits) verdict.runs = RUN_FAILS;
        if (verdict.runs > inspection->runs) inspection->runs = verdict.runs;
        VEC_PUSH(arena, inspection->gpus, verdict);
    }
}

/* Failed probes. One that an earlier finding explains becomes its evidence, and no finding of its own. */
#include "rules/checks/checks.h"

#include "model/cuda_status.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

static bool is_about_building(const Finding *finding) {
    bool about_gpu = text_ends_with(finding->id, "-gpu");
    return !about_gpu &&
           (text_equals(finding->id, "env.nvcc-flags") || text_starts_with(finding->id, "toolkit.") ||
            text_starts_with(finding->id, "compiler."));
}

static void add_line(const Judge *judge, Finding *finding, const char *lead, const char *text) {
    VEC_PUSH(judge->arena, finding->evidence,
             text_printable(judge->arena, text_format(judge->arena, "%s: %s", lead, text)));
}

void check_build(Judge *judge) {
    const Build *build = &judge->proof->build;
    const char *error = text_or(build->error, "nothing");
    if (build->status != BUILD_FAILED) return;
    const Cause *cause = manifests_cause_of(judge->manifests, text_or(build->output, build->error));
    VEC_EACH (Finding, finding, judge->findings) {
        if (!(finding->severity == SEVERITY_ERROR && is_about_building(finding)) &&
            !(cause && text_equals(finding->id, cause->id)))
            continue;
        finding->severity = SEVERITY_ERROR;
        add_line(judge, finding, "nvcc said", error);
        return;
    }
    /* That has an error of its own, except on Windows, where it may be just a warning. */
    if (cause && judge->host->temp.problem && text_equals(cause->id, "env.temp-unusable") &&
        !on_windows(judge))
        return;
    raise_finding(judge, cause ? cause->id : "probe.failed", SEVERITY_ERROR, "%s",
                  cause ? cause->meaning : "nvcc could not compile the probes.");
    add_evidence(judge, "nvcc said: %s", error);
    if (!cause) advise_trying_without_flags(judge);
    if (cause && cause->fix) add_advice(judge, "%s", cause->fix);
    if (cause && judge->toolkit && text_starts_with(cause->id, "compiler.")) advise_compiler(judge);
    add_advice(judge, "To see all of nvcc's output, keep the sources and build them yourself:");
    command_reach_cudaenv(judge);
    add_command(judge, "cudaenv probe --keep cuda-probes");
    if (judge->compiler && judge->compiler->msvc &&
        text_equals(judge->compiler->selected_by, SELECTED_BY_VCVARS)) {
        command_open_prompt(judge, judge->compiler);
        add_command(judge, "cd cuda-probes && nvcc suite.cu");
        return;
    }
    if (build->command)
        add_command(judge, "cd cuda-probes%s %s", on_windows(judge) ? ";" : " &&", build->command);
}

/* An error about running, on this GPU or on all. */
static Finding *explanation_of(const Judge *judge, const ProbeResult *probe) {
    VEC_EACH (Finding, finding, judge->findings) {
        bool same_gpu = finding->device.known && maybe_int_is(probe->device, finding->device.value);
        bool unusable =
            text_equals(finding->id, "gpu.mig-unconfigured") || text_equals(finding->id, "gpu.unavailable");
        if (same_gpu && unusable) return finding;
        if (finding->severity == SEVERITY_ERROR && !text_equals(finding->id, "probe.failed") &&
            (same_gpu || (!finding->device.known && !text_equals(finding->id, "gpu.lost"))))
            return finding;
    }
    return NULL;
}

static void report_missing_jit(Judge *judge, const ProbeResult *probe) {
    bool machine_code_runs = probes_have(judge->proof->probes, PROBE_PASSED, probe->device) &&
                             !probes_have(judge->proof->probes, PROBE_FAILED, probe->device);
    if (findings_find(judge->findings, "driver.library-broken")) return;
    raise_finding(judge, "driver.library-broken", machine_code_runs ? SEVERITY_WARNING : SEVERITY_ERROR,
                  "The driver lacks its PTX compiler, so only machine code built for this very GPU runs.");
    add_evidence(judge, "%s", text_or(probe->detail, "the PTX probe gave error 221"));
    if (!on_windows(judge))
        add_evidence(judge, "that compiler is libnvidia-ptxjitcompiler.so.1, of the same version as libcuda");
    advise_driver(judge, "Reinstall", 0);
}

static void report_failure(Judge *judge, const ProbeResult *probe, bool through_driver) {
    const Gpu *gpu = probe->device.known ? snapshot_device(judge->snapshot, probe->device.value) : NULL;
    bool driver_is_sound =
        !through_driver && probes_have(judge->proof->driver_probes, PROBE_PASSED, probe->device);
    VEC_EACH (const Finding, finding, judge->findings)
        if (text_equals(finding->id, "probe.failed") && finding->device.value == probe->device.value) return;
    raise_finding(judge, "probe.failed", SEVERITY_ERROR, "The %s probe failed%s%s.", probe->name,
                  gpu ? " on " : "", gpu ? gpu_label(judge, gpu) : "")
        ->device = probe->device;
    add_evidence(judge, "%s", text_or(probe->detail, "no reason was recorded"));
    if (driver_is_sound) {
        add_evidence(
            judge,
            "a kernel sent straight to the driver ran, which points to the toolkit or this shell's settings");
        add_advice(judge, "Keep the probes, to run and debug them yourself:");
        command_reach_cudaenv(judge);
        add_command(judge, "cudaenv probe --keep cuda-probes");
        return;
    }
    add_advice(judge, "Look for the driver's own complaint, then restart the machine. Wrong results that "
                      "return mean faulty hardware.");
    add_command(judge, "sudo dmesg | grep -iE 'NVRM|Xid'");
}

static void check_list(Judge *judge, ProbeList probes, bool through_driver) {
    bool cited = false;
    VEC_EACH (const ProbeResult, probe, probes) {
        if (probe->status != PROBE_FAILED ||
            (probe->library && probed_library(probe->name) && judge->toolkit))
            continue;
        Finding *explanation = explanation_of(judge, probe);
        bool adds_news = probe->device.known && probe->detail && !cited && explanation &&
                         !is_about_building(explanation) &&
                         !text_list_has(explanation->evidence, probe->detail);
        if (adds_news) add_line(judge, explanation, probe->name, probe->detail);
        cited = cited || adds_news;
        if (explanation || (!probe->device.known && judge->host->temp.problem && judge->toolkit)) continue;
        if (probe->error == CUDA_JIT_COMPILER_NOT_FOUND) report_missing_jit(judge, probe);
        else report_failure(judge, probe, through_driver);
    }
}

void check_runs(Judge *judge) {
    check_list(judge, judge->proof->driver_probes, true);
    check_list(judge, judge->proof->probes, false);
}

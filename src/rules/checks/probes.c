/* Failed probes. One that an earlier finding explains becomes its evidence, and no finding of its own. */
#include "rules/checks/checks.h"

#include "model/cuda_status.h"
#include "rules/checks/remedies.h"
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
    VEC_EACH (Finding, finding, judge->out->findings) {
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
    const Compiler *compiler = judge->compiler;
    if (compiler && compiler->msvc && text_equals(compiler->selected_by, SELECTED_BY_VCVARS))
        WITH(judge->out, {"build_prompt", .code = prompt_command(judge, compiler)});
    WITH(judge->out, {"build_command", .code = build->command});
    const char *name = text_format(judge->arena, "%s/probe-build", cause ? cause->id : "probe.failed");
    if (judge->toolkit && text_starts_with(name, "compiler."))
        raise_with_other_compiler(judge, name, SEVERITY_ERROR);
    else raise_finding(judge->out, name, SEVERITY_ERROR);
}

/* An error about running, on this GPU or on all. */
static Finding *explanation_of(const Judge *judge, const ProbeResult *probe) {
    VEC_EACH (Finding, finding, judge->out->findings) {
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
    if (found_so_far(judge, "driver.library-broken")) return;
    WITH(judge->out, {"detail", .text = probe->detail});
    with_driver_to_install(judge, 0);
    raise_finding(judge->out, "driver.library-broken/no-jit",
                  machine_code_runs ? SEVERITY_WARNING : SEVERITY_ERROR);
}

static void report_failure(Judge *judge, const ProbeResult *probe, bool through_driver) {
    const Gpu *gpu = probe->device.known ? snapshot_device(judge->snapshot, probe->device.value) : NULL;
    bool driver_is_sound =
        !through_driver && probes_have(judge->proof->driver_probes, PROBE_PASSED, probe->device);
    VEC_EACH (const Finding, finding, judge->out->findings)
        if (text_equals(finding->id, "probe.failed") && finding->device.value == probe->device.value) return;
    with_gpu(judge, gpu);
    WITH(judge->out, {"probe", .record = {&probe_result_type, probe}},
         {"driver_is_sound", .flag = driver_is_sound});
    raise_finding(judge->out, "probe.failed/run", SEVERITY_ERROR)->device = probe->device;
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

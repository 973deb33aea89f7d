#include "rules/checks/check.h"

#include "base/secrets.h"

#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/windows.h"

#include <string.h>

static Finding *latest(const Judge *judge) {
    return &judge->findings.items[judge->findings.len - 1];
}

Finding *raise_finding(Judge *judge, const char *id, Severity severity, const char *format, ...) {
    FORMAT_SHOWN(summary, judge->arena, format);
    VEC_PUSH(judge->arena, judge->findings,
             ((Finding){.id = id, .severity = severity, .summary = summary, .fix = ""}));
    return latest(judge);
}

Finding *predict_build_failure(Judge *judge, const char *id, const char *format, ...) {
    FORMAT_SHOWN(summary, judge->arena, format);
    if (judge->proof->build.status != BUILD_SUCCEEDED)
        return raise_finding(judge, id, SEVERITY_ERROR, "%s", summary);
    return raise_finding(judge, id, SEVERITY_INFO, "%s The probes compiled all the same.", summary);
}

void add_evidence(Judge *judge, const char *format, ...) {
    FORMAT_SHOWN(line, judge->arena, format);
    VEC_PUSH(judge->arena, latest(judge)->evidence, line);
}

static void add_fix_line(Judge *judge, const char *indent, const char *line) {
    Finding *finding = latest(judge);
    finding->fix =
        text_format(judge->arena, "%s%s%s%s", finding->fix, *finding->fix ? "\n" : "", indent, line);
}

void add_advice(Judge *judge, const char *format, ...) {
    FORMAT_SHOWN(line, judge->arena, format);
    add_fix_line(judge, "", line);
}

static const char *without_sudo(Arena *arena, const char *line) {
    if (text_starts_with(line, "sudo ")) line += strlen("sudo ");
    return text_replace(arena, text_replace(arena, line, "| sudo ", "| "), "& sudo ", "& ");
}

void add_command(Judge *judge, const char *format, ...) {
    FORMAT_SHOWN(line, judge->arena, format);
    if (text_equals(line, "sudo reboot")) latest(judge)->needs_reboot = true;
    if (pattern_matches("(?:^|[|&] )sudo ", line)) {
        latest(judge)->needs_admin = true;
        if (on_windows(judge)) line = windows_equivalent(line + strlen("sudo "));
        /* Containers run as root, and mostly have no sudo. */
        if (judge->host->is_admin == TRUTH_YES && judge->host->container)
            line = without_sudo(judge->arena, line);
    }
    add_fix_line(judge, FIX_COMMAND_INDENT, line);
}

void add_repair(Judge *judge, Repair repair) {
    Finding *finding = latest(judge);
    if (judge->imagined || judge->planned) return;
    finding->fixable = !repair.shared && (finding->fixable || !finding->repairs.len);
    finding->needs_admin = finding->needs_admin || repair.shared;
    VEC_PUSH(judge->arena, finding->repairs, repair);
    add_suspect(judge, repair.variable, repair.wrong);
}

void add_suspect(Judge *judge, const char *variable, const char *text) {
    if (variable && text)
        text_list_add_new(judge->arena, &latest(judge)->suspects,
                          text_format(judge->arena, "%s=%s", variable, text));
}

void add_init_evidence(Judge *judge) {
    const DriverCall *init = &judge->driver->cuda_init;
    if (!init->status.known || init->status.value == CUDA_OK) return;
    add_evidence(judge, "cuInit gave %s",
                 text_or(init->status_text, text_format(judge->arena, "error %d", init->status.value)));
}

bool init_gave(const Judge *judge, int status) {
    return maybe_int_is(judge->driver->cuda_init.status, status);
}

const Gpu *first_used_gpu(const Judge *judge) {
    EACH_USED_GPU (judge, gpu) return gpu;
    return NULL;
}

const char *gpu_label(const Judge *judge, const Gpu *gpu) {
    const char *title = gpu_title(judge->arena, gpu);
    return gpu->device.known ? text_format(judge->arena, "GPU %d (%s)", gpu->device.value, title) : title;
}

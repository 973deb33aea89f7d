/* Failed library probes: one finding for each cause, however many libraries and GPUs it stops. */
#include "rules/checks/checks.h"

#include "base/path.h"

typedef struct {
    const ProbeResult *probe;
    const LibraryTrial *trial;
    const ProbedLibrary *library;
} FailedLibrary;

/* NVIDIA's wheels are laid out for Python, which finds their libraries by itself. */
static Severity severity_of_search(const Judge *judge) {
    return text_equals(judge->toolkit->origin, "pip") ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static const char *said(const Judge *judge, const FailedLibrary *failure) {
    return text_printable(judge->arena,
                          text_format(judge->arena, "%s: %s", failure->library->name,
                                      text_or(failure->probe->detail, "no reason was recorded")));
}

/* Adds the failure to an earlier finding that has this id and this subject. */
static bool joins(Judge *judge, const FailedLibrary *failure, const char *id, const char *subject) {
    VEC_EACH (Finding, finding, judge->out->findings) {
        if (!text_equals(finding->id, id) || !text_equals(finding->subject, subject)) continue;
        text_list_add_new(judge->arena, &finding->evidence, said(judge, failure));
        return true;
    }
    return false;
}

static Finding *raise_about_library(Judge *judge, const FailedLibrary *failure, const char *cause,
                                    Severity severity, const char *subject) {
    WITH(judge->out, {"probe", .record = {&probe_result_type, failure->probe}},
         {"title", .text = failure->library->title}, {"said", .text = said(judge, failure)},
         {"subject", .text = subject});
    raise_finding(judge->out, cause, severity)->subject = subject;
    return latest_finding(judge->out);
}

/* What a probe has proved replaces what was predicted under the same id. */
static void drop_prediction(Judge *judge, const char *id) {
    size_t kept = 0;
    VEC_EACH (const Finding, finding, judge->out->findings)
        if (!text_equals(finding->id, id) || finding->severity == SEVERITY_ERROR ||
            finding->severity == severity_of_search(judge))
            judge->out->findings.items[kept++] = *finding;
    judge->out->findings.len = kept;
}

static void report_not_found(Judge *judge, const FailedLibrary *failure) {
    const LibraryTrial *trial = failure->trial;
    const char *folder = path_parent(judge->arena, trial->nearby), *file = path_name(trial->nearby);
    bool linking = trial->step == LIBRARY_STEP_BUILD && !text_contains(trial->lacks, ".so.");
    bool unnamed = !text_equals(file, trial->lacks);
    const char *id = linking ? "library.not-linkable" : "env.library-path";
    if (!unnamed && joins(judge, failure, id, folder)) return;
    if (!linking) drop_prediction(judge, id);
    if (unnamed)
        WITH(judge->out, {"versioned_name", .text = file},
             {"link", .text = path_join(judge->arena, folder, trial->lacks)});
    raise_about_library(judge, failure, linking ? "library.not-linkable/probe" : "env.library-path/probe",
                        severity_of_search(judge), folder);
}

static void report_shadowed(Judge *judge, const FailedLibrary *failure) {
    const char *folder = path_parent(judge->arena, failure->trial->file), *on_path = NULL;
    if (joins(judge, failure, "env.library-shadowed", folder)) return;
    drop_prediction(judge, "env.library-shadowed");
    TextList path = text_split(judge->arena, snapshot_variable(judge->snapshot, "LD_LIBRARY_PATH"), ":");
    VEC_EACH (const Text, entry, path)
        if (!on_path && path_equals(judge->arena, *entry, folder)) on_path = *entry;
    WITH(judge->out, {"entry", .text = on_path},
         {"own_folder", .text = path_parent(judge->arena, failure->trial->shadows)});
    Finding *finding =
        raise_about_library(judge, failure, "env.library-shadowed/probe", SEVERITY_ERROR, folder);
    add_suspect(judge->arena, finding, "LD_LIBRARY_PATH", on_path);
}

static bool report_preloaded(Judge *judge, const FailedLibrary *failure) {
    const char *file = failure->trial->file;
    if (!text_list_has(text_split(judge->arena, snapshot_variable(judge->snapshot, "LD_PRELOAD"), ": "),
                       file))
        return false;
    if (joins(judge, failure, "env.library-shadowed", file)) return true;
    add_suspect(judge->arena,
                raise_about_library(judge, failure, "env.library-shadowed/preloaded", SEVERITY_ERROR, file),
                "LD_PRELOAD", file);
    return true;
}

static void report_broken(Judge *judge, const FailedLibrary *failure) {
    const LibraryTrial *trial = failure->trial;
    const char *command = text_or(trial->command, failure->library->name);
    MaybeInt device = failure->probe->device;
    if (joins(judge, failure, "library.broken", command)) return;
    with_gpu(judge, device.known ? snapshot_device(judge->snapshot, device.value) : NULL);
    WITH(judge->out, {"needs_glibc", .flag = text_starts_with(trial->needs, "GLIBC_")},
         {"in_toolkit",
          .flag = !trial->header || path_is_within(judge->arena, trial->header, judge->toolkit->path)});
    raise_about_library(judge, failure, "library.broken/probe", SEVERITY_ERROR, command);
}

void check_libraries(Judge *judge) {
    VEC_EACH (const ProbeResult, probe, judge->proof->probes) {
        FailedLibrary failure = {probe, probe->library, probed_library(probe->name)};
        if (probe->status != PROBE_FAILED || !failure.trial || !failure.library || !judge->toolkit) continue;
        if (failure.trial->lacks && failure.trial->nearby) report_not_found(judge, &failure);
        else if (report_preloaded(judge, &failure)) continue;
        else if (failure.trial->file && failure.trial->shadows) report_shadowed(judge, &failure);
        else report_broken(judge, &failure);
    }
}

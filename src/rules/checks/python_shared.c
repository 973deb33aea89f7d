/* What every check of a Python environment asks of a package, and how it raises a finding about one. */
#include "rules/checks/python.h"

const FrameworkRow *framework_row(const Judge *judge, const Framework *framework) {
    return frameworks_row(&judge->manifests->frameworks, framework->name);
}

Finding *finding_about(const Judge *judge, const Framework *framework) {
    const char *title = framework_title(judge->arena, framework);
    VEC_EACH (Finding, finding, judge->out->findings)
        if (finding->severity != SEVERITY_INFO && text_equals(finding->subject, title) &&
            !text_equals(finding->id, "python.toolkit-mismatch"))
            return finding;
    return NULL;
}

Finding *raise_as_given(Judge *judge, const Framework *framework, const char *cause, Severity severity) {
    const char *title = framework_title(judge->arena, framework);
    WITH(judge->out, {"framework", .record = {&framework_type, framework}}, {"title", .text = title});
    Finding *finding = raise_finding(judge->out, cause, severity);
    finding->subject = title;
    finding->packages = severity == SEVERITY_INFO ? NULL : judge->package_change;
    judge->package_change = NULL;
    return finding;
}

Severity severity_here(const Judge *judge, Severity severity) {
    const Python *python = judge->snapshot->python;
    bool is_meant = python->isolated || text_equals(python->selected_by, "--python");
    return severity == SEVERITY_ERROR && !is_meant ? SEVERITY_WARNING : severity;
}

Finding *raise_about(Judge *judge, const Framework *framework, const char *cause, Severity severity) {
    bool disproved = framework->trial == TRIAL_PASSED && !text_starts_with(cause, "python.toolkit-mismatch");
    return raise_as_given(judge, framework, cause,
                          disproved ? SEVERITY_INFO : severity_here(judge, severity));
}

bool driver_too_old_for(const Judge *judge, Version cuda) {
    if (cuda.count == 1) cuda = version_make(cuda.parts[0], 0);
    ToolkitTraits traits = {.release = cuda, .row = manifests_release(judge->manifests, cuda)};
    return judge->snapshot->driver &&
           driver_fit(judge->manifests, &traits, judge->driver, judge->host->os) == DRIVER_TOO_OLD;
}

bool has_code_for(const Judge *judge, const Framework *framework, int sm) {
    const Release *first = manifests_release(judge->manifests, version_make(framework->cuda.parts[0], 0));
    if (!framework->architectures.len && !framework->ptx.len)
        return !first || target_for(first->architectures, sm).kind != TARGET_NONE;
    VEC_EACH (const int, code, framework->architectures)
        if (machine_code_runs_on(*code, sm)) return true;
    return framework->ptx.len && framework->ptx.items[0] <= sm;
}

bool runs_here(const Judge *judge, const Framework *framework) {
    EACH_USED_GPU (judge, gpu)
        if (gpu->sm && !has_code_for(judge, framework, gpu->sm)) return false;
    return !driver_too_old_for(judge, framework->cuda);
}

bool must_share_cuda(const Judge *judge, const Framework *framework) {
    const FrameworkRow *row = framework_row(judge, framework);
    return !row->extends && (row->needs_cudnn || row->builds_extensions || !framework->loads);
}

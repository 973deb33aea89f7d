/* Packages in one environment that were built for different CUDA majors. */
#include "rules/checks/python.h"

static void check_extension(Judge *judge, const Framework *extension, const Framework *base) {
    if (!base || !version_known(base->cuda) || finding_about(judge, base)) return;
    bool for_cpu = extension->built_for == BUILT_FOR_CPU;
    if (!for_cpu && (!version_known(extension->cuda) || extension->cuda.parts[0] == base->cuda.parts[0]))
        return;
    with_companion(judge, extension, base);
    WITH(judge->out, {"other", .record = {&framework_type, base}});
    raise_about(judge, extension, "python.mixed-cuda/extension",
                extension->failure ? severity_of_failure(judge, extension) : SEVERITY_WARNING);
}

/* Two builds of one wheel unpack into the same folder. */
static bool check_twins(Judge *judge, const Framework *lead) {
    const Python *python = judge->snapshot->python;
    TextList twins = {0}, kept = {0};
    VEC_EACH (const PythonPackage, package, python->packages) {
        const char *stem = shared_wheel_stem(judge, package);
        VEC_EACH (const PythonPackage, other, python->packages) {
            if (!stem || other->cuda == package->cuda || !text_starts_with(other->name, stem)) continue;
            text_list_add_new(judge->arena, &twins, package->name);
            if (package->cuda == lead->cuda.parts[0])
                text_list_add_new(judge->arena, &kept,
                                  text_format(judge->arena, "%s==%s", package->name, package->version));
        }
    }
    if (!twins.len) return false;
    with_package_change(judge, (PackageChange){twins, .added = kept});
    WITH(judge->out, {"twins", .list = twins}, {"major", .number = lead->cuda.parts[0]});
    raise_about(judge, lead, "python.mixed-cuda/twin-wheels", SEVERITY_WARNING);
    return true;
}

/* Such as cupy-cuda12x beside cupy-cuda13x. */
static bool check_rival_builds(Judge *judge, const Framework *framework, const Framework *lead) {
    TextList names = framework_packages(judge, framework_row(judge, framework));
    IntList majors = {0};
    VEC_EACH (const PythonPackage, package, judge->snapshot->python->packages)
        if (package->cuda && text_list_has(names, package->name))
            int_list_insert(judge->arena, &majors, package->cuda);
    if (majors.len < 2) return false;
    WITH(judge->out, {"packages", .list = names});
    with_framework_build(judge, framework, framework == lead ? 0 : lead->cuda.parts[0]);
    raise_about(judge, framework, "python.mixed-cuda/two-builds", SEVERITY_WARNING);
    return true;
}

static void check_same_major(Judge *judge, const Framework *framework, const Framework *lead) {
    if (framework->cuda.parts[0] == lead->cuda.parts[0] || !must_share_cuda(judge, framework) ||
        !must_share_cuda(judge, lead))
        return;
    with_framework_build(judge, framework, lead->cuda.parts[0]);
    WITH(judge->out, {"other", .record = {&framework_type, lead}});
    raise_about(judge, framework, "python.mixed-cuda/two-frameworks", SEVERITY_WARNING);
}

static void note_spare_runtimes(Judge *judge, const Framework *lead) {
    VEC_EACH (const PythonPackage, package, judge->snapshot->python->packages) {
        if (!text_starts_with(package->name, "nvidia-cuda-runtime") || !package->cuda ||
            package->cuda == lead->cuda.parts[0])
            continue;
        WITH(judge->out, {"framework", .record = {&framework_type, lead}}, {"major", .number = package->cuda},
             {"package", .text = package->name}, {"package_version", .text = package->version});
        raise_finding(judge->out, "python.mixed-cuda/spare-runtime", SEVERITY_INFO);
        return;
    }
}

void check_python_unmixed(Judge *judge) {
    const Python *python = judge->snapshot->python;
    const Framework *lead = NULL;
    size_t before = judge->out->findings.len;
    if (!python) return;
    EACH_FRAMEWORK (judge, framework) {
        const char *extends = framework_row(judge, framework)->extends;
        if (extends) check_extension(judge, framework, python_framework(python, extends));
        if (extends || !version_known(framework->cuda) || finding_about(judge, framework)) continue;
        if (!lead) lead = framework;
        if (!check_rival_builds(judge, framework, lead)) check_same_major(judge, framework, lead);
    }
    if (lead && !check_twins(judge, lead) && judge->out->findings.len == before)
        note_spare_runtimes(judge, lead);
}

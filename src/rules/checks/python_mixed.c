/* Packages in one environment that were built for different CUDA majors. */
#include "rules/checks/python.h"

static void check_extension(Judge *judge, const Framework *extension, const Framework *base) {
    if (!base || !version_known(base->cuda) || finding_about(judge, base)) return;
    bool for_cpu = extension->built_for == BUILT_FOR_CPU;
    if (!for_cpu && (!version_known(extension->cuda) || extension->cuda.parts[0] == base->cuda.parts[0]))
        return;
    raise_about(judge, "python.mixed-cuda", SEVERITY_WARNING, extension,
                text_format(judge->arena, "was built for %s%s, and %s for CUDA %s.",
                            for_cpu ? "the CPU" : "CUDA ", extension->cuda.text, base->name,
                            base->cuda.text));
    if (!advise_framework_build(judge, "Install them together, from", base, 0))
        add_advice(judge, "Install them again in one command, from one source.");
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
    raise_about(
        judge, "python.mixed-cuda", SEVERITY_WARNING, lead,
        "shares its environment with libraries for two CUDA majors, which overwrite each other's files.");
    add_evidence(judge, "installed: %s", text_join(judge->arena, twins, ", "));
    add_advice(judge, "Keep those for its CUDA %d:", lead->cuda.parts[0]);
    command_replace_packages(judge, twins, kept, NULL);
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
    raise_about(judge, "python.mixed-cuda", SEVERITY_WARNING, framework,
                "is installed for two CUDA majors at once.");
    add_evidence(judge, "installed: %s", text_join(judge->arena, names, ", "));
    if (!advise_framework_build(judge, "Keep only", framework, framework == lead ? 0 : lead->cuda.parts[0]))
        add_advice(judge, "Uninstall them all, and install one again.");
    return true;
}

static void check_same_major(Judge *judge, const Framework *framework, const Framework *lead) {
    if (framework->cuda.parts[0] == lead->cuda.parts[0]) return;
    raise_about(judge, "python.mixed-cuda", SEVERITY_WARNING, framework,
                text_format(judge->arena, "was built for CUDA %s, and %s for CUDA %s.", framework->cuda.text,
                            lead->name, lead->cuda.text));
    add_evidence(judge,
                 "cuDNN and NCCL have the same file names for both, so one of the two gets the other's");
    bool has_build = advise_framework_build(judge, "Install", framework, lead->cuda.parts[0]);
    add_advice(judge, "%s each an environment of its own.", has_build ? "Or give" : "Give");
}

static void note_spare_runtimes(Judge *judge, const Framework *lead) {
    VEC_EACH (const PythonPackage, package, judge->snapshot->python->packages) {
        if (!text_starts_with(package->name, "nvidia-cuda-runtime") || !package->cuda ||
            package->cuda == lead->cuda.parts[0])
            continue;
        raise_finding(judge, "python.mixed-cuda", SEVERITY_INFO,
                      "The Python environment also holds CUDA %d's libraries, which %s does not use.",
                      package->cuda, lead->name);
        add_evidence(judge, "%s %s is installed, and %s is for CUDA %s", package->name, package->version,
                     lead->name, lead->cuda.text);
        add_advice(judge, "They are harmless. If no other package needs them, they only take space.");
        return;
    }
}

void check_python_unmixed(Judge *judge) {
    const Python *python = judge->snapshot->python;
    const Framework *lead = NULL;
    size_t before = judge->findings.len;
    if (!python) return;
    EACH_FRAMEWORK (judge, framework) {
        const char *extends = framework_row(judge, framework)->extends;
        if (extends) check_extension(judge, framework, python_framework(python, extends));
        if (extends || !version_known(framework->cuda) || finding_about(judge, framework)) continue;
        if (!lead) lead = framework;
        if (!check_rival_builds(judge, framework, lead)) check_same_major(judge, framework, lead);
    }
    if (lead && !check_twins(judge, lead) && judge->findings.len == before) note_spare_runtimes(judge, lead);
}

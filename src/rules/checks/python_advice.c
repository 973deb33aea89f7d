#include "rules/checks/python.h"

#include "base/pattern.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

bool driver_too_old_for(const Judge *judge, Version cuda) {
    if (cuda.count == 1) cuda = version_make(cuda.parts[0], 0);
    ToolkitTraits traits = {.release = cuda, .row = manifests_release(judge->manifests, cuda)};
    return judge->snapshot->driver &&
           driver_fit(judge->manifests, &traits, judge->driver, judge->host->os) == DRIVER_TOO_OLD;
}

const char *shared_wheel_stem(const Judge *judge, const PythonPackage *package) {
    return pattern_capture(judge->arena, judge->manifests->frameworks.shared_wheel_pattern, package->name);
}

static bool build_suits(const Judge *judge, const FrameworkBuild *build) {
    EACH_USED_GPU (judge, gpu)
        if (gpu->sm && (gpu->sm < build->min_sm || (build->max_sm && gpu->sm > build->max_sm))) return false;
    return (!build->os || build->os == judge->host->os) && !driver_too_old_for(judge, build->cuda);
}

static const char *as_words(const Judge *judge, TextList names) {
    TextList words = {0};
    VEC_EACH (const Text, name, names) VEC_PUSH(judge->arena, words, shell_word(judge, *name));
    return text_join(judge->arena, words, " ");
}

void command_replace_packages(Judge *judge, TextList removed, TextList added, const char *uv_backend) {
    const Python *python = judge->snapshot->python;
    const char *program = shell_word(judge, text_or(python->path, "python"));
    const char *start = text_format(judge->arena, "%s%s", on_windows(judge) ? "& " : "", program);
    const char *backend = uv_backend ? text_format(judge->arena, " --torch-backend %s", uv_backend) : "";
    /* uv makes its environments without pip. */
    if (python->isolated && python->has_pip == TRUTH_NO) {
        if (removed.len)
            add_command(judge, "uv pip uninstall --python %s %s", program, as_words(judge, removed));
        if (added.len)
            add_command(judge, "uv pip install --python %s %s%s", program, as_words(judge, added), backend);
        return;
    }
    if (removed.len) add_command(judge, "%s -m pip uninstall -y %s", start, as_words(judge, removed));
    if (uv_backend) add_command(judge, "%s -m pip install uv", start);
    if (added.len)
        add_command(judge, "%s -m %spip install %s%s", start, uv_backend ? "uv " : "", as_words(judge, added),
                    backend);
}

static void add_own_packages(const Judge *judge, const FrameworkRow *row, TextList *names) {
    const char *pattern = text_format(judge->arena, "\\A(?:%s)\\z", row->packages);
    VEC_EACH (const PythonPackage, package, judge->snapshot->python->packages)
        if (pattern_matches(pattern, package->name)) text_list_add_new(judge->arena, names, package->name);
}

TextList framework_packages(const Judge *judge, const FrameworkRow *row) {
    TextList names = {0};
    if (row->packages) add_own_packages(judge, row, &names);
    return names;
}

static void command_install_build(Judge *judge, const FrameworkRow *row, const FrameworkBuild *build) {
    const Python *python = judge->snapshot->python;
    TextList removed = {0}, added = {0};
    add_own_packages(judge, row, &removed);
    VEC_PUSH(judge->arena, added, build->install);
    VEC_EACH (const FrameworkRow, other, judge->manifests->frameworks.rows) {
        if (!text_equals(other->extends, row->name)) continue;
        add_own_packages(judge, other, &removed);
        add_own_packages(judge, other, &added);
    }
    /* Left in place, they would be overwritten. One that goes must take its twin along, whose files it held.
     */
    bool brings_wheels = row->needs_cudnn || row->builds_extensions;
    VEC_EACH (const PythonPackage, package, python->packages)
        VEC_EACH (const PythonPackage, twin, python->packages)
            if (brings_wheels && twin->cuda != build->cuda.parts[0] &&
                text_equals(shared_wheel_stem(judge, package), shared_wheel_stem(judge, twin)))
                text_list_add_new(judge->arena, &removed, package->name);
    command_replace_packages(judge, removed, added, build->uv_backend);
}

bool advise_framework_build(Judge *judge, const char *lead, const Framework *framework, int major) {
    const FrameworkRow *row = frameworks_row(&judge->manifests->frameworks, framework->name);
    if (!row) return false;
    if (judge->host->jetson) {
        add_advice(judge, "%s NVIDIA's build of %s for this JetPack release.", lead, row->name);
        return true;
    }
    VEC_EACH (const FrameworkBuild, build, row->builds) {
        if (!build_suits(judge, build) || (major && build->cuda.parts[0] != major)) continue;
        add_advice(judge, "%s %s's build for CUDA %s, which suits this machine:", lead, row->name,
                   build->uv_backend ? build->cuda.text : version_prefix(build->cuda, 1).text);
        command_install_build(judge, row, build);
        return true;
    }
    return false;
}

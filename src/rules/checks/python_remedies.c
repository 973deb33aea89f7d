#include "rules/checks/python.h"

#include "base/pattern.h"

bool driver_too_old_for(const Judge *judge, Version cuda) {
    if (cuda.count == 1) cuda = version_make(cuda.parts[0], 0);
    ToolkitTraits traits = {.release = cuda, .row = manifests_release(judge->manifests, cuda)};
    return judge->snapshot->driver &&
           driver_fit(judge->manifests, &traits, judge->driver, judge->host->os) == DRIVER_TOO_OLD;
}

const char *shared_wheel_stem(const Judge *judge, const PythonPackage *package) {
    return pattern_capture(judge->arena, judge->manifests->frameworks.shared_wheel_pattern, package->name);
}

static bool build_fits(const Judge *judge, const FrameworkBuild *build) {
    EACH_USED_GPU (judge, gpu)
        if (gpu->sm && (gpu->sm < build->min_sm || (build->max_sm && gpu->sm > build->max_sm))) return false;
    return (!build->os || build->os == judge->host->os) && !driver_too_old_for(judge, build->cuda);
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

static void with_packages_to_replace(Judge *judge, const FrameworkRow *row, const FrameworkBuild *build) {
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
    WITH(judge->out, {"removed", .list = removed}, {"added", .list = added},
         {"backend", .text = build->uv_backend});
}

bool with_framework_build(Judge *judge, const Framework *framework, int major) {
    const FrameworkRow *row = frameworks_row(&judge->manifests->frameworks, framework->name);
    if (!row) return false;
    WITH(judge->out, {"build_of", .text = row->name});
    if (judge->host->jetson) return true;
    VEC_EACH (const FrameworkBuild, build, row->builds) {
        if (!build_fits(judge, build) || (major && build->cuda.parts[0] != major)) continue;
        WITH(judge->out,
             {"build_cuda", .version = build->uv_backend ? build->cuda : version_prefix(build->cuda, 1)});
        with_packages_to_replace(judge, row, build);
        return true;
    }
    return false;
}

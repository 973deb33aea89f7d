/* Packages that will not load, each with the one change that lets it. */
#include "rules/checks/python.h"

#include "base/path.h"

Severity severity_of_failure(const Judge *judge, const Framework *package) {
    const ImportFailure *failure = package->failure;
    bool has_gpu = first_used_gpu(judge) != NULL;
    if (framework_row(judge, package)->is_incidental) return SEVERITY_WARNING;
    if (failure->breaks == BREAKS_IMPORT)
        return package->trial == TRIAL_IMPORTED ? SEVERITY_INFO : SEVERITY_ERROR;
    if (failure->breaks == BREAKS_USE && has_gpu && !failure->works_after_framework) return SEVERITY_ERROR;
    /* The machine with the GPU may have the library. */
    bool is_local = failure->problem == PROBLEM_NO_LIBRARY && failure->of_cuda && !failure->of_framework &&
                    !failure->unmet.len;
    return is_local && !has_gpu && failure->breaks == BREAKS_PART ? SEVERITY_INFO : SEVERITY_WARNING;
}

static void with_requirements(Judge *judge, const Framework *package, PackageChange change) {
    /* An extra names further packages. */
    VEC_EACH (const Text, requirement, change.added)
        change.with_dependencies |= text_contains(*requirement, "[");
    if (!text_equals(package->installer, "conda") && change.added.len) with_package_change(judge, change);
}

static void with_own_version(Judge *judge, const Framework *package, PackageChange change) {
    if (!package->package || !package->version || package->installer) return;
    VEC_PUSH(judge->arena, change.added,
             text_format(judge->arena, "%s==%s", package->package, package->version));
    with_package_change(judge, change);
}

static const char *shadowed(Judge *judge, const ImportFailure *failure) {
    const char *entry =
        text_equals(failure->via, "LD_PRELOAD") ? failure->found : path_parent(judge->arena, failure->found);
    TextList entries = text_split(judge->arena, snapshot_variable(judge->snapshot, failure->via),
                                  on_windows(judge)                         ? ";"
                                  : text_equals(failure->via, "LD_PRELOAD") ? ": "
                                                                            : ":;");
    VEC_EACH (const Text, written, entries)
        if (path_equals(judge->arena, *written, entry) || text_equals(*written, path_name(entry)))
            entry = *written;
    WITH(judge->out, {"entry", .text = entry}, {"is_whole", .flag = entries.len == 1});
    return entry;
}

static const char *for_other_framework(Judge *judge, const Framework *package, const Framework *base) {
    WITH(judge->out, {"base", .text = base ? framework_title(judge->arena, base) : NULL});
    if (base && with_companion(judge, package, base)) return "python.import-fails/companion";
    if (base && !package->is_prebuilt) with_own_version(judge, package, (PackageChange){.rebuilds = true});
    return "python.import-fails/other-framework";
}

static const char *for_missing_library(Judge *judge, const Framework *package) {
    const ImportFailure *failure = package->failure;
    const FrameworkRow *row = framework_row(judge, package);
    int own = package->cuda.parts[0], here = preferred_major(judge, package);
    bool is_off_path = failure->found || failure->works_after_framework;
    if (failure->found) WITH(judge->out, {"folder", .text = path_parent(judge->arena, failure->found)});
    WITH(judge->out, {"major", .number = own}, {"is_cuda", .flag = failure->of_cuda},
         {"installable", .flag = own && cudaenv_can_install(judge, version_make(own, 9))});
    if (row->needs_cudnn && failure->of_cuda && !failure->provider) with_framework_build(judge, package, own);
    else if (!is_off_path && failure->of_cuda && here && here != own && !row->builds_extensions &&
             !row->extends)
        with_framework_build(judge, package, here);
    return "python.import-fails/no-library";
}

static const char *cause_of(Judge *judge, const Framework *package, const Framework *base) {
    const ImportFailure *failure = package->failure;
    PackageChange change = {.added = failure->unmet};
    if (failure->of_driver) return "python.import-fails/driver";
    if (failure->of_framework) return for_other_framework(judge, package, base);
    switch (failure->problem) {
    case PROBLEM_OWN_CHECK: with_requirements(judge, package, change); return "python.import-fails/own-check";
    case PROBLEM_NO_PACKAGE: with_package_change(judge, change); return "python.import-fails/no-package";
    case PROBLEM_OTHER_PYTHON: return "python.import-fails/other-python";
    case PROBLEM_NO_BUILD:
        with_framework_build(judge, package, failure->wants.parts[0]);
        return "python.import-fails/no-build";
    case PROBLEM_BROKEN_LIBRARY:
        with_own_version(judge,
                         &(Framework){.package = failure->provider, .version = failure->provider_version},
                         (PackageChange){.reinstalls = true});
        return "python.import-fails/damaged";
    default: break;
    }
    if (failure->unmet.len && (failure->of_cuda || failure->problem == PROBLEM_NO_LIBRARY) &&
        !text_equals(package->installer, "conda")) {
        with_requirements(judge, package, change);
        return "python.import-fails/requirements";
    }
    return failure->problem == PROBLEM_NO_LIBRARY ? for_missing_library(judge, package)
                                                  : "python.import-fails/no-symbol";
}

static void report(Judge *judge, const Framework *package) {
    const ImportFailure *failure = package->failure;
    const Framework *base = python_framework(judge->snapshot->python, package->after);
    Severity severity = severity_of_failure(judge, package);
    Finding *earlier = finding_about(judge, package);
    /* The change to the framework brings the companion that goes with it. */
    if (!earlier && base && failure->of_framework && is_replaced(judge, base))
        earlier = finding_about(judge, base);
    if (earlier && earlier->packages) {
        WITH(judge->out, {"framework", .record = {&framework_type, package}},
             {"title", .text = framework_title(judge->arena, package)});
        add_shared_evidence(judge->out, earlier, "import-failure-too");
        if (severity_here(judge, severity) > earlier->severity)
            earlier->severity = severity_here(judge, severity);
    } else if (failure->hidden && is_one_of(failure->via, "LD_PRELOAD LD_LIBRARY_PATH PATH")) {
        const char *entry = shadowed(judge, failure);
        add_suspect(judge->arena, raise_about(judge, package, "env.library-shadowed/import", severity),
                    failure->via, entry);
    } else {
        raise_about(judge, package, cause_of(judge, package, base), severity);
    }
}

void check_imports(Judge *judge) {
    if (!judge->snapshot->python) return;
    FrameworkPointers all = python_all(judge->arena, judge->snapshot->python);
    for (size_t i = 0; i < all.len; i++) {
        const Finding *earlier = finding_about(judge, all.items[i]);
        if (all.items[i]->failure &&
            !(earlier && text_equals(earlier->id, "python.mixed-cuda") && all.items[i]->after))
            report(judge, all.items[i]);
    }
}

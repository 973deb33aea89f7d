#include "workflows/project_needs.h"

#include "base/pattern.h"
#include "rules/choice/needs.h"

void needs_add_sources(Arena *arena, Needs *needs, FaultList faults) {
    const Fault *oldest = NULL;
    VEC_EACH (const Fault, fault, faults)
        if (fault->finding.severity == SEVERITY_ERROR && version_known(fault->removed_in) &&
            (!oldest || version_before(fault->removed_in, oldest->removed_in)))
            oldest = fault;
    if (!oldest) return;
    const int *removed = oldest->removed_in.parts;
    Version last = removed[1] ? version_make(removed[0], removed[1] - 1)
                              : version_prefix(version_make(removed[0] - 1, 0), 1);
    VEC_PUSH(arena, needs->releases,
             ((ReleaseNeed){{.max = last}, pattern_replace(arena, "\\.\\z", oldest->finding.summary, "")}));
}

void needs_add_torch(Arena *arena, Needs *needs, const Manifests *manifests, const Python *python) {
    const Framework *torch = framework_with_extensions(&manifests->frameworks, python);
    if (torch)
        needs_add_version(
            arena, needs, version_prefix(torch->cuda, 1),
            text_format(arena, "%s is for CUDA %d", framework_title(arena, torch), torch->cuda.parts[0]));
}

Needs needs_of_working_folder(const Context *context, const Snapshot *machine) {
    Machine here = {context->arena, .env = context->env};
    CheckOptions newest = {".", .cuda = manifests_newest_release(context->manifests)->version.text};
    CheckResult review;
    Needs needs = {0};
    Error err;
    if (machine_glob_first(&here, machine_absolute(&here, "."),
                           "CMakeLists.txt Makefile makefile setup.py *.vcxproj") &&
        check_project(context, &newest, &review, &err))
        needs_add_sources(context->arena, &needs, review.faults);
    if (!needs.releases.len && machine->python && machine->python->isolated)
        needs_add_torch(context->arena, &needs, context->manifests, machine->python);
    return needs;
}

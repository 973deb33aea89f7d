/* check: reads a project, and judges it for the toolkit and the GPUs that it would be built with and for. */
#pragma once

#include "base/environment.h"
#include "rules/project/review.h"

/* As typed. All but the path may be NULL or empty. */
typedef struct {
    const char *path; /* a folder, or one build file */
    const char *toolkit, *cuda;
    TextList gpus;
    int timeout_s;
} CheckOptions;

typedef struct {
    Project project;
    BuildTarget target;
    FaultList faults;
} CheckResult;

/* The toolkit is the one that the options name, or else the project's pin, or else the active one. */
bool check_project(Arena *arena, const Manifests *manifests, const Environment *env,
                   const CheckOptions *options, CheckResult *result, Error *err);

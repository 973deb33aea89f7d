/* The checks of a Python environment, and the commands that mend one. */
#pragma once

#include "rules/checks/check.h"

#define EACH_FRAMEWORK(judge, framework)                                                                     \
    VEC_EACH (const Framework, framework, (judge)->snapshot->python->frameworks)

/* python.c */
/* Never NULL: an empty row stands for a framework that the manifests do not know. */
const FrameworkRow *framework_row(const Judge *judge, const Framework *framework);
/* The summary is the framework's title and then `what`; the checklist marks its row by that. A prediction
 * becomes information when --deep has disproved it. */
void raise_about(Judge *judge, const char *id, Severity severity, const Framework *framework,
                 const char *what);
/* The error or warning so far about running it, or NULL. */
Finding *finding_about(const Judge *judge, const Framework *framework);
void check_frameworks_run(Judge *judge);
void check_python_cudnn(Judge *judge);
void check_extensions_build(Judge *judge);
void check_trials(Judge *judge);

/* python_mixed.c */
void check_python_unmixed(Judge *judge);

/* python_advice.c */
TextList framework_packages(const Judge *judge, const FrameworkRow *row);
/* Whether the driver is too old for programs of this CUDA, of which the major alone may be known. */
bool driver_too_old_for(const Judge *judge, Version cuda);
/* What a wheel has in common with those that would overwrite it, or NULL. */
const char *shared_wheel_stem(const Judge *judge, const PythonPackage *package);
/* Replaces a framework, and those that extend it, by the build that suits this machine; one for `major` when
 * that is not 0. False when there is none. */
bool advise_framework_build(Judge *judge, const char *lead, const Framework *framework, int major);
/* Either list may be empty. */
void command_replace_packages(Judge *judge, TextList removed, TextList added, const char *uv_backend);

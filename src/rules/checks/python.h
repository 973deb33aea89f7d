/* The checks of a Python environment, and the commands that repair one. */
#pragma once

#include "rules/checks/check.h"

#define EACH_FRAMEWORK(judge, framework)                                                                     \
    VEC_EACH (const Framework, framework, (judge)->snapshot->python->frameworks)

/* python.c */
/* Never NULL: an empty row stands for a framework that the manifests do not know. */
const FrameworkRow *framework_row(const Judge *judge, const Framework *framework);
/* The finding's subject is the framework's title. It becomes information when --deep has disproved it. */
Finding *raise_about(Judge *judge, const Framework *framework, const char *cause, Severity severity);
/* The error or warning so far about running it, or NULL. */
Finding *finding_about(const Judge *judge, const Framework *framework);
void check_frameworks_run(Judge *judge);
void check_python_cudnn(Judge *judge);
void check_extensions_build(Judge *judge);
void check_trials(Judge *judge);

/* python_mixed.c */
void check_python_unmixed(Judge *judge);

/* python_remedies.c */
TextList framework_packages(const Judge *judge, const FrameworkRow *row);
/* Whether the driver is too old for programs of this CUDA, of which the major alone may be known. */
bool driver_too_old_for(const Judge *judge, Version cuda);
/* What a wheel has in common with those that would overwrite it, or NULL. */
const char *shared_wheel_stem(const Judge *judge, const PythonPackage *package);
/* For the advice framework-build, which replaces a framework and those that extend it by the build that fits
 * this machine; one for `major` when that is not 0. False when there is none. */
bool with_framework_build(Judge *judge, const Framework *framework, int major);

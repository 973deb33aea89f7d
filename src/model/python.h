/* A Python environment, and the frameworks in it, as their files describe them. */
#pragma once

#include "base/record.h"

typedef enum { BUILT_FOR_UNKNOWN, BUILT_FOR_CUDA, BUILT_FOR_CPU, BUILT_FOR_OTHER } BuiltFor;
typedef enum { TRIAL_NOT_ASKED, TRIAL_SKIPPED, TRIAL_PASSED, TRIAL_FAILED } TrialStatus;

typedef struct {
    const char *name; /* as in manifests/frameworks.json */
    const char *version, *path;
    BuiltFor built_for;
    Version cuda; /* often the major alone */
    IntList architectures, ptx;
    TrialStatus trial; /* of --deep */
    const char *trial_detail;
} Framework;

typedef struct {
    const char *name; /* in lower case, with dashes */
    const char *version;
    int cuda; /* the major that its name or version shows */
} PythonPackage;

typedef struct {
    const char *folder;
    Version version;
} Cudnn;

/* One of the wheels' libraries, and an older copy that LD_LIBRARY_PATH puts before it. */
typedef struct {
    const char *path; /* the copy's */
    Version version, own_version;
} ShadowingLibrary;

typedef struct {
    const char *path; /* the interpreter; NULL when the folder has none */
    const char *prefix;
    Version version;
    const char *selected_by; /* "--python", "VIRTUAL_ENV", "CONDA_PREFIX" or "PATH" */
    bool isolated;           /* a virtual or conda environment */
    const char
        *untrusted; /* what another user can change in it, for which root will not start it; not stored */
    Truth has_pip;
    VEC(Framework) frameworks;
    VEC(PythonPackage) packages; /* NVIDIA's wheels, and the frameworks' own */
    Truth has_cudnn;             /* anywhere that a framework would look */
    Cudnn *cudnn;                /* the wheel's */
    Cudnn *cudnn_ahead;          /* a different one that LD_LIBRARY_PATH puts before it */
    ShadowingLibrary *library_ahead;
} Python;

extern const RecordType framework_type, python_type;

/* Takes a NULL environment. */
const Framework *python_framework(const Python *python, const char *name);
/* "PyTorch 2.11.0+cu130" */
const char *framework_title(Arena *arena, const Framework *framework);

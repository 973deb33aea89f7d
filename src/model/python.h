/* A Python environment, and the frameworks in it, as their files describe them. */
#pragma once

#include "base/record.h"

typedef enum { BUILT_FOR_UNKNOWN, BUILT_FOR_CUDA, BUILT_FOR_CPU, BUILT_FOR_OTHER } BuiltFor;
typedef enum { TRIAL_NOT_ASKED, TRIAL_SKIPPED, TRIAL_PASSED, TRIAL_FAILED, TRIAL_IMPORTED } TrialStatus;

typedef enum {
    PROBLEM_UNKNOWN,
    PROBLEM_NO_LIBRARY,
    PROBLEM_BROKEN_LIBRARY,
    PROBLEM_NO_SYMBOL, /* or no symbol version */
    PROBLEM_OWN_CHECK, /* the package compares versions itself */
    PROBLEM_NO_BUILD,  /* it holds no library for the framework's CUDA */
    PROBLEM_OTHER_PYTHON,
    PROBLEM_NO_PACKAGE,
} ImportProblem;

/* What stops working, from least to most. */
typedef enum { BREAKS_NOTHING, BREAKS_PART, BREAKS_USE, BREAKS_IMPORT } Breaks;
extern const char *const BREAKS_NAMES[];

/* Why a package will not load. */
typedef struct {
    ImportProblem problem;
    Breaks breaks;
    const char *file;    /* that needs what is missing */
    const char *library; /* the name of the one that is missing, broken or without the symbol */
    const char *symbol, *symbol_version;
    const char *found, *via; /* the copy that the loader takes, and by what; or one that it does not reach */
    const char *hidden;      /* the environment's own copy, which would do */
    const char *provider, *provider_version; /* the package that holds the copy, or should */
    bool of_cuda;                            /* the library is one of NVIDIA's */
    bool of_driver;                          /* the library comes with the driver */
    bool of_framework;                       /* or with the framework that the package extends */
    bool works_after_framework;
    const char *detail;  /* what is wrong with a broken library, or what a check compares */
    Version have, wants; /* of a check, or of Python */
    const char *pin;     /* the package's requirement on the provider, when that is not met */
    TextList unmet;      /* requirements that would repair it */
} ImportFailure;

/* A framework, or another package with GPU code. */
typedef struct {
    const char *name; /* as in manifests/frameworks.json, or else the package's */
    const char *version, *path;
    const char *package, *module; /* to install, and to import */
    const char *installer;        /* "conda", or "local" for one that no index can give back */
    const char *after;            /* the framework that is imported first */
    BuiltFor built_for;
    Version cuda; /* often the major alone */
    IntList architectures, ptx;
    Truth loads;
    bool lacks_driver;         /* for which `loads` is unknown */
    bool is_prebuilt;          /* its wheel was built elsewhere */
    bool ignores_library_path; /* it loads all its CUDA libraries at import, and none from LD_LIBRARY_PATH */
    ImportFailure *failure;
    TextList files;    /* those that its import opens; not stored */
    TrialStatus trial; /* of --deep */
    const char *trial_detail;
    bool import_failed; /* in the trial */
} Framework;
typedef VEC(Framework) FrameworkList;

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

/* What Triton lacks to build the small C module through which it starts each kernel. */
typedef struct {
    bool no_compiler, no_driver_library, no_link_library, no_ptxas;
    const char *missing_header;
    const char *compiler; /* one on PATH that would do */
} TritonNeeds;

typedef struct {
    const char *path; /* the interpreter; NULL when the folder has none */
    const char *prefix;
    Version version;
    const char *selected_by; /* "--python", "VIRTUAL_ENV", "CONDA_PREFIX", "project" or "PATH" */
    bool isolated;           /* a virtual, conda or embedded environment */
    bool made_by_uv;
    const char *conda; /* in a conda environment: conda, mamba or micromamba, whichever is there */
    const char *lock_file, *locked_by; /* the project's, and its tool */
    const char
        *untrusted; /* what another user can change in it, for which root will not start it; not stored */
    bool is_read;   /* its packages are; not stored */
    Truth has_pip;
    FrameworkList frameworks, gpu_packages;
    TritonNeeds *triton;
    VEC(PythonPackage) packages; /* NVIDIA's wheels, and the frameworks' own */
    Truth has_cudnn;             /* anywhere that a framework would look */
    Cudnn *cudnn;                /* the wheel's */
    Cudnn *cudnn_ahead;          /* a different one that LD_LIBRARY_PATH puts before it */
    ShadowingLibrary *library_ahead;
} Python;

extern const RecordType framework_type, python_type;

/* Among the frameworks and the other packages. Takes a NULL environment. */
const Framework *python_framework(const Python *python, const char *name);
/* The frameworks, and then the other packages. */
typedef VEC(Framework *) FrameworkPointers;
FrameworkPointers python_all(Arena *arena, const Python *python);
/* 2.11.0 of 2.11.0+cu130 */
Version framework_release(Arena *arena, const Framework *framework);
/* "PyTorch 2.11.0+cu130" */
const char *framework_title(Arena *arena, const Framework *framework);

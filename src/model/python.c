#include "model/python.h"

#include "base/pattern.h"

static const char *const BUILT_FOR_NAMES[] = {"", "cuda", "cpu", "other", NULL};
static const char *const TRIAL_NAMES[] = {"", "skipped", "passed", "failed", "imported", NULL};
static const char *const PROBLEM_NAMES[] = {"",          "no-library", "broken-library", "no-symbol",
                                            "own-check", "no-build",   "other-python",   "no-package",
                                            NULL};
const char *const BREAKS_NAMES[] = {"", "part", "use", "import", NULL};

static const Field FAILURE_FIELDS[] = {
    {FIELD(ImportFailure, problem, FIELD_ENUM), .names = PROBLEM_NAMES},
    {FIELD(ImportFailure, breaks, FIELD_ENUM), .names = BREAKS_NAMES},
    {FIELD(ImportFailure, file, FIELD_TEXT)},
    {FIELD(ImportFailure, library, FIELD_TEXT)},
    {FIELD(ImportFailure, symbol, FIELD_TEXT)},
    {FIELD(ImportFailure, symbol_version, FIELD_TEXT)},
    {FIELD(ImportFailure, found, FIELD_TEXT)},
    {FIELD(ImportFailure, via, FIELD_TEXT)},
    {FIELD(ImportFailure, hidden, FIELD_TEXT)},
    {FIELD(ImportFailure, provider, FIELD_TEXT)},
    {FIELD(ImportFailure, provider_version, FIELD_TEXT)},
    {FIELD(ImportFailure, of_cuda, FIELD_BOOL)},
    {FIELD(ImportFailure, of_driver, FIELD_BOOL)},
    {FIELD(ImportFailure, of_framework, FIELD_BOOL)},
    {FIELD(ImportFailure, works_after_framework, FIELD_BOOL)},
    {FIELD(ImportFailure, detail, FIELD_TEXT)},
    {FIELD(ImportFailure, have, FIELD_VERSION)},
    {FIELD(ImportFailure, wants, FIELD_VERSION)},
    {FIELD(ImportFailure, pin, FIELD_TEXT)},
    {FIELD(ImportFailure, unmet, FIELD_TEXTS)},
};
static const RecordType failure_type = RECORD_TYPE(ImportFailure, FAILURE_FIELDS);

static const Field FRAMEWORK_FIELDS[] = {
    {FIELD(Framework, name, FIELD_TEXT), .required = true},
    {FIELD(Framework, version, FIELD_TEXT)},
    {FIELD(Framework, path, FIELD_TEXT)},
    {FIELD(Framework, package, FIELD_TEXT)},
    {FIELD(Framework, module, FIELD_TEXT)},
    {FIELD(Framework, installer, FIELD_TEXT)},
    {FIELD(Framework, after, FIELD_TEXT)},
    {FIELD(Framework, built_for, FIELD_ENUM), .names = BUILT_FOR_NAMES},
    {FIELD(Framework, cuda, FIELD_VERSION)},
    {FIELD(Framework, architectures, FIELD_INTS)},
    {FIELD(Framework, ptx, FIELD_INTS)},
    {FIELD(Framework, loads, FIELD_TRUTH)},
    {FIELD(Framework, ignores_library_path, FIELD_BOOL)},
    {FIELD(Framework, lacks_driver, FIELD_BOOL)},
    {FIELD(Framework, is_prebuilt, FIELD_BOOL)},
    {FIELD(Framework, failure, FIELD_POINTER), .type = &failure_type},
    {FIELD(Framework, trial, FIELD_ENUM), .names = TRIAL_NAMES},
    {FIELD(Framework, trial_detail, FIELD_TEXT)},
    {FIELD(Framework, import_failed, FIELD_BOOL)},
};
const RecordType framework_type = RECORD_TYPE(Framework, FRAMEWORK_FIELDS);

static const Field PACKAGE_FIELDS[] = {
    {FIELD(PythonPackage, name, FIELD_TEXT), .required = true},
    {FIELD(PythonPackage, version, FIELD_TEXT), .required = true},
    {FIELD(PythonPackage, cuda, FIELD_INT)},
};
static const RecordType package_type = RECORD_TYPE(PythonPackage, PACKAGE_FIELDS);

static const Field CUDNN_FIELDS[] = {
    {FIELD(Cudnn, folder, FIELD_TEXT), .required = true},
    {FIELD(Cudnn, version, FIELD_VERSION)},
};
static const RecordType cudnn_type = RECORD_TYPE(Cudnn, CUDNN_FIELDS);

static const Field SHADOWING_FIELDS[] = {
    {FIELD(ShadowingLibrary, path, FIELD_TEXT), .required = true},
    {FIELD(ShadowingLibrary, version, FIELD_VERSION)},
    {FIELD(ShadowingLibrary, own_version, FIELD_VERSION)},
};
static const RecordType shadowing_type = RECORD_TYPE(ShadowingLibrary, SHADOWING_FIELDS);

static const Field TRITON_FIELDS[] = {
    {FIELD(TritonNeeds, no_compiler, FIELD_BOOL)},     {FIELD(TritonNeeds, no_driver_library, FIELD_BOOL)},
    {FIELD(TritonNeeds, no_link_library, FIELD_BOOL)}, {FIELD(TritonNeeds, no_ptxas, FIELD_BOOL)},
    {FIELD(TritonNeeds, missing_header, FIELD_TEXT)},  {FIELD(TritonNeeds, compiler, FIELD_TEXT)},
};
static const RecordType triton_type = RECORD_TYPE(TritonNeeds, TRITON_FIELDS);

static const Field PYTHON_FIELDS[] = {
    {FIELD(Python, path, FIELD_TEXT)},
    {FIELD(Python, prefix, FIELD_TEXT), .required = true},
    {FIELD(Python, version, FIELD_VERSION)},
    {FIELD(Python, selected_by, FIELD_TEXT)},
    {FIELD(Python, isolated, FIELD_BOOL)},
    {FIELD(Python, made_by_uv, FIELD_BOOL)},
    {FIELD(Python, conda, FIELD_TEXT)},
    {FIELD(Python, lock_file, FIELD_TEXT)},
    {FIELD(Python, locked_by, FIELD_TEXT)},
    {FIELD(Python, has_pip, FIELD_TRUTH)},
    {FIELD(Python, frameworks, FIELD_RECORDS), .type = &framework_type},
    {FIELD(Python, gpu_packages, FIELD_RECORDS), .type = &framework_type},
    {FIELD(Python, triton, FIELD_POINTER), .type = &triton_type},
    {FIELD(Python, packages, FIELD_RECORDS), .type = &package_type},
    {FIELD(Python, has_cudnn, FIELD_TRUTH)},
    {FIELD(Python, cudnn, FIELD_POINTER), .type = &cudnn_type},
    {FIELD(Python, cudnn_ahead, FIELD_POINTER), .type = &cudnn_type},
    {FIELD(Python, library_ahead, FIELD_POINTER), .type = &shadowing_type},
};
const RecordType python_type = RECORD_TYPE(Python, PYTHON_FIELDS);

const Framework *python_framework(const Python *python, const char *name) {
    if (!python) return NULL;
    VEC_EACH (const Framework, framework, python->frameworks)
        if (text_equals(framework->name, name)) return framework;
    VEC_EACH (const Framework, package, python->gpu_packages)
        if (text_equals(package->name, name)) return package;
    return NULL;
}

FrameworkPointers python_all(Arena *arena, const Python *python) {
    FrameworkPointers all = {0};
    VEC_EACH (Framework, framework, python->frameworks) VEC_PUSH(arena, all, framework);
    VEC_EACH (Framework, package, python->gpu_packages) VEC_PUSH(arena, all, package);
    return all;
}

Version framework_release(Arena *arena, const Framework *framework) {
    return pattern_version(arena, "\\A\\d+(?:\\.\\d+)*", framework->version);
}

const char *framework_title(Arena *arena, const Framework *framework) {
    return framework->version ? text_format(arena, "%s %s", framework->name, framework->version)
                              : framework->name;
}

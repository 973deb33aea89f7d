#include "model/python.h"

static const char *const BUILT_FOR_NAMES[] = {"", "cuda", "cpu", "other", NULL};
static const char *const TRIAL_NAMES[] = {"", "skipped", "passed", "failed", NULL};

static const Field FRAMEWORK_FIELDS[] = {
    {FIELD(Framework, name, FIELD_TEXT), .required = true},
    {FIELD(Framework, version, FIELD_TEXT)},
    {FIELD(Framework, path, FIELD_TEXT)},
    {FIELD(Framework, built_for, FIELD_ENUM), .names = BUILT_FOR_NAMES},
    {FIELD(Framework, cuda, FIELD_VERSION)},
    {FIELD(Framework, architectures, FIELD_INTS)},
    {FIELD(Framework, ptx, FIELD_INTS)},
    {FIELD(Framework, trial, FIELD_ENUM), .names = TRIAL_NAMES},
    {FIELD(Framework, trial_detail, FIELD_TEXT)},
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

static const Field PYTHON_FIELDS[] = {
    {FIELD(Python, path, FIELD_TEXT)},
    {FIELD(Python, prefix, FIELD_TEXT), .required = true},
    {FIELD(Python, version, FIELD_VERSION)},
    {FIELD(Python, selected_by, FIELD_TEXT)},
    {FIELD(Python, isolated, FIELD_BOOL)},
    {FIELD(Python, has_pip, FIELD_TRUTH)},
    {FIELD(Python, frameworks, FIELD_RECORDS), .type = &framework_type},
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
    return NULL;
}

const char *framework_title(Arena *arena, const Framework *framework) {
    return framework->version ? text_format(arena, "%s %s", framework->name, framework->version)
                              : framework->name;
}

#include "knowledge/frameworks.h"

static const Field CLUE_FIELDS[] = {
    {FIELD(FileClue, file, FIELD_TEXT)},
    {FIELD(FileClue, pattern, FIELD_TEXT), .required = true},
};
static const RecordType clue_type = RECORD_TYPE(FileClue, CLUE_FIELDS);

static const Field BUILD_FIELDS[] = {
    {FIELD(FrameworkBuild, cuda, FIELD_VERSION), .required = true},
    {FIELD(FrameworkBuild, os, FIELD_ENUM), .names = OS_NAMES},
    {FIELD(FrameworkBuild, min_sm, FIELD_INT)},
    {FIELD(FrameworkBuild, max_sm, FIELD_INT)},
    {FIELD(FrameworkBuild, install, FIELD_TEXT), .required = true},
    {FIELD(FrameworkBuild, uv_backend, FIELD_TEXT)},
};
static const RecordType build_type = RECORD_TYPE(FrameworkBuild, BUILD_FIELDS);

static const Field ROW_FIELDS[] = {
    {FIELD(FrameworkRow, name, FIELD_TEXT), .required = true},
    {FIELD(FrameworkRow, module, FIELD_TEXT), .required = true},
    {FIELD(FrameworkRow, extends, FIELD_TEXT)},
    {FIELD_AS("package_pattern", FrameworkRow, packages, FIELD_TEXT), .required = true},
    {FIELD(FrameworkRow, builds_extensions, FIELD_BOOL)},
    {FIELD(FrameworkRow, needs_cudnn, FIELD_BOOL)},
    {FIELD(FrameworkRow, cpu_by_default, FIELD_BOOL)},
    {FIELD(FrameworkRow, version, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, other, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, cpu, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, cuda, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, architectures, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, ptx, FIELD_RECORDS), .type = &clue_type},
    {FIELD(FrameworkRow, builds, FIELD_RECORDS), .type = &build_type},
};
const RecordType framework_row_type = RECORD_TYPE(FrameworkRow, ROW_FIELDS);

const FrameworkRow *frameworks_row(const FrameworksManifest *manifest, const char *name) {
    VEC_EACH (const FrameworkRow, row, manifest->rows)
        if (text_equals(row->name, name)) return row;
    return NULL;
}

const Framework *framework_with_extensions(const FrameworksManifest *manifest, const Python *python) {
    VEC_EACH (const FrameworkRow, row, manifest->rows) {
        const Framework *framework = python_framework(python, row->name);
        if (row->builds_extensions && framework && version_known(framework->cuda)) return framework;
    }
    return NULL;
}

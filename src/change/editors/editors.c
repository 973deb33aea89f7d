#include "change/editors/editors.h"

#include "base/pattern.h"
#include "facts/home/settings.h"

#include <string.h>

static const Field EDITOR_FIELDS[] = {
    {FIELD(Editor, name, FIELD_TEXT), .required = true},
    {FIELD(Editor, title, FIELD_TEXT), .required = true},
    {FIELD(Editor, aliases, FIELD_TEXTS)},
    {FIELD(Editor, parts, FIELD_TEXTS)},
    {FIELD(Editor, programs, FIELD_TEXTS)},
    {FIELD(Editor, places, FIELD_TEXTS)},
};
static const RecordType editor_type = RECORD_TYPE(Editor, EDITOR_FIELDS);

static const Field FLOOR_FIELDS[] = {
    {FIELD(ClangdFloor, toolkit, FIELD_RECORD), .type = &version_range_type},
    {FIELD(ClangdFloor, min, FIELD_VERSION)},
};
static const RecordType floor_type = RECORD_TYPE(ClangdFloor, FLOOR_FIELDS);

static const Field MANIFEST_FIELDS[] = {
    {FIELD(EditorManifest, editors, FIELD_RECORDS), .type = &editor_type},
    {FIELD(EditorManifest, clangd, FIELD_RECORDS), .type = &floor_type},
    {FIELD(EditorManifest, conforming_preprocessor_from, FIELD_VERSION)},
    {FIELD(EditorManifest, stand_in_headers, FIELD_TEXTS)},
    {FIELD(EditorManifest, nvcc_flags, FIELD_TEXTS)},
    {FIELD(EditorManifest, clang_flags, FIELD_TEXTS)},
};
static const RecordType manifest_type = RECORD_TYPE(EditorManifest, MANIFEST_FIELDS);

bool editors_load(Arena *arena, EditorManifest *manifest, Error *err) {
    *manifest = (EditorManifest){0};
    return manifests_read(arena, "editors", &manifest_type, manifest, err);
}

const Editor *editor_named(Arena *arena, const EditorManifest *manifest, const char *name, Error *err) {
    const char *wanted = text_lower(arena, name);
    TextList names = {0};
    VEC_EACH (const Editor, editor, manifest->editors) {
        if (text_equals(editor->name, wanted) || text_list_has(editor->aliases, wanted)) return editor;
        VEC_PUSH(arena, names, editor->name);
    }
    error_unknown(arena, "editor", name, names, err);
    return NULL;
}

bool editor_is_installed(const Machine *machine, const Editor *editor) {
    VEC_EACH (const Text, program, editor->programs)
        if (machine_find_program(machine, machine_path(machine), *program)) return true;
    VEC_EACH (const Text, place, editor->places) {
        const char *variable = pattern_capture(machine->arena, "^%(\\w+)%", *place);
        const char *start =
            variable ? machine_variable(machine, variable) : settings_user_folder(&machine->env);
        if (machine_glob(machine, start, *place + strcspn(*place, "/")).len) return true;
    }
    return false;
}

/* manifests/editors.json, whose schema describes each field. */
#pragma once

#include "facts/machine/machine.h"

typedef struct {
    const char *name, *title;
    TextList aliases, parts, programs, places;
} Editor;
typedef VEC(Editor) EditorList;

typedef struct {
    VersionRange toolkit;
    Version min;
} ClangdFloor;

typedef struct {
    EditorList editors;
    VEC(ClangdFloor) clangd;
    Version conforming_preprocessor_from;
    TextList stand_in_headers, nvcc_flags, clang_flags;
} EditorManifest;

bool editors_load(Arena *arena, EditorManifest *manifest, Error *err);
/* By its name or an alias, in any letter case. NULL, with ERR_USAGE, for one that is unknown. */
const Editor *editor_named(Arena *arena, const EditorManifest *manifest, const char *name, Error *err);
/* Whether one of its programs or places is there. */
bool editor_is_installed(const Machine *machine, const Editor *editor);

#include "change/editors/ide.h"

#include "change/editors/parts.h"

static const struct {
    const char *name;
    void (*plan)(Workspace *space);
    bool per_project, windows_only, any_toolkit;
} PARTS[] = {
    {"vs", plan_visual_studio, .windows_only = true},
    {"visual-assist", plan_visual_assist, .windows_only = true},
    {"vscode", plan_vscode, .per_project = true},
    {"clangd", plan_clangd, .per_project = true},
    {"cmake", plan_presets, .per_project = true},
    {"vim", plan_vim, .any_toolkit = true},
    {"neovim", plan_neovim, .any_toolkit = true},
    {"emacs", plan_emacs, .any_toolkit = true},
    {"notepad++", plan_notepad, .windows_only = true, .any_toolkit = true},
};

static bool find_named(Arena *arena, const EditorManifest *manifest, TextList names, bool windows,
                       EditorList *editors, Error *err) {
    VEC_EACH (const Text, name, names) {
        const Editor *editor = editor_named(arena, manifest, *name, err);
        if (!editor) return false;
        for (size_t i = 0; i < COUNT_OF(PARTS); i++)
            if (PARTS[i].windows_only && !windows && text_list_has(editor->parts, PARTS[i].name))
                return error_set(err, ERR_USAGE, "%s can be set up only on Windows", editor->title);
        VEC_PUSH(arena, *editors, *editor);
    }
    return true;
}

bool ide_check_names(Arena *arena, TextList names, bool windows, bool *needs_toolkit, Error *err) {
    EditorManifest manifest;
    EditorList editors = {0};
    if (!editors_load(arena, &manifest, err) || !find_named(arena, &manifest, names, windows, &editors, err))
        return false;
    *needs_toolkit = !names.len;
    VEC_EACH (const Editor, editor, editors)
        for (size_t i = 0; i < COUNT_OF(PARTS); i++)
            if (!PARTS[i].any_toolkit && text_list_has(editor->parts, PARTS[i].name)) *needs_toolkit = true;
    return true;
}

static bool is_installed(const Workspace *space, const Editor *editor) {
    if (text_list_has(editor->parts, "vs")) return studios_with_cpp(space).len;
    if (text_list_has(editor->parts, "visual-assist")) return visual_assist_keys(space).len;
    if (text_list_has(editor->parts, "cmake") && !project_has(space, "CMakeLists.txt")) return false;
    return editor_is_installed(&space->machine, editor);
}

/* Plans each part once, however many editors read it. False when none of the editor's parts applies. */
static bool plan_editor(Workspace *space, const Editor *editor, TextList *planned) {
    bool covered = false;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (!text_list_has(editor->parts, PARTS[i].name) || (PARTS[i].per_project && !space->folder))
            continue;
        if (!text_list_has(*planned, PARTS[i].name)) PARTS[i].plan(space);
        text_list_add_new(space->arena, planned, PARTS[i].name);
        covered = true;
    }
    return covered;
}

bool ide_plan(const IdeRequest *request, Plan *plan, IdeOutcome *outcome, Error *err) {
    Arena *arena = request->lookup->arena;
    EditorList editors = {0};
    TextList planned = {0}, skipped = {0};
    Workspace *space = workspace_open(request, plan, err);
    if (!space ||
        !find_named(arena, &space->manifest, request->editors, request->lookup->env.windows, &editors, err))
        return false;
    if (!request->editors.len)
        VEC_EACH (const Editor, editor, space->manifest.editors)
            if (is_installed(space, editor)) VEC_PUSH(arena, editors, *editor);
    if (space->toolkit) {
        project_recognise(space);
        plan_machine_files(space);
    }
    *outcome = (IdeOutcome){0};
    VEC_EACH (const Editor, editor, editors)
        text_list_add_new(arena, plan_editor(space, editor, &planned) ? &outcome->titles : &skipped,
                          editor->title);
    if (skipped.len)
        workspace_note(space, "For %s, run 'cudaenv ide' in a project's folder, or name the editor.",
                       text_join(arena, skipped, ", "));
    outcome->notes = space->notes;
    return true;
}

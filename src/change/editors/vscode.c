/* A project's .vscode folder, for Microsoft's C/C++ extension and NVIDIA's Nsight. */
#include "change/editors/parts.h"

#include "base/path.h"
#include "formats/jsonc.h"

/* Merges NAME.json and then, when it is given, NAME-VARIANT.json. Gives the new text, or NULL when it stays.
 */
static const char *merge_file(Workspace *space, const char *name, const char *variant) {
    Arena *arena = space->arena;
    FileState file = project_output(space, text_format(arena, ".vscode/%s.json", name));
    Error why;
    const char *text =
        merge_template(space, file.text, text_format(arena, "editors/vscode/%s.json", name), &why);
    if (text && variant)
        text =
            merge_template(space, text, text_format(arena, "editors/vscode/%s-%s.json", name, variant), &why);
    put_edit(space, &file, text, &why);
    return text_equals(text, file.text) ? NULL : text;
}

static void plan_intellisense(Workspace *space) {
    const char *text = merge_file(space, "c_cpp_properties", NULL);
    JsoncValue root;
    if (!text || !jsonc_scan(space->arena, text, &root, NULL)) return;
    const JsoncValue *configurations = jsonc_member(&root, "configurations");
    if (configurations && configurations->first != configurations->last)
        workspace_note(space, "In VS Code, run \"C/C++: Select a Configuration\" and choose cudaenv.");
}

static void plan_debugging(Workspace *space, const char *variant) {
    const Machine *machine = &space->machine;
    const char *own = path_join(space->arena, space->toolkit->bin, "cuda-gdb");
    const char *found =
        machine_has(machine, own) ? own : machine_find_program(machine, machine_path(machine), "cuda-gdb");
    workspace_set(space, "debugger", text_or(found, own));
    merge_file(space, "launch", variant);
    if (found) return;
    if (text_equals(space->toolkit->origin, "cudaenv"))
        workspace_note(space,
                       "Debugging in VS Code needs cuda-gdb. Add it with: cudaenv install %s --with gdb",
                       toolkit_name(space->toolkit).text);
    else workspace_note(space, "Debugging in VS Code needs cuda-gdb, which this toolkit lacks.");
}

void plan_vscode(Workspace *space) {
    const char *build = space->kinds & PROJECT_CMAKE ? "cmake" : space->kinds & PROJECT_MAKE ? "make" : NULL;
    merge_file(space, "settings", NULL);
    merge_file(space, "extensions", NULL);
    plan_intellisense(space);
    merge_file(space, "tasks", build);
    architectures_note(space);
    /* Windows has no cuda-gdb. */
    if (!space->machine.env.windows)
        plan_debugging(space, build && workspace_get(space, "name") ? "project" : NULL);
}

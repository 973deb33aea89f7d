#include "workflows/editors.h"

#include "base/path.h"
#include "platform/system.h"
#include "workflows/toolkit_warnings.h"

/* Fills in all of the request but its folder and editors. */
static bool begin(const Context *context, const EditorOptions *options, const char *command,
                  TextList operands, bool needs_toolkit, Change *change, EditorResult *result, Error *err) {
    ToolkitLookup *lookup = ARENA_NEW(context->arena, ToolkitLookup);
    Choice *choice = ARENA_NEW(context->arena, Choice);
    result->request = (IdeRequest){context->manifests, lookup, .architectures = options->architectures};
    if (!context_lookup(context, lookup, err) ||
        !change_prepare(context, command, operands, lookup->settings->home, change, err))
        return false;
    /* The user may yet say no. */
    lookup->read_only = true;
    if (!needs_toolkit && !options->toolkit && !options->architectures.len) return true;
    result->request.choice = choice;
    if (!lookup_in_order(lookup, options->toolkit, choice, err)) return false;
    warn_of_caution(context, choice);
    return true;
}

static bool looks_like_project(const Context *context, const char *folder) {
    static const char *const SIGNS[] = {".git",     ".vscode", ".clangd", PIN_FILE, "CMakeLists.txt",
                                        "Makefile", "*.sln",   "*.cu",    "*/*.cu"};
    Arena *arena = context->arena;
    const char *home =
        text_or(environment_get(&context->env, context->env.windows ? "USERPROFILE" : "HOME"), NULL);
    /* Files there would reach every project below. */
    if (text_equals(folder, path_parent(arena, folder)) || fs_leads_to(arena, home, folder)) return false;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (machine_glob(&(Machine){.arena = arena, .env = context->env}, folder, SIGNS[i]).len) return true;
    return !fs_list(arena, folder).len;
}

bool set_up_editors(const Context *context, const EditorOptions *options, TextList names,
                    EditorResult *result, Error *err) {
    Change change;
    bool needs_toolkit = false;
    *result = (EditorResult){0};
    if (!ide_check_names(context->arena, names, context->env.windows, &needs_toolkit, err) ||
        !begin(context, options, "ide", names, needs_toolkit, &change, result, err))
        return false;
    const char *here = system_working_folder(context->arena);
    result->request.folder = here && (names.len || looks_like_project(context, here)) ? here : NULL;
    result->request.editors = names;
    if (!ide_plan(&result->request, &result->plan, &result->outcome, err)) return false;
    result->planned = true;
    bool asks = !context->dry_run && !context->yes && result->plan.actions.len;
    if (asks) options->show(context, &result->plan);
    return (!asks || context_confirm(context, err)) && change_perform(context, &change, &result->plan, err);
}

bool new_project(const Context *context, const EditorOptions *options, const char *folder,
                 const char *template, EditorResult *result, Error *err) {
    Change change;
    *result = (EditorResult){0};
    if (!begin(context, options, "new", text_list_of(&folder), true, &change, result, err)) return false;
    result->request.folder =
        machine_absolute(&(Machine){.arena = context->arena, .env = context->env}, folder);
    if (!scaffold_plan(&result->request, template, &result->plan, &result->outcome, err)) return false;
    /* With --arch the project may well be for another machine. */
    if (!options->architectures.len) warn_if_incompatible(context, result->request.choice);
    result->planned = true;
    return change_perform(context, &change, &result->plan, err);
}

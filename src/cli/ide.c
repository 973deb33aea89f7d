#include "cli/editing.h"

#include "base/path.h"
#include "facts/machine/machine.h"
#include "platform/system.h"

static const Option OPTIONS[] = {OPTION_CHOOSE_TOOLKIT, OPTION_ARCH, {0}};

static bool looks_like_project(const Invocation *call, const char *folder) {
    static const char *const SIGNS[] = {".git",     ".vscode", ".clangd", PIN_FILE, "CMakeLists.txt",
                                        "Makefile", "*.sln",   "*.cu",    "*/*.cu"};
    Arena *arena = call->arena;
    const char *home = text_or(environment_get(&call->env, call->env.windows ? "USERPROFILE" : "HOME"), NULL);
    /* Files there would reach every project below. */
    if (text_equals(folder, path_parent(arena, folder)) ||
        (home && path_equals(arena, fs_real_path(arena, folder), fs_real_path(arena, home))))
        return false;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (machine_glob(&(Machine){.arena = arena, .env = call->env}, folder, SIGNS[i]).len) return true;
    return !fs_list(arena, folder).len;
}

static const char *conclusion(Arena *arena, const IdeRequest *request, const Plan *plan, TextList editors) {
    if (plan->left_to_user.len) return "";
    if (!editors.len) return "No editor was set up. Name one, as in 'cudaenv ide vscode'.\n";
    return text_format(arena, "%s for CUDA%s: %s.%s\n", plan->actions.len ? "Set up" : "Already set up",
                       request->choice ? text_format(arena, " %s", request->choice->name.text) : "",
                       text_join(arena, editors, ", "),
                       plan->actions.len ? " Restart any editor that is open." : "");
}

static int run(Invocation *call) {
    IdeRequest request;
    IdeOutcome outcome;
    Change change;
    Plan plan = {0};
    Error err;
    if (!editing_begin(call, "ide", ide_needs_toolkit(call->arena, call->operands), &change, &request, &err))
        return print_error(call->arena, &err);
    const char *here = system_working_folder(call->arena);
    request.folder = here && (call->operands.len || looks_like_project(call, here)) ? here : NULL;
    request.editors = call->operands;
    if (!ide_plan(&request, &plan, &outcome, &err)) return print_error(call->arena, &err);
    int status = carry_out(call, &change, plan, ASK_FIRST | FAIL_IF_ANY_LEFT,
                           conclusion(call->arena, &request, &plan, outcome.editors));
    bool declined = plan.actions.len && !change.entry.steps.len && !option_value(call, "dry-run");
    return declined ? status : print_for_people(call, notes_text(call, outcome.notes), status);
}

const Command ide_command = {
    .name = "ide",
    .operands = "[NAME...]",
    .summary = "Make editors understand CUDA: those that are installed, or those named",
    .details = "Run it in a project's folder. The names are vs, visual-assist, vscode, clangd, helix, zed,\n"
               "cmake, clion, vim, neovim, emacs and notepad++. Your settings and comments stay, and\n"
               "'cudaenv undo' takes it all back. Run it again after a change of toolkit.",
    .options = OPTIONS,
    .run = run,
    .flags = CHANGES | REPORTS,
};

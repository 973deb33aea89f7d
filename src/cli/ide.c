#include "cli/options.h"

static const Option OPTIONS[] = {OPTION_CHOOSE_TOOLKIT, OPTION_ARCH, {0}};

static const char *conclusion(Arena *arena, const IdeRequest *request, const Plan *plan, TextList editors) {
    if (plan->left_to_user.len) return "";
    if (!editors.len) return "No editor was set up. Name one, as in 'cudaenv ide vscode'.\n";
    return text_format(arena, "%s for CUDA%s: %s.%s\n", plan->actions.len ? "Set up" : "Already set up",
                       request->choice ? text_format(arena, " %s", request->choice->name.text) : "",
                       text_join(arena, editors, ", "),
                       plan->actions.len ? " Restart any editor that is open." : "");
}

static int run(Invocation *call) {
    Context context = context_of(call);
    EditorOptions options;
    EditorResult result;
    Error err;
    if (!read_editor_options(call, &options, &err)) return print_error(call->arena, &err);
    if (!set_up_editors(&context, &options, call->operands, &result, &err))
        return result.planned ? print_plan_error(call, &result.plan, &err) : print_error(call->arena, &err);
    int status = print_plan(call, &result.plan,
                            conclusion(call->arena, &result.request, &result.plan, result.outcome.titles),
                            !context.dry_run && result.plan.left_to_user.len ? STATUS_FAILED : STATUS_OK);
    return print_for_people(call, notes_text(call, result.outcome.notes), status);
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
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

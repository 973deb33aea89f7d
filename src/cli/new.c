#include "cli/options.h"

#include "base/path.h"
#include "base/quote.h"
#include "platform/system.h"

static const Option OPTIONS[] = {
    {"template", "cmake|make|vs", "how it is built; by default, a way that this machine has"},
    OPTION_CHOOSE_TOOLKIT,
    OPTION_ARCH,
    {0},
};

static const char *conclusion(const Invocation *call, const IdeRequest *request, const IdeOutcome *project) {
    Arena *arena = call->arena;
    const char *typed = call->operands.items[0];
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s\nThe %s project for CUDA %s is ready. To build and run it:\n",
                  notes_text(call, project->notes), project->titles.items[0], request->choice->name.text);
    if (!path_equals(arena, request->folder, system_working_folder(arena)))
        buffer_format(&text, FIX_COMMAND_INDENT "cd %s\n",
                      text_printable(arena, (call->env.windows ? quote_windows_argument : quote_sh)(
                                                arena, *typed == '-' ? request->folder : typed)));
    VEC_EACH (const Text, command, project->commands)
        buffer_format(&text, FIX_COMMAND_INDENT "%s\n", *command);
    return buffer_text(&text);
}

static int run(Invocation *call) {
    Context context = context_of(call);
    EditorOptions options;
    EditorResult result;
    Error err;
    if (call->operands.len != 1 || !*call->operands.items[0])
        return print_usage_error(call, "new takes one folder, as in 'cudaenv new hello'");
    if (!read_editor_options(call, &options, &err)) return print_error(call->arena, &err);
    if (!new_project(&context, &options, call->operands.items[0], option_value(call, "template"), &result,
                     &err))
        return result.planned ? print_plan_error(call, &result.plan, &err) : print_error(call->arena, &err);
    int status = print_plan(call, &result.plan, conclusion(call, &result.request, &result.outcome),
                            !context.dry_run && result.plan.left_to_user.len ? STATUS_FAILED : STATUS_OK);
    return call->json ? print_for_people(call, notes_text(call, result.outcome.notes), status) : status;
}

const Command new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "Start a small CUDA project that builds at once",
    .details = "It has error checking, this machine's architectures, and the files for VS Code and clangd.\n"
               "The folder may exist; no source or build file in it is replaced.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};

#include "cli/editing.h"
#include "cli/misfit.h"

#include "base/path.h"
#include "base/quote.h"
#include "change/editors/scaffold.h"
#include "facts/machine/machine.h"
#include "model/finding.h"
#include "platform/system.h"

static const Option OPTIONS[] = {
    {"template", "cmake|make|vs", "how it is built; by default, a way that this machine has"},
    OPTION_CHOOSE_TOOLKIT,
    OPTION_ARCH,
    {0},
};

static const char *conclusion(const Invocation *call, const IdeRequest *request, const Scaffold *scaffold) {
    Arena *arena = call->arena;
    const char *typed = call->operands.items[0];
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s\nThe %s project for CUDA %s is ready. To build and run it:\n",
                  notes_text(call, scaffold->notes), scaffold->title, request->choice->name.text);
    if (!path_equals(arena, request->folder, system_working_folder(arena)))
        buffer_format(&text, FIX_COMMAND_INDENT "cd %s\n",
                      text_printable(arena, (call->env.windows ? quote_windows_argument : quote_sh)(
                                                arena, *typed == '-' ? request->folder : typed)));
    VEC_EACH (const Text, command, scaffold->commands)
        buffer_format(&text, FIX_COMMAND_INDENT "%s\n", *command);
    return buffer_text(&text);
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    IdeRequest request;
    Scaffold scaffold;
    Change change;
    Plan plan = {0};
    Error err;
    if (call->operands.len != 1 || !*call->operands.items[0]) {
        error_set(&err, ERR_USAGE, "new takes one folder, as in 'cudaenv new hello'");
        return print_error(arena, &err);
    }
    if (!editing_begin(call, "new", true, &change, &request, &err)) return print_error(arena, &err);
    request.folder = machine_absolute(&(Machine){.arena = arena, .env = call->env}, call->operands.items[0]);
    if (!scaffold_plan(&request, option_value(call, "template"), &plan, &scaffold, &err))
        return print_error(arena, &err);
    /* With --arch the project may well be for another machine. */
    if (!request.architectures.len) print_misfit(call, request.choice);
    int status = carry_out(call, &change, plan, FAIL_IF_ANY_LEFT, conclusion(call, &request, &scaffold));
    return call->json ? print_for_people(call, notes_text(call, scaffold.notes), status) : status;
}

const Command new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "Start a small CUDA project that builds at once",
    .details = "It has error checking, this machine's architectures, and the files for VS Code and clangd.\n"
               "The folder may exist; no source or build file in it is replaced.",
    .options = OPTIONS,
    .run = run,
    .flags = CHANGES | REPORTS,
};

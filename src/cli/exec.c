#include "cli/switching.h"

#include "change/shells/switch.h"
#include "platform/hand_over.h"

/* As a shell answers. */
enum { STATUS_CANNOT_RUN = 126, STATUS_NO_SUCH_COMMAND = 127 };

static const Option OPTIONS[] = {OPTION_CHOOSE_TOOLKIT, OPTION_LIBRARY_PATH, {0}};

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Chooser chooser;
    Choice choice;
    Environment env;
    Error err;
    if (!call->operands.len) {
        error_set(&err, ERR_USAGE, "exec needs a command, as in 'cudaenv exec -- nvcc --version'");
        return print_error(arena, &err);
    }
    if (!chooser_for(call, &chooser, &err) ||
        !choose_in_order(&chooser, option_value(call, "toolkit"), &choice, &err) ||
        !switch_enter(arena, &choice, &chooser.env, SWITCH_HOLD, &env, &err))
        return print_error(arena, &err);
    print_caution(arena, &choice);
    print_other_ties(call, &choice);
    fflush(stderr);
    int status = 0;
    if (hand_over(arena, call->operands, &env, &status, &err)) return status;
    print_error(arena, &err);
    return err.kind == ERR_NOT_FOUND ? STATUS_NO_SUCH_COMMAND : STATUS_CANNOT_RUN;
}

const Command exec_command = {
    .name = "exec",
    .operands = "-- COMMAND...",
    .summary = "Run a command with the chosen toolkit",
    .details = "It gets the environment that 'cudaenv env' would give, and this shell stays as it is.\n"
               "Exits with the command's status, 127 when there is no such command, and 126 when it\n"
               "cannot be run.",
    .options = OPTIONS,
    .run = run,
};

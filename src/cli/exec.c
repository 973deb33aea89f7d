#include "cli/options.h"

#include "platform/hand_over.h"
#include "workflows/environment.h"

static const Option OPTIONS[] = {
    OPTION_CHOOSE_TOOLKIT,
    {"gpu", "NAME|sm_XY", "also name this GPU's architecture to CMake and PyTorch; may be repeated"},
    OPTION_LIBRARY_PATH,
    {0}};

/* As a shell answers. */
enum { STATUS_CANNOT_RUN = 126, STATUS_NO_SUCH_COMMAND = 127 };

static int run(Invocation *call) {
    Context context = context_of(call);
    Environment env;
    Error err;
    int status = 0;
    if (!call->operands.len)
        return print_usage_error(call, "exec needs a command, as in 'cudaenv exec -- nvcc --version'");
    TextList gpus = option_values(call, "gpu");
    if (!environment_for_command(&context, option_value(call, "toolkit"), call->operands, &env, &err) ||
        (gpus.len && !(manifests_load(call->arena, &call->manifests, &err) &&
                       environment_for_gpus(&context, gpus, &env, &err))))
        return print_error(call->arena, &err);
    if (hand_over(call->arena, call->operands, &env, &status, &err)) return status;
    print_error(call->arena, &err);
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

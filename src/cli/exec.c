#include "cli/switching.h"

#include "base/path.h"
#include "change/shells/switch.h"
#include "facts/machine/build_command.h"
#include "platform/hand_over.h"

/* As a shell answers. */
enum { STATUS_CANNOT_RUN = 126, STATUS_NO_SUCH_COMMAND = 127 };

static const Option OPTIONS[] = {OPTION_CHOOSE_TOOLKIT, OPTION_LIBRARY_PATH, {0}};

/* Fails when the build is sure to use another toolkit than the one that --toolkit or a pin asks for. */
static bool check_build_folder(const Invocation *call, const Chooser *chooser, const Choice *choice,
                               Error *err) {
    Arena *arena = call->arena;
    Machine machine = {.arena = arena, .env = call->env};
    BuildCommand command = build_command_read(&machine, call->operands);
    const ConfiguredToolkit *other = &command.configured;
    bool is_here = !command.folder || text_equals(command.folder, machine_absolute(&machine, "."));
    if (!other->path && is_here) print_other_ties(call, choice);
    if (!other->path || is_of_choice(arena, other->path, choice)) return true;
    error_set(err, ERR_FAILED, "%s ties the build to %s", other->file, other->path);
    error_remedy(err, "for CUDA %s, %s", choice->name.text,
                 other->by == CONFIGURED_BY_PRESET ? "change its CMAKE_CUDA_COMPILER"
                 : other->is_cache ? "delete that file and run CMake again, or use another build folder"
                                   : text_format(arena, "run 'cudaenv ide --toolkit %s' in that folder",
                                                 choice->name.text));
    /* A wrapper such as ccache's, which has no nvcc.profile, may well start the chosen one. */
    const char *nvcc = machine_resolve(&machine, other->path);
    bool is_sure = nvcc && machine_has(&machine, path_join(arena, path_parent(arena, nvcc), "nvcc.profile"));
    if (is_sure && (option_value(call, "toolkit") || choose_find_pin(chooser))) return false;
    print_error(arena, err);
    return true;
}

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
        !switch_enter(arena, &choice, &chooser.env, SWITCH_HOLD, &env, &err) ||
        !check_build_folder(call, &chooser, &choice, &err))
        return print_error(arena, &err);
    print_caution(arena, &choice);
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

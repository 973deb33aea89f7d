/* env and exec: the environment that has the chosen toolkit. */
#pragma once

#include "change/shells/shell_code.h"
#include "workflows/context.h"

typedef struct {
    ShellKind shell;
    const char *toolkit;
    bool clear, if_changed;
    bool unattended; /* a shell that is starting, which gets the next best toolkit or none, and no error */
} EnvOptions;

/* What brings this shell to it, or NULL. */
const char *environment_code(const Context *context, const EnvOptions *options, Error *err);
/* Fails, too, when the command is a build that is sure to use another toolkit than the named or pinned one.
 */
bool environment_for_command(const Context *context, const char *toolkit, TextList command, Environment *env,
                             Error *err);
/* With the variables by which CMake, PyTorch and Rust's crates take architectures. */
Environment environment_for_architectures(Arena *arena, const Environment *base, IntList architectures);
/* The same for GPUs as users name them. It needs the manifests. */
bool environment_for_gpus(const Context *context, TextList gpus, Environment *env, Error *err);

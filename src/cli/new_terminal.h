/* The environment that a new terminal would get. */
#pragma once

#include "cli/cli.h"

/* What the shell is given to run. Not for users. */
#define ENVIRONMENT_COMMAND "__environment"
int print_environment(const Invocation *call);

typedef struct {
    Environment env;
    const char *shell;   /* the one that was started; NULL on Windows, where the registry tells */
    const char *problem; /* why it could not be asked. `env` is then this terminal's, after `cudaenv env` */
    bool login;
} NewTerminal;

/* On Linux it starts the user's own shell, profiles and all, from this environment. */
NewTerminal new_terminal(const Invocation *call, bool login);

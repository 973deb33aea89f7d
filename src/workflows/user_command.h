/* Runs a command that the user asked for: with no deadline, in their folder, its output handed on as it
 * comes. */
#pragma once

#include "base/error.h"
#include "platform/proc.h"

/* The program that `name` stands for in that folder and environment, or NULL when PATH has none. */
const char *user_command_program(Arena *arena, const Environment *env, const char *folder, const char *name);
/* `spec` gives all but the arguments and the deadline. Fails when it did not start or was interrupted. */
bool user_command_run(Arena *arena, const char *program, TextList command, ProcSpec spec, ProcResult *run,
                      Error *err);

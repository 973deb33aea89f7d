/* Runs a user's command in our place, with our terminal and streams. */
#pragma once

#include "base/environment.h"
#include "base/error.h"

/* Searches the PATH of `env` for the first word. Where the system can, this process becomes the command and
 * never returns; elsewhere it waits, and gives the command's exit status. */
bool hand_over(Arena *arena, TextList command, const Environment *env, int *status, Error *err);

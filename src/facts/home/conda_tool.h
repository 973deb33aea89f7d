/* Asks an installed conda, mamba, micromamba or pixi where a channel is. No host is built into cudaenv. */
#pragma once

#include "base/environment.h"
#include "base/error.h"
#include "formats/condarc.h"

/* The first of them that is installed, or NULL. It runs nothing. */
const char *conda_tool_name(Arena *arena, const Environment *env);
/* The address from the first that gives one, or NULL. None of them uses the network for this. */
const char *conda_tool_channel(Arena *arena, const Environment *env, const char *name, Error *err);

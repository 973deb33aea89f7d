/* Windows' saved variables, for a plan to start from. */
#pragma once

#include "change/plan.h"

/* The user's, or with `machine` everyone's. Empty on other systems. */
SavedVariables saved_variables_read(Arena *arena, bool machine);

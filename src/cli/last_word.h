/* Makes sure that new terminals find the default's nvcc, whatever the profiles do. */
#pragma once

#include "cli/switching.h"

/* Applies what plan_default planned, and asks a new shell. When that finds another nvcc, cudaenv's line goes
 * to the end of each profile, and `plan` gains those actions. When even that loses, `defeated` is set and the
 * plan tells the user which lines win. */
bool apply_default(const Invocation *call, const Chooser *chooser, const Choice *choice, Change *change,
                   Plan *plan, bool *defeated, Error *err);

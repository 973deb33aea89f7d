/* Turns the repairs of findings into a plan for this system. */
#pragma once

#include "workflows/context.h"

/* Whether anything of it is ours to do. What is shared is only so with --system. */
bool can_repair(const Context *context, const Finding *finding);
/* Adds to each finding's evidence the lines of shell profiles that cause it, and gives those that have one.
 */
FindingList name_culprits(const Context *context, const ToolkitLookup *lookup, FindingList findings);
/* `env` is the environment in which they were found. `choice` is the toolkit that new terminals will get, if
 * any. */
bool plan_repairs(const Context *context, const ToolkitLookup *lookup, const Environment *env,
                  FindingList findings, Choice *choice, Plan *plan, Error *err);

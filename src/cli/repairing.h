/* Turns the repairs of findings into a plan for this system. */
#pragma once

#include "cli/switching.h"

/* Whether anything of it is ours to do. What is shared is only so with --system. */
bool can_repair(const Invocation *call, const Finding *finding);
/* Adds to each finding's evidence the lines of shell profiles that cause it, and gives those that have one.
 */
FindingList name_culprits(const Invocation *call, const Chooser *chooser, FindingList findings);
/* `env` is the environment in which they were found. `choice` is the toolkit that new terminals will get, if
 * any. */
bool plan_repairs(const Invocation *call, const Chooser *chooser, const Environment *env,
                  FindingList findings, Choice *choice, Plan *plan, Error *err);

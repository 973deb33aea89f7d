/* Makes a toolkit the one that new terminals get, or takes that back. */
#pragma once

#include "change/plan.h"
#include "workflows/context.h"

/* Where this user's profiles are, and what their line runs. */
ShellSetup shell_setup_for(const Context *context, const ToolkitLookup *lookup);
/* The command that brings the user's shell up to date. */
const char *refresh_command(const Environment *env);
/* A toolkit that is not there yet. Profiles depend only on its folders, so they can be shown beforehand. */
Choice choice_of_planned(Arena *arena, const char *place, const Receipt *receipt);

/* Has new shells run `cudaenv env`. For all users, that takes a copy of this program which only root can
 * change. */
bool plan_shell_setup(Arena *arena, ShellSetup shells, Plan *plan, Error *err);
/* Records it as the default, and no more. */
bool plan_default_record(const ToolkitLookup *lookup, const Choice *choice, Plan *plan, Error *err);
/* Makes it the default and, unless profiles are to be kept, what new terminals get. */
bool plan_default(const Context *context, const ToolkitLookup *lookup, const Choice *choice, Plan *plan,
                  Error *err);
/* Applies that plan, and asks a new shell. When that finds another nvcc, cudaenv's line goes to the end of
 * each profile, and `plan` gains those actions. When even that loses, `overridden` is set and the plan tells
 * the user which lines win. */
bool apply_default(const Context *context, const ToolkitLookup *lookup, const Choice *choice, Change *change,
                   Plan *plan, bool *overridden, Error *err);
/* Removes one of our toolkits, after whatever leads to it, so that an interruption leaves nothing pointing at
 * a hole. */
bool plan_removal(const ToolkitLookup *lookup, const char *toolkit, bool *was_default, Plan *plan,
                  Error *err);

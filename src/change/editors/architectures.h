/* Which GPUs a project's builds are for. */
#pragma once

#include "change/editors/workspace.h"

/* Sets the templates' values: to `wanted`, or else to what an earlier run wrote while that still serves, or
 * else to this machine's GPUs. One that the toolkit does not build for is ERR_USAGE. */
bool architectures_choose(Workspace *space, IntList wanted, Error *err);
/* Says so when they are a guess, or replace earlier ones unasked. For the parts that write them. */
void architectures_note(Workspace *space);

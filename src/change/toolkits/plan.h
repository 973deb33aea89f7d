/* The step of planning that performing repeats, once it holds the lock. */
#pragma once

#include "change/toolkits/install.h"

/* Merges the plan with the toolkit that is at its destination now, and counts the sizes. It fails when
 * something else is there. */
bool plan_meet_destination(const Installer *installer, InstallPlan *plan, Error *err);

/* Fits a plan to the toolkit that is at its destination already: adds to it, repairs it or replaces it. */
#pragma once

#include "change/toolkits/install.h"

/* Also counts the sizes, and fails when something else is there. Performing repeats it under the lock. */
bool plan_meet_destination(const Installer *installer, InstallPlan *plan, Error *err);
/* Counts the sizes of the packages, and lists them in the receipt. */
void plan_count_sizes(const Installer *installer, InstallPlan *plan);

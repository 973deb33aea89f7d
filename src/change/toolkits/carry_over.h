/* Brings what must stay of a toolkit into the folder that takes its place. */
#pragma once

#include "change/toolkits/install.h"
#include "facts/home/inventory.h"

/* `fresh` lists what was just unpacked, and gains cudaenv's files from before unless the plan rebuilds. The
 * user's files stay where they are. One that has to give way to a repair is copied to `kept`. */
bool carry_over(const Installer *installer, const InstallPlan *plan, const Inventory *fresh, Error *err);

/* Brings what must stay of a toolkit into the folder that takes its place. */
#ifndef CUDAENV_INSTALL_CARRY_OVER_H
#define CUDAENV_INSTALL_CARRY_OVER_H

#include "install/install.h"
#include "install/inventory.h"

/* `fresh` lists what was just unpacked, and gains cudaenv's files from before unless the plan rebuilds. The
 * user's files stay where they are. One that has to give way to a repair is copied to `kept`. */
bool carry_over(const Installer *installer, const InstallPlan *plan, const Inventory *fresh, Error *err);

#endif

/* Installing again what a receipt lists: the very same archives, with no index read. */
#pragma once

#include "change/toolkits/install.h"

ReceiptComponent component_of(Arena *arena, const Package *package);
/* Each archive is fetched from the installer's mirror or channel or, when that is not set, the receipt's.
 * With `replaces`, the archives of a toolkit that is there give way; without, it gains what it lacks. */
bool install_plan_exact(const Installer *installer, const Receipt *receipt, const char *destination,
                        bool replaces, InstallPlan *plan, Error *err);

/* For a plan whose destination holds the toolkit `there`. The first adds its archives when it is damaged. */
bool plan_repair(const Installer *installer, const Receipt *there, InstallPlan *plan, Error *err);
bool plan_replacement(const Installer *installer, const Receipt *there, InstallPlan *plan, Error *err);

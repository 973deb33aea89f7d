/* The part of `fix --packages` that plans and makes the changes of packages that findings ask for. */
#pragma once

#include "model/diagnosis.h"
#include "workflows/context.h"

/* Those of the findings that cudaenv may repair by itself, with their commands added to `plan`. For each of
 * the others that has such a change, the plan says why it is left. */
FindingList plan_package_repairs(const Context *context, const Python *python, FindingList findings,
                                 Plan *plan);
/* After a failure the packages are as they were, as far as the tool can make them so. */
bool repair_packages(const Context *context, Change *change, const Python *python, FindingList findings,
                     Error *err);

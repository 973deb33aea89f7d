/* Works out what to install or switch to. Each with_ function gives the next finding the values of the piece
 * of manifests/advice.yaml that its comment names. */
#pragma once

#include "rules/checks/check.h"

/* remedies.c */
/* driver: one for the GPUs here, of `least_branch` or later. */
void with_driver_to_install(Judge *judge, int least_branch);
/* switch. */
void with_toolkit_to_use(Judge *judge, const Toolkit *toolkit);
/* toolkit: that release, which may be NULL; and installed-toolkit, when a compatible one is. */
void with_toolkit_to_install(Judge *judge, const Release *release);
/* Raises a finding whose fix has the advice `compiler`, with the repairs that go with that. */
void raise_with_other_compiler(Judge *judge, const char *cause, Severity severity);
/* The conda environment that holds a toolkit. */
const char *conda_prefix(const Judge *judge, const Toolkit *toolkit);

/* repairs.c */
#define CCBIN_FLAG_PATTERN "(?:-ccbin|--compiler-bindir)[=\\s]+(?:\"[^\"]*\"|\\S+)"
/* Such a choice of the active toolkit is for this shell alone, and whoever made it expects it to beat every
 * default. */
bool chosen_for_this_shell(const Judge *judge);
/* Has new terminals get a toolkit, with its variables and a compatible compiler. False for one that cannot be
 * a default. */
bool repair_by_using(Judge *judge, const Toolkit *toolkit);
/* Replaces the variable's present value. NULL unsets it. */
void repair_variable(Judge *judge, const char *name, const char *value);
/* Stops a variable from naming nvcc's compiler, when one does. */
void repair_named_compiler(Judge *judge);

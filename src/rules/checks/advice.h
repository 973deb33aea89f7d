/* Fixes that several checks share, in the words of the machine's shell and distribution. */
#pragma once

#include "rules/checks/check.h"

/* advice_shell.c */
const char *shell_word(const Judge *judge, const char *text);
/* The conda environment that holds a toolkit, as such a word. */
const char *conda_prefix(const Judge *judge, const Toolkit *toolkit);
/* A NULL value unsets it. */
void command_set_variable(Judge *judge, const char *name, const char *value);
void command_prepend_path(Judge *judge, const char *name, const char *folder);
void command_drop_from_path(Judge *judge, const char *name, const char *folder);
/* Call before commands that start cudaenv, so that they can be pasted when it is not on PATH. */
void command_reach_cudaenv(Judge *judge);
/* Says where the commands above go to last. */
void advise_making_it_last(Judge *judge);
/* How to stop the loader from picking this copy. */
void advise_bypassing_library(Judge *judge, const SharedLibrary *library);

/* " -i ID", which tells nvidia-smi which GPU: its numbers need not be CUDA's. */
const char *smi_selector(const Judge *judge, const Gpu *gpu);

/* advice_switch.c */
/* Whether cudaenv installed it. Takes NULL. */
bool is_own(const Toolkit *toolkit);
bool cudaenv_can_install(const Judge *judge, Version release);
/* Both leave this shell, and new ones, building with that toolkit. */
void command_switch_to(Judge *judge, const Toolkit *toolkit);
void command_install(Judge *judge, Version release, bool with_gcc);
/* The active release with a compiler of its own. `lead` is "Add" or "Or add". False where that cannot be had.
 */
bool advise_companion_gcc(Judge *judge, const char *lead);

/* nvcc_flags.c. Each adds evidence and commands for those of the variables that are set, and else nothing. */
void advise_unsetting(Judge *judge, const char *const *names, size_t count, const char *advice);
void advise_trying_without_flags(Judge *judge);

/* repairs.c */
#define CCBIN_FLAG_PATTERN "(?:-ccbin|--compiler-bindir)[=\\s]+(?:\"[^\"]*\"|\\S+)"
/* Such a choice of the active toolkit is for this shell alone, and whoever made it expects it to beat every
 * default. */
bool chosen_for_this_shell(const Judge *judge);
/* Has new terminals get a toolkit, with its variables and a compiler that suits. False for one that cannot be
 * a default. */
bool repair_by_using(Judge *judge, const Toolkit *toolkit);
/* Replaces the variable's present value. NULL unsets it. */
void repair_variable(Judge *judge, const char *name, const char *value);
/* Stops a variable from naming nvcc's compiler, when one does. */
void repair_named_compiler(Judge *judge);

/* advice_packages.c */
/* Adds the distribution's commands for a task of manifests/distributions.json. `values` holds pairs of a
 * placeholder and its value, ended by NULL, or is NULL. False when there are none. */
bool command_for_task(Judge *judge, const char *task, const char *const *values);
bool has_task(const Judge *judge, const char *task);
/* A driver for the GPUs here, of `least_branch` or later. `lead` opens the sentence: "Install". */
void advise_driver(Judge *judge, const char *lead, int least_branch);
/* Points to a suitable installed toolkit, or installs one. A NULL release gives general words. */
void advise_toolkit(Judge *judge, const char *lead, const Release *release);
/* Points to an installed compiler that suits the active toolkit, or installs one. */
void advise_compiler(Judge *judge);

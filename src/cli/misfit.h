/* Says when a toolkit that was asked for cannot serve this machine. It is never refused for that. */
#ifndef CUDAENV_CLI_MISFIT_H
#define CUDAENV_CLI_MISFIT_H

#include "cli/cli.h"
#include "install/install.h"
#include "model/choice.h"

/* Adds a note. For a toolkit that is installed already it reads only files. */
void note_misfit(const Invocation *call, const InstallRequest *request, InstallPlan *plan);
/* To standard error. */
void print_misfit(const Invocation *call, const Choice *choice);

#endif

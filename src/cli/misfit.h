/* Says when a toolkit that was asked for cannot serve this machine. It is never refused for that. */
#pragma once

#include "change/toolkits/install.h"
#include "cli/cli.h"
#include "model/choice.h"

/* Adds a note. For a toolkit that is installed already it reads only files. */
void note_misfit(const Invocation *call, const InstallRequest *request, InstallPlan *plan);
/* To standard error. */
void print_misfit(const Invocation *call, const Choice *choice);

/* What the commands that download share: their options, and the progress bars. */
#pragma once

#include "change/toolkits/alternatives.h"
#include "cli/cli.h"

/* clang-format off */
#define OPTIONS_SOURCE                                                                                       \
    {"source", "nvidia|conda", "NVIDIA's archives (the default) or a conda channel's packages"},             \
    {"mirror", "URL|DIR", "take NVIDIA's archives from here"},                                               \
    {"channel", "NAME|URL|DIR", "the conda channel, such as conda-forge"}
#define OPTIONS_CONTENTS                                                                                     \
    {"profile", "minimal|default|full", "the compiler; the maths libraries too; the tools too"},             \
    {"with", "NAME[=VERSION]", "add cudnn, nccl, gcc, static or another component; may be repeated"}
#define OPTIONS_TARGET                                                                                       \
    {"for", "SNAPSHOT", "choose for the machine that 'cudaenv detect --json' described"},                    \
    {"platform", "NAME", "linux-x86_64, linux-sbsa, windows-x86_64, ... (default: that machine's)"},         \
    {"timeout", "SECONDS", "wait this long for a silent server or driver (default 30)"}
/* clang-format on */

/* Loads the settings, and reads whichever of those options, and --prefix, the command has. The request lacks
 * only its version and, without --for, its machine. */
bool installing_prepare(Invocation *call, Installer *installer, InstallRequest *request, Error *err);
/* This machine, with no probe run. */
bool installing_examine(Invocation *call, const Snapshot **machine, Error *err);
/* Plans one version, and examines this machine first when "auto" or a component needs that. */
bool installing_plan(Invocation *call, const Installer *installer, InstallRequest *request,
                     const char *version, InstallPlan *plan, Error *err);
/* After the plan was carried out. */
void installing_remember_source(const Invocation *call, const Installer *installer, const InstallPlan *plan);
/* A line for each archive, for a dry run. */
const char *installing_archives(Arena *arena, PackageList packages);

/* progress_bars.c. Notices go to standard error, and so do bars when that is a terminal. */
InstallObserver progress_bars(const Invocation *call);

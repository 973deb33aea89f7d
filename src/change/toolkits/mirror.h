/* Fills a folder that serves as --mirror and as --channel, for machines with no internet. */
#pragma once

#include "change/toolkits/install.h"

/* Whether the folder has a file of this package's name and size. */
bool mirror_has(Arena *arena, const char *folder, const Package *package);
/* Adds the packages, and then the indexes that name them. What is there already stays. */
bool mirror_add(const Installer *installer, const char *folder, PackageList packages, Error *err);

/* The source that last worked in place of the default, kept in the cache, so undo need not take it back. It
 * is only a hint: a file that is damaged, or of a later format, counts as none. */
#pragma once

#include "change/toolkits/install.h"

#define LAST_SOURCE_FILE "source.json"

/* Zeroed when there is none. A folder that is gone, as an unplugged disk is, is left out. */
Origin last_source_read(Arena *arena, const char *cache);
/* After an install. It keeps no password, token or query. */
void last_source_keep(const Installer *installer, const InstallPlan *plan);

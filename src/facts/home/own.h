/* What cudaenv's home says about toolkits: which it installed, and which is the default. */
#pragma once

#include "facts/home/settings.h"
#include "facts/machine/machine.h"

/* The home of what is set up for all users, which counts after a user's own. Only an administrator can make
 * it, so what it names may be trusted. It need not exist. */
const char *system_home(Arena *arena, const Environment *env);

bool is_system_scope(Arena *arena, const Environment *env, const Settings *settings);

/* Tells detection of the toolkits and the default in both homes, and of the cache. */
void own_toolkits_add(const Settings *settings, Machine *machine);

/* The file that records the default, and what it holds for a toolkit. */
const char *default_file(Arena *arena, const char *home);
const char *default_file_text(Arena *arena, const char *toolkit);
/* `toolkit` is NULL when there is no default. */
bool default_read(Arena *arena, const char *home, const char **toolkit, Error *err);

/* Fails when we are root, and another user could have written this record of what to run. */
bool root_may_obey(Arena *arena, const char *path, Error *err);

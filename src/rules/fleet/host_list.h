/* Lists of hosts as admins keep them: one name a line, an Ansible inventory in INI form, or Slurm's ranges.
 */
#pragma once

#include "base/error.h"

/* Appends the names, with ranges such as gpu[01-16,20] and gpu[01:16] spelt out. Refuses more than `limit`.
 */
bool host_list_parse(Arena *arena, const char *text, size_t limit, TextList *names, Error *err);

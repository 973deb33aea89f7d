/* Makes a journal entry speak of the home in which it lies now, so that nothing is undone in the old place.
 */
#pragma once

#include "change/journal/journal.h"

/* The first release did not record an entry's home and user's folder. This sets those that `entry` lacks from
 * the targets of `witness`, which is that entry or a neighbour. */
void former_home_infer(Arena *arena, const char *home, const Entry *witness, Entry *entry);
void former_home_rebase(Arena *arena, const char *home, Entry *entry);
/* The user's folder as this process has it, or NULL. */
const char *current_user_folder(Arena *arena);

/* The names in an archive's entry, as UTF-8. libarchive's own _utf8 calls go through the locale's code page.
 */
#pragma once

#include "base/text.h"

#include <archive_entry.h>

/* Each is NULL when the entry has none, and may be borrowed from the entry. */
typedef struct {
    const char *path, *hard_link, *symbolic_link;
} EntryNames;

EntryNames entry_names(Arena *arena, struct archive_entry *entry);

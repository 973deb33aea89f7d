#include "formats/entry_names.h"

EntryNames entry_names(Arena *arena, struct archive_entry *entry) {
    (void)arena;
    return (EntryNames){archive_entry_pathname(entry), archive_entry_hardlink(entry),
                        archive_entry_symlink(entry)};
}

#include "formats/entry_names.h"

#include "platform/win32/win32.h"

/* libarchive keeps a GNU tar's names as bytes, and those of a zip or a pax file as UTF-16. */
static const char *as_text(Arena *arena, const char *bytes, const wchar_t *wide) {
    if (bytes && text_equals(bytes, text_valid_utf8(arena, bytes))) return bytes;
    return wide ? text_from_wide(arena, wide) : NULL;
}

EntryNames entry_names(Arena *arena, struct archive_entry *entry) {
    return (EntryNames){as_text(arena, archive_entry_pathname(entry), archive_entry_pathname_w(entry)),
                        as_text(arena, archive_entry_hardlink(entry), archive_entry_hardlink_w(entry)),
                        as_text(arena, archive_entry_symlink(entry), archive_entry_symlink_w(entry))};
}

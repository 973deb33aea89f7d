#include "facts/home/address.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "base/secrets.h"
#include "platform/fs.h"

#include <string.h>

bool address_is_web(const char *address) {
    return pattern_matches("(?i)\\Ahttps?://", address);
}

static const char *path_of_file_address(Arena *arena, const char *address) {
    const char *escaped = pattern_capture(arena, "(?i)\\Afile://(?:localhost)?(?:/(?=[a-z]:))?(.+)", address);
    return escaped ? unquote_percent(arena, escaped) : NULL;
}

const char *address_parse(Arena *arena, const char *given, Error *err) {
    if (address_is_web(given)) return given;
    const char *path = text_contains(given, "://") ? path_of_file_address(arena, given) : given;
    const char *folder = fs_real_path(arena, text_or(path, given));
    if (folder && fs_info(folder).kind == FILE_FOLDER) return folder;
    error_set(err, ERR_USAGE, "'%s' is neither a folder nor an http or https address",
              text_shorten(arena, address_shown(arena, given), 300));
    return NULL;
}

const char *address_join(Arena *arena, const char *base, const char *path) {
    if (!address_is_web(base)) return *path ? path_join(arena, base, path) : base;
    size_t query = strcspn(base, "?#"), end = query;
    while (base[end - 1] == '/') end--;
    return text_format(arena, "%.*s/%s%s", (int)end, base, path, base + query);
}

const char *address_shown(Arena *arena, const char *address) {
    if (path_is_absolute(address)) return address;
    const char *scheme = text_or(pattern_capture(arena, "\\A\\w+://", address), "");
    const char *rest = address + strlen(scheme), *at = strrchr(rest, '@');
    /* People leave / and ? unescaped in passwords, and @ in queries: with both, nothing is safe to show. */
    const char *query = rest + strcspn(rest, "?#"), *host = at ? at + 1 : rest;
    if (host > query) return text_format(arena, "%s...", scheme);
    rest = text_between(arena, host, query);
    return secrets_hide_in_addresses(arena, text_format(arena, "%s%s", scheme, rest));
}

bool address_path_is_plain(const char *path) {
    return path && strlen(path) < 512 && pattern_matches("\\A\\w[\\w.+!~=-]*(?:/\\w[\\w.+!~=-]*)*\\z", path);
}

#include "facts/home/package.h"

#include "base/pattern.h"
#include "facts/home/address.h"

#include <string.h>

bool package_is_sound(const Package *package) {
    return pattern_matches("\\A\\w[\\w.+-]{0,99}\\z", package->name) &&
           pattern_matches("\\A[\\w.+!-]{1,55}\\z", package->version) &&
           address_path_is_plain(package->path) && pattern_matches("\\A[0-9a-f]{64}\\z", package->sha256) &&
           package->size > 0 && package->size <= MAX_PACKAGE_BYTES;
}

void versions_add(Arena *arena, VersionList *list, Version version) {
    size_t at = 0;
    while (at < list->len && version_compare(list->items[at], version) < 0) at++;
    if (!version_known(version) || (at < list->len && version_compare(list->items[at], version) == 0)) return;
    VEC_PUSH(arena, *list, version);
    memmove(list->items + at + 1, list->items + at, (list->len - 1 - at) * sizeof version);
    list->items[at] = version;
}

/* As measured on conda-forge's packages. Large ones are mostly GPU code, which is compressed already. */
uint64_t package_disk_bytes(const Package *package) {
    uint64_t if_small = package->size * 37 / 10, if_large = package->size * 18 / 10 + 80000000;
    if (package->kind == PACKAGE_COMPILER) return package->size * 5;
    return if_small < if_large ? if_small : if_large;
}

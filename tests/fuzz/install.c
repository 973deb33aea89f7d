/* What install reads from a source: indexes, listings, specifications and the names in archives. */
#include "change/toolkits/conda_index.h"
#include "change/toolkits/layout.h"
#include "change/toolkits/redist.h"
#include "facts/home/address.h"
#include "formats/row_scanner.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool take(void *arena, const char *key, Slice row, Error *err) {
    return conda_row_parse(arena, "noarch", key, row, &(CondaRows){0}, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Slice bytes = {(const char *)data, size};
    const char *text = slice_copy(arena, bytes), *half = text + size / 2, *place = NULL, *target = NULL;
    RowScanner *whole = row_scanner_new(arena, (RowReader){NULL, take, arena});
    RowScanner *pieces = row_scanner_new(arena, (RowReader){NULL, take, arena});
    bool ok = true;
    for (size_t i = 0; ok && i < size; i++) ok = row_scanner_feed(pieces, (Slice){text + i, 1}, NULL);
    if ((ok && row_scanner_finish(pieces, NULL)) !=
        (row_scanner_feed(whole, bytes, NULL) && row_scanner_finish(whole, NULL)))
        abort();
    redist_listing(arena, text);
    redist_parse(arena, bytes, "linux-x86_64", version_make(12, 4), &(PackageList){0}, NULL);
    CondaSpec spec = conda_spec_parse(arena, text);
    conda_spec_allows(&spec, half, half);
    address_shown(arena, text);
    Package package = {.kind = (PackageKind)(size % 3), .name = "name"};
    layout_link(arena, &package, size % 2, text, half, &target, NULL);
    layout_place(arena, &package, size % 2, text, &place, NULL);
    if (text_starts_with(place, "/") || text_starts_with(target, "/") ||
        text_list_has(text_split(arena, place, "/"), ".."))
        abort();
    arena_free(arena);
    return 0;
}

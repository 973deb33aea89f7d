/* A bundle's first line, and its contents as if a trusted key had signed them. */
#include "knowledge/bundle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Slice bytes = {slice_copy(arena, (Slice){(const char *)data, size}), size}, payload;
    const char *key = NULL;
    Error err;
    bundle_keys_parse(arena, bytes.data, &(TextList){0}, &err);
    bundle_verify(arena, bytes, &key, &payload, &err);
    if (text_starts_with(bytes.data, "{")) bundle_read_contents(arena, bytes, &(Bundle){0}, &err);
    arena_free(arena);
    return 0;
}

/* Editors' settings: JSON with comments, a marked block, and a marked line. */
#include "formats/jsonc.h"
#include "formats/jsonc_merge.h"
#include "formats/lines.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whether `whole` is `text` with only bytes added. */
static bool keeps_every_byte(const char *whole, const char *text) {
    for (; *whole; whole++) text += *whole == *text;
    return !*text;
}

static void check_merge(Arena *arena, const char *text, MergeMode mode) {
    json_t *wanted = json_loads(
        "{\"a\": {\"b\": \"c\"}, \"n\": 1, \"l\": [{\"name\": \"x\", \"v\": [\"k=1\"]}]}", 0, NULL);
    const char *merged = jsonc_merge(arena, text, wanted, mode, NULL);
    JsoncValue root;
    if (merged && (!jsonc_scan(arena, merged, &root, NULL) || !jsonc_member(&root, "l") ||
                   !text_equals(jsonc_merge(arena, merged, wanted, mode, NULL), merged) ||
                   (mode == MERGE_MISSING && !keeps_every_byte(merged, text))))
        abort();
    json_decref(wanted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char BLOCK[] = "# >>> ours\nkey: 1\n# <<< ours\n";
    Arena *arena = arena_new();
    const char *text = slice_copy(arena, (Slice){(const char *)data, size});
    check_merge(arena, text, MERGE_MISSING);
    check_merge(arena, text, MERGE_OVER);
    const char *blocked = lines_with_block(arena, text, BLOCK, NULL);
    if (blocked && !text_contains(blocked, "key: 1")) abort();
    lisp_with_line(arena, text, "(load \"a\") ; added by cudaenv");
    arena_free(arena);
    return 0;
}

#include "model/source.h"

void translation_free(Translation *translation) {
    map_free(&translation->macros);
    map_free(&translation->types);
    map_free(&translation->defined);
    map_free(&translation->entered);
}

const Api *translation_api(const Translation *translation, const Event *use) {
    /* The project has one of its own, as many have for atomicAdd on doubles. */
    if (map_get(&translation->defined, use->name) || map_get(&translation->macros, use->name)) return NULL;
    const char *type = use->detail;
    for (int hops = 0; type && hops < 4; hops++) {
        const char *meaning =
            text_or(map_get(&translation->macros, type), map_get(&translation->types, type));
        if (meaning) type = meaning;
    }
    for (size_t i = 0; i < use->rows->len; i++) {
        const Api *row = use->rows->items[i];
        if ((row->in_kernel && !(use->traits & IS_KERNEL)) ||
            (row->unless_macro && map_get(&translation->macros, row->unless_macro)))
            continue;
        if (!row->types.len || text_list_has(row->types, type)) return row;
    }
    return NULL;
}

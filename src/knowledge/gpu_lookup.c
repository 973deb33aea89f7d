#include "knowledge/manifests.h"

#include <string.h>

static const char *device_id_of(const char *pci_id) {
    return text_starts_with(pci_id, "10de:") ? pci_id + strlen("10de:") : NULL;
}

const GpuModel *manifests_gpu(Arena *arena, const Manifests *manifests, const char *pci_id,
                              const char *name) {
    VEC_EACH (const GpuModel, model, manifests->gpus)
        if (text_list_has(model->pci, device_id_of(pci_id))) return model;
    const char *bare = name ? text_replace(arena, name, "NVIDIA ", "") : NULL;
    VEC_EACH (const GpuModel, model, manifests->gpus)
        if (text_equals_nocase(model->name, bare) || text_list_has(model->aliases, bare)) return model;
    return NULL;
}

const Chip *manifests_chip(const Manifests *manifests, const char *pci_id) {
    const char *id = device_id_of(pci_id);
    VEC_EACH (const Chip, chip, manifests->chips)
        if (id && strcmp(chip->first, id) <= 0 && strcmp(id, chip->last) <= 0) return chip;
    return NULL;
}

static int character_class(char letter) {
    if (letter >= '0' && letter <= '9') return 1;
    return letter >= 'a' && letter <= 'z' ? 2 : 0;
}

/* Runs of letters and of digits, between spaces: "RTX4090-Ti" is " rtx 4090 ti ". */
static const char *words_of(Arena *arena, const char *name) {
    Buffer words = {.arena = arena};
    int previous = 0;
    for (const char *at = text_lower(arena, name); *at; at++) {
        int current = character_class(*at);
        if (current && current != previous) buffer_add(&words, " ");
        if (current) buffer_add_slice(&words, (Slice){at, 1});
        previous = current;
    }
    buffer_add(&words, " ");
    return text_replace(arena, buffer_text(&words), " nvidia ", " ");
}

typedef enum { MATCH_NONE, MATCH_INSIDE, MATCH_END, MATCH_WHOLE } Match;

static Match match_of(Arena *arena, const char *name, const char *wanted) {
    const char *words = words_of(arena, name);
    if (text_equals(words, wanted)) return MATCH_WHOLE;
    if (text_ends_with(words, wanted)) return MATCH_END;
    return text_contains(words, wanted) ? MATCH_INSIDE : MATCH_NONE;
}

GpuModelList manifests_search_gpus(Arena *arena, const Manifests *manifests, const char *typed) {
    const char *wanted = words_of(arena, typed);
    GpuModelList found = {0};
    Match best = MATCH_INSIDE;
    if (text_equals(wanted, " ")) return found;
    VEC_EACH (const GpuModel, model, manifests->gpus) {
        Match match = match_of(arena, model->name, wanted);
        VEC_EACH (const Text, alias, model->aliases)
            if (match_of(arena, *alias, wanted) == MATCH_WHOLE) match = MATCH_WHOLE;
        if (match < best) continue;
        if (match > best) found.len = 0;
        best = match;
        VEC_PUSH(arena, found, *model);
    }
    return found;
}

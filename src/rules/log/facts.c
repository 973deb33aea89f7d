#include "rules/log/facts.h"

#include "base/quote.h"
#include "model/finding.h"

#include <string.h>

const char *fact(const Facts *facts, const char *name) {
    return environment_get(&facts->known, name);
}

void fact_add(Facts *facts, const char *name, const char *value) {
    if (value && *value && !fact(facts, name))
        VEC_PUSH(facts->arena, facts->known.entries, text_format(facts->arena, "%s=%s", name, value));
}

Facts facts_of_log(Arena *arena, const Manifests *manifests, const Knowledge *knowledge, Sightings sightings,
                   TextList groups) {
    Facts facts = {arena, manifests, {{0}, false}};
    VEC_EACH (const Text, group, groups) VEC_PUSH(arena, facts.known.entries, *group);
    for (size_t i = 0; sightings.clues && i < knowledge->clues.len; i++) {
        const Sighting *seen = &sightings.clues[i];
        const char *value = environment_get(&(Environment){.entries = seen->groups}, "value");
        if (seen->found) fact_add(&facts, knowledge->clues.items[i].name, text_or(value, "yes"));
    }
    return facts;
}

static const char *as_word(const Facts *facts, const char *value) {
    const char *word = quote_sh(facts->arena, value);
    return fact(facts, "windows") && !text_equals(word, value) ? quote_powershell(facts->arena, value) : word;
}

/* `inside` stood between braces. */
static const char *value_of(const Facts *facts, char *inside, bool in_command) {
    if (*inside == '?' || *inside == '!')
        return (fact(facts, inside + 1) != NULL) == (*inside == '?') ? "" : NULL;
    char *fallback = strchr(inside, '|');
    if (fallback) *fallback++ = '\0';
    const char *value = text_or(fact(facts, inside), NULL);
    if (!value) return fallback;
    value = text_printable(facts->arena, value);
    return in_command ? as_word(facts, value) : value;
}

const char *facts_fill(const Facts *facts, const char *step) {
    Buffer filled = {.arena = facts->arena};
    size_t line = 0;
    for (const char *at = step; at && *at; at++) {
        /* ${NAME} is the shell's. */
        const char *close = *at == '{' && (at == step || at[-1] != '$') ? strchr(at, '}') : NULL;
        if (!close) {
            buffer_add_slice(&filled, (Slice){at, 1});
            if (*at == '\n') line = filled.len;
            continue;
        }
        const char *value =
            value_of(facts, slice_copy(facts->arena, (Slice){at + 1, (size_t)(close - at - 1)}),
                     text_starts_with(buffer_text(&filled) + line, FIX_COMMAND_INDENT));
        if (!value) return NULL;
        buffer_add(&filled, value);
        at = close;
    }
    return step ? buffer_text(&filled) : NULL;
}

#include "formats/condarc.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* The scalars of `a`, `- a`, `[a, "b"]` or `{name: a}`. A key keeps its colon. */
static TextList scalars(Arena *arena, const char *text) {
    static const char SCALAR[] = "(?|\\A\\s*-\\s+([^\\s\"'\\[{#]\\S*(?:\\s+[^\\s#]\\S*)*)|"
                                 "\"([^\"]*)\"|'([^']*)'|([^\\s,\\[\\]{}]+))";
    TextList found = {0}, words = pattern_capture_all(arena, SCALAR, text);
    VEC_EACH (const Text, word, words) {
        if (**word == '#') break;
        if (text_equals(*word, ":") && found.len)
            found.items[found.len - 1] = text_format(arena, "%s:", found.items[found.len - 1]);
        else if (**word && !text_equals(*word, "-")) VEC_PUSH(arena, found, *word);
    }
    return found;
}

static const char *without_final_slash(Arena *arena, const char *address) {
    return slice_copy(arena, (Slice){address, strlen(address) - text_ends_with(address, "/")});
}

void condarc_parse(Arena *arena, const char *text, CondaConfiguration *configuration) {
    const char *key = NULL, *name = NULL;
    TextList lines = text_split(arena, text, "\r\n");
    VEC_EACH (const Text, line, lines) {
        TextList words = scalars(arena, *line);
        for (size_t i = 0; i < words.len; i++) {
            const char *word = words.items[i];
            bool is_key = text_ends_with(word, ":"), custom = text_equals(key, "custom_channels:");
            if (is_key && i == 0 && !strchr(" \t", **line)) {
                key = word;
                name = NULL;
            } else if (is_key) {
                name = slice_copy(arena, (Slice){word, strlen(word) - 1});
            } else if (text_equals(key, "channels:")) {
                VEC_PUSH(arena, configuration->channels, without_final_slash(arena, word));
            } else if (text_equals(key, "channel_alias:")) {
                configuration->alias = text_or(configuration->alias, word);
            } else if (name && (custom || text_equals(key, "mirrored_channels:"))) {
                /* A custom channel's address leaves out its name; a mirror's is whole. */
                VEC_PUSH(arena, configuration->addresses,
                         text_format(arena, "%s=%s%s%s", name, without_final_slash(arena, word),
                                     custom ? "/" : "", custom ? name : ""));
            }
        }
    }
}

const char *condarc_address(Arena *arena, const CondaConfiguration *configuration, const char *channel) {
    if (text_contains(channel, "://") || path_is_absolute(channel)) return channel;
    /* These stand for a set of channels and for none. */
    if (text_equals(channel, "defaults") || text_equals(channel, "nodefaults")) return NULL;
    const char *own = environment_get(&(Environment){.entries = configuration->addresses}, channel);
    if (own || !configuration->alias) return own;
    return text_format(arena, "%s/%s", without_final_slash(arena, configuration->alias), channel);
}

const char *condarc_channel(Arena *arena, const CondaConfiguration *configuration) {
    const char *first = NULL;
    VEC_EACH (const Text, channel, configuration->channels) {
        const char *address = condarc_address(arena, configuration, *channel);
        if (address && text_equals(path_name(*channel), USUAL_CHANNEL)) return address;
        first = text_or(first, address);
    }
    return text_or(condarc_address(arena, configuration, USUAL_CHANNEL), first);
}

bool is_channel_name(const char *text) {
    return pattern_matches("\\A[A-Za-z0-9][\\w.-]{0,99}\\z", text);
}

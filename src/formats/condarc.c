#include "formats/condarc.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "formats/yaml.h"

#include <string.h>

static const char *without_final_slash(Arena *arena, const char *address) {
    return slice_copy(arena, (Slice){address, strlen(address) - text_ends_with(address, "/")});
}

/* A custom channel's address leaves out its name; a mirror's is whole. */
static void add_addresses(Arena *arena, json_t *channels, bool custom, TextList *addresses) {
    const char *name;
    json_t *value;
    json_object_foreach(channels, name, value) {
        TextList own = yaml_texts(arena, value);
        if (!own.len) continue;
        VEC_PUSH(arena, *addresses,
                 text_format(arena, "%s=%s%s%s", name, without_final_slash(arena, own.items[0]),
                             custom ? "/" : "", custom ? name : ""));
    }
}

bool condarc_parse(Arena *arena, const char *text, CondaConfiguration *configuration, Error *err) {
    json_t *file = yaml_parse(slice_of(text), err);
    if (!file) return error_remedy(err, "correct it, or give a channel's address with --channel");
    TextList channels = yaml_texts(arena, json_object_get(file, "channels"));
    VEC_EACH (const Text, channel, channels)
        VEC_PUSH(arena, configuration->channels, without_final_slash(arena, *channel));
    TextList alias = yaml_texts(arena, json_object_get(file, "channel_alias"));
    if (alias.len && !configuration->alias) configuration->alias = alias.items[0];
    add_addresses(arena, json_object_get(file, "mirrored_channels"), false, &configuration->addresses);
    add_addresses(arena, json_object_get(file, "custom_channels"), true, &configuration->addresses);
    json_decref(file);
    return true;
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

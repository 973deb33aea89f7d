#include "change/toolkits/source.h"

#include "base/path.h"
#include "facts/home/address.h"
#include "facts/home/conda_tool.h"
#include "platform/fs.h"

const Network *sources_network(PackageSources *sources) {
    /* Not before: an install that is done already loads no network library. */
    if (!sources->network.timeout_s)
        sources->network = network_prepare(sources->installer, &sources->catalogue);
    return &sources->network;
}

/* What `cudaenv mirror` makes is a channel too. Of a server, only a request would tell. */
static bool may_be_channel(const PackageSources *sources, const char *mirror) {
    Arena *arena = sources->installer->arena;
    if (!mirror) return false;
    return text_contains(mirror, "://") ||
           fs_info(path_join(arena, mirror, sources->platform->subdir)).kind == FILE_FOLDER;
}

const char *sources_channel(const PackageSources *sources, Error *err) {
    const Installer *installer = sources->installer;
    const Settings *settings = &installer->settings;
    Arena *arena = installer->arena;
    const char *set = settings_channel(arena, installer->env, settings, err);
    if (settings->channel) return set;
    const char *mirror = may_be_channel(sources, settings->mirror) ? settings->mirror : NULL;
    const char *usual = sources->former_channel || mirror ? NULL : sources->usual_channel;
    /* A remembered address has lost its credentials, which conda's settings may have. */
    if (set && (!usual || text_equals(address_shown(arena, set), usual))) return set;
    const char *earlier = text_or(usual, text_or(mirror, sources->former_channel));
    return earlier || !conda_tool_name(arena, installer->env)
               ? earlier
               : conda_tool_channel(arena, installer->env, USUAL_CHANNEL, err);
}

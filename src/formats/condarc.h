/* Finds a channel's address in conda's configuration. */
#pragma once

#include "base/error.h"

#define USUAL_CHANNEL "conda-forge"

typedef struct {
    TextList channels;  /* names and addresses, the preferred first */
    TextList addresses; /* name=address, from custom_channels and mirrored_channels */
    const char *alias;  /* the address under which a bare name lives */
} CondaConfiguration;

/* Adds one file's settings. Those that were added before win. */
bool condarc_parse(Arena *arena, const char *text, CondaConfiguration *configuration, Error *err);
/* conda-forge's address where the configuration gives one, else that of the first channel; or NULL. */
const char *condarc_channel(Arena *arena, const CondaConfiguration *configuration);
/* That of one channel, or NULL. */
const char *condarc_address(Arena *arena, const CondaConfiguration *configuration, const char *channel);
/* Whether it has the form of a name, and so of no address or path. */
bool is_channel_name(const char *text);

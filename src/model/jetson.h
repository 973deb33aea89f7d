/* How a Jetson board says which release it runs. */
#pragma once

#include "base/text.h"

#define JETSON_RELEASE_FILE "/etc/nv_tegra_release"

/* "36.4.3" from that file's text. NULL when it names none, or is NULL. */
const char *jetson_release(Arena *arena, const char *text);

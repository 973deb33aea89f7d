/* Reads which host compilers a toolkit accepts from the #error guards of its host_config.h. */
#pragma once

#include "model/snapshot.h"

/* No limits when the header has no guard for this kind, as when a user has commented it out. */
VersionRange host_config_range(Arena *arena, const char *header, CompilerKind kind);

/* Renders `list`. The JSON forms are new references. */
#pragma once

#include "knowledge/manifests.h"
#include "report/page.h"

/* `pinned` is the toolkit that the pin leads to, or NULL. */
const char *report_toolkits(Arena *arena, Style style, const Snapshot *snapshot, const char *pinned);
json_t *report_toolkits_json(Arena *arena, const Snapshot *snapshot, const char *pinned);

/* The releases that a source offers, and how each goes with this machine. */
const char *report_available(Arena *arena, Style style, const Manifests *manifests, const Snapshot *snapshot,
                             VersionList releases);
json_t *report_available_json(Arena *arena, const Manifests *manifests, const Snapshot *snapshot,
                              VersionList releases);

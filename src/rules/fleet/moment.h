/* Times as seconds since 1970, and spans of them. */
#pragma once

#include "base/error.h"

/* From RFC 3339's form, "2026-03-02T09:15:00Z", with any fraction or offset. 0 for anything else. */
int64_t moment_parse(const char *text);
/* From a number and its unit: 90s, 15m, 36h, 7d or 2w. */
bool span_parse(Arena *arena, const char *text, int64_t *seconds, Error *err);
/* Rounded down: "3 days". */
const char *span_words(Arena *arena, int64_t seconds);

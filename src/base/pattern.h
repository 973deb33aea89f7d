/* PCRE2 patterns over bytes. `^` and `$` match at each line, with any line ending. NULL text never matches.
 */
#pragma once

#include "base/text.h"
#include "base/version.h"

/* For a pattern from outside. The rest end the program on one that is not valid. */
bool pattern_is_valid(const char *pattern);
bool pattern_matches(const char *pattern, const char *text);
/* Group 1 of the first match (the whole match when the pattern has no group), or NULL. */
const char *pattern_capture(Arena *arena, const char *pattern, const char *text);
/* The same for every match. */
TextList pattern_capture_all(Arena *arena, const char *pattern, const char *text);
/* The capture as a version, or unknown. */
Version pattern_version(Arena *arena, const char *pattern, const char *text);
/* The capture as a number, or `fallback`. */
int pattern_int(Arena *arena, const char *pattern, const char *text, int fallback);
/* The replacement is literal; \K in the pattern keeps what came before. Gives `text` itself when nothing
 * matches. Where a match is too costly to decide, the rest is replaced. */
const char *pattern_replace(Arena *arena, const char *pattern, const char *text, const char *replacement);

/* A pattern is compiled once for each thread. This frees those of a thread that ends. */
void pattern_end_thread(void);

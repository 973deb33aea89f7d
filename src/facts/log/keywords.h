/* Finds a thousand phrases in one pass, so that patterns need run only on the few lines that could match. */
#pragma once

#include "base/text.h"

enum { KEYWORD_READ_AHEAD = 8 };

typedef struct Keywords Keywords;

Keywords *keywords_new(Arena *arena);
/* The phrase has four bytes or more. While `*retired` is true, the phrase is passed over. */
void keywords_add(Keywords *keywords, const char *phrase, size_t owner, const bool *retired);
/* Makes the search faster by forgetting those. */
void keywords_drop_retired(Keywords *keywords);

typedef void (*KeywordFound)(void *data, size_t owner, const char *at);
/* Reports each phrase that starts in `text`, in any letter case, with a space standing for a run of them. One
 * that a line's end cuts short counts too, and so does a long one's tail, since the line may be wrapped.
 * What follows `text` is read up to a
 * line's end, of which there must be one, and KEYWORD_READ_AHEAD bytes past the text's own end. */
void keywords_find(const Keywords *keywords, Slice text, KeywordFound found, void *data);

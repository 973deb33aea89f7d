/* C++ as tokens, without comments. A string or character is one token, its opening quote. */
#pragma once

#include "model/source.h"

/* The list has an empty token before its first and after its last, so that neighbours can always be read. */
TokenList tokens_of(Arena *arena, const char *text);
bool token_is(const Token *token, const char *text);
bool token_is_name(const Token *token);
/* The length of the name or number that starts the text. */
size_t name_length(const char *text);

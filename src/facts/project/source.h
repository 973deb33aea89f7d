/* The few things in a source file that bear on its build, in order. It is no compiler: what it cannot make
 * out, it leaves out. */
#pragma once

#include "knowledge/code.h"

Source source_scan(Arena *arena, const CodeKnowledge *knowledge, const char *path, const char *text);

/* tokens.c. C++ as tokens, without comments. A string or character is one token, its opening quote. The list
 * has an empty token before its first and after its last, so that neighbours can always be read. */
TokenList tokens_of(Arena *arena, const char *text);
bool token_is(const Token *token, const char *text);
bool token_is_name(const Token *token);
/* The length of the name or number that starts the text. */
size_t name_length(const char *text);

/* declarations.c. The tokens of a statement outside any function, without directives. */
typedef enum { HEAD_OTHER, HEAD_NAMESPACE, HEAD_CLASS, HEAD_FUNCTION, HEAD_TYPEDEF } HeadKind;

typedef struct {
    HeadKind kind;
    const Token *name; /* may be NULL, except for a function and a typedef */
    const char *type;  /* of a typedef or a variable, or NULL */
    unsigned traits;
    bool is_extern;
} Head;

Head head_read(const Token *first, const Token *end);
/* The type that `name`, which lies after `first`, is declared with just there; NULL when it is not. */
const char *declared_type(const Token *first, const Token *name);

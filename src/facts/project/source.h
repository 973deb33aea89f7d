/* The few things in a source file that bear on its build, in order. It is no compiler: what it cannot make
 * out, it leaves out. */
#pragma once

#include "facts/project/tokens.h"
#include "knowledge/code.h"

Source source_scan(Arena *arena, const CodeKnowledge *knowledge, const char *path, const char *text);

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

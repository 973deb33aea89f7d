/* The few things in a source file that bear on its build, in order. It is no compiler: what it cannot make
 * out, it leaves out. */
#pragma once

#include "facts/project/project.h"
#include "facts/project/tokens.h"
#include "knowledge/code.h"

typedef enum {
    EVENT_IF, /* these two have a `condition`; #else is an #elif without one */
    EVENT_ELIF,
    EVENT_ENDIF,
    EVENT_DEFINE, /* `detail` is the value, or NULL for #undef */
    EVENT_INCLUDE,
    EVENT_LIBRARY,     /* #pragma comment(lib, ...) */
    EVENT_TYPEDEF,     /* `detail` is the type */
    EVENT_DEFINITION,  /* of a function, a class or a device variable; `detail` has the words of its head */
    EVENT_DECLARATION, /* of a function or a device variable */
    EVENT_LAUNCH,
    EVENT_USE, /* of one of the manifest's names; `detail` is the type that it is used on, or NULL */
} EventKind;

/* Of a function, and of the events inside it. */
enum {
    IS_DEVICE = 1,
    IS_KERNEL = 2,
    IS_TEMPLATE = 4,
    IS_PRIVATE = 8, /* inline, static or the like, or it may be: several files can each have it */
    IS_VARIABLE = 16,
    IS_QUOTED = 32,    /* of an include */
    IS_NESTED = 64,    /* of an include: it stands inside braces */
    IS_INDEXED = 128,  /* of a kernel: it reads threadIdx or blockIdx */
    IS_IN_MACRO = 256, /* of a use, which counts only where the macro is used */
};

typedef struct {
    EventKind kind;
    unsigned traits;
    Place place;
    const char *name, *detail;
    TokenList condition;
    TextList calls;      /* that a device function makes whatever the preprocessor says */
    const ApiList *rows; /* of a use */
} Event;

typedef struct {
    const char *path, *folder;
    VEC(Event) events;
    bool guarded; /* its first #if is an include guard */
} Source;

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

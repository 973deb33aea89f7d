/* A line of a log with its neighbours, as patterns see them: without prefixes, indentation or blank lines. */
#pragma once

#include "facts/log/expression.h"

enum {
    EXCERPT_REACH = 2048,    /* of a long line, on each side of the place */
    EXCERPT_NEIGHBOUR = 512, /* of the line before, and twice that of those after */
    EXCERPT_CONTEXT = EXCERPT_REACH + 2 * EXCERPT_NEIGHBOUR, /* the most that is read on either side */
    EXCERPT_LINES = 5,
};

typedef struct {
    char text[2 * EXCERPT_CONTEXT + EXCERPT_LINES];
    size_t len;
    Span lines[EXCERPT_LINES];
    size_t line_count, own; /* which of them holds the place */
    bool at_margin;         /* a line ends where a console would have broken it, even within a word */
    size_t serves;          /* the excerpt is good for places up to this many bytes further on */
} Excerpt;

typedef enum {
    EXCERPT_ALONE, /* without the neighbours */
    EXCERPT_PLAIN,
    EXCERPT_GLUED, /* lines that end at a console's margin run on into the next */
    EXCERPT_FORMS
} ExcerptForm;

/* `at` lies in `log`. */
void excerpt_take(Excerpt *excerpt, ExcerptForm form, Expression *prefix, Slice log, const char *at);
/* The first match that touches its own line. */
bool excerpt_find(const Excerpt *excerpt, Expression *expression, Span *match);
bool excerpt_breaks_within(const Excerpt *excerpt, Span span);
/* The lines of a match as one, shortened around it. */
const char *excerpt_quote(Arena *arena, const Excerpt *excerpt, Span match);

/* A log's pattern, compiled once and run many times. Unlike base/pattern.h it searches slices, gives named
 * groups and limits the cost of a search. */
#pragma once

#include "knowledge/causes.h"

typedef struct Expression Expression;

typedef struct {
    size_t start, end;
} Span;

/* Fills in the keys and terms. A bad pattern matches nothing. */
Expression *expression_new(Arena *arena, const SharedCatalogue *shared, LogPattern pattern);
/* Takes NULL. */
void expression_free(Expression *expression);

/* The first match that starts at or after `from`. A search that grows too costly finds nothing. */
bool expression_find(Expression *expression, Slice text, size_t from, Span *match);
/* Where the latest match has one of its keys; the whole match when the pattern does not mention them. */
Span expression_key(const Expression *expression);
/* NAME=value for each named group of the latest match in `text`. */
TextList expression_groups(Arena *arena, const Expression *expression, Slice text);

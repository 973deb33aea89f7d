/* Picks rows out of JSON that is too large to parse whole, as it streams by. A row is an object two levels
 * down: {"packages": {KEY: ROW}} or {"paths": [ROW]}. It follows only strings and brackets, and leaves the
 * rest to the parser of the rows that are taken. */
#pragma once

#include "base/error.h"

enum { ROW_MAX_BYTES = 64 * 1024, ROW_MAX_KEY = 512, ROW_MAX_DEPTH = 32 };

typedef struct {
    /* Keys are as written, escapes and all. One over the limit is cut, and in a list it is empty. */
    bool (*wants)(void *data, const char *key); /* NULL for every row */
    bool (*take)(void *data, const char *key, Slice row, Error *err);
    void *data;
} RowReader;

typedef struct RowScanner RowScanner;

RowScanner *row_scanner_new(Arena *arena, RowReader reader);
/* The pieces may be cut anywhere. */
bool row_scanner_feed(RowScanner *scanner, Slice bytes, Error *err);
/* Fails unless one whole object has gone by. */
bool row_scanner_finish(const RowScanner *scanner, Error *err);

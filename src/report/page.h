/* Text for people: wrapped, coloured on request, and safe to print whatever the machine's names hold. */
#pragma once

#include "model/finding.h"

typedef struct {
    bool colour, unicode;
    int width; /* 0 for no wrapping, so that a pipe gets whole lines */
} Style;

typedef enum { INK_PLAIN, INK_BOLD, INK_DIM, INK_GOOD, INK_WARNING, INK_BAD, INK_COMMAND } Ink;
typedef enum { MARK_NONE, MARK_GOOD, MARK_UNKNOWN, MARK_WARNING, MARK_BAD } Mark;

typedef struct {
    Mark mark;
    const char *label, *text;
} Row;
typedef VEC(Row) RowList;

typedef struct {
    Arena *arena;
    Style style;
    Buffer text;
    RowList rows; /* what page_row was given, for other syntaxes */
} Page;

Page page_new(Arena *arena, Style style);
void page_write(Page *page, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* Finishes a line whose first `indent` columns are written, and wraps to that column. */
void page_paragraph(Page *page, int indent, Ink ink, const char *format, ...) PRINTF_LIKE(4, 5);
void page_end_line(Page *page);
/* A checklist row. With an empty label it continues the one above. */
void page_row(Page *page, Mark mark, const char *label, Ink ink, const char *format, ...) PRINTF_LIKE(5, 6);
/* What it takes to fix it, after a space; empty when that is nothing special. */
const char *finding_remark(Arena *arena, const Finding *finding);
void page_finding(Page *page, const char *bullet, const Finding *finding);
/* Errors and warnings as numbered steps, then the information as notes. */
void page_findings(Page *page, FindingList findings);

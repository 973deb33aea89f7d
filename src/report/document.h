/* A result for people, said once and written as plain text, Markdown or HTML. Every argument is plain text,
 * which the syntax escapes. */
#pragma once

#include "report/page.h"

/* Where a long result goes piece by piece, so that it is never held whole. */
typedef struct {
    Arena *scratch; /* a loop over hosts resets it at each turn */
    void (*write)(const char *text);
} Outlet;

void outlet_format(const Outlet *out, const char *format, ...) PRINTF_LIKE(2, 3);

enum { TABLE_MAX_COLUMNS = 10 };

typedef struct {
    const char *titles[TABLE_MAX_COLUMNS + 1]; /* ended by NULL */
    TextList cells;                            /* row after row */
} Table;

typedef struct Document Document;

typedef struct {
    void (*open)(const Document *document, const char *title);
    void (*heading)(const Document *document, const char *text);
    void (*paragraph)(const Document *document, const char *text);
    void (*table)(const Document *document, const Table *table);
    void (*finding)(const Document *document, const Finding *finding);
    /* Lines that keep their layout, folded away under the title where the syntax can. */
    void (*listing)(const Document *document, const char *title, const char *lines);
    void (*close)(const Document *document);
} Syntax;
extern const Syntax PLAIN_SYNTAX, MARKDOWN_SYNTAX, HTML_SYNTAX;

struct Document {
    const Syntax *write;
    const Outlet *out;
    Style style; /* for plain text */
};

size_t table_columns(const Table *table);
/* Appends one cell for each column. */
void table_add_row(Arena *arena, Table *table, const Text *cells);

/* Writes a fix's words as paragraphs, and hands each run of its commands to `write_commands`: printable, each
 * with its line end and without its indent. */
void document_fix(const Document *document, const char *fix,
                  void (*write_commands)(const Document *document, const char *lines));
/* The non-empty lines, each made printable and ended. */
const char *printable_lines(Arena *arena, const char *text);

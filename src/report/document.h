/* A result for people, said once and written as plain text, Markdown or HTML. Every argument is plain text,
 * which the syntax escapes. */
#pragma once

#include "report/outlet.h"
#include "report/page.h"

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

/* A fix, cut where it passes between words and commands to paste. */
typedef struct {
    bool commands;
    const char *lines; /* printable, each with its line end and without the commands' indent */
} FixPart;
typedef VEC(FixPart) FixParts;
FixParts fix_parts(Arena *arena, const char *fix);
/* The non-empty lines, each made printable and ended. */
const char *printable_lines(Arena *arena, const char *text);

/* Documents in GitHub's Markdown. */
#include "report/document.h"

#include "base/quote.h"

#include <string.h>

static const char *escaped(const Document *document, const char *text) {
    return quote_markdown(document->out->scratch, text);
}

static void write_title(const Document *document, const char *title) {
    outlet_format(document->out, "## %s\n", escaped(document, title));
}

static void write_heading(const Document *document, const char *text) {
    outlet_format(document->out, "\n### %s\n", escaped(document, text));
}

static void write_paragraph(const Document *document, const char *text) {
    outlet_format(document->out, "\n%s\n", escaped(document, text));
}

static void write_row(const Outlet *out, const Text *cells, size_t columns) {
    Outlet brief = {arena_new(), out->write};
    for (size_t i = 0; i < columns; i++)
        outlet_format(&brief, "| %s ", quote_markdown(brief.scratch, cells[i]));
    out->write("|\n");
    arena_free(brief.scratch);
}

static void write_table(const Document *document, const Table *table) {
    size_t columns = table_columns(table);
    document->out->write("\n");
    write_row(document->out, table->titles, columns);
    for (size_t i = 0; i < columns; i++) document->out->write("| --- ");
    document->out->write("|\n");
    for (size_t i = 0; i < table->cells.len; i += columns)
        write_row(document->out, table->cells.items + i, columns);
}

/* A fence that is longer than any run of backticks within cannot be closed early. */
static void write_fenced(const Document *document, const char *lines) {
    size_t len = 3;
    for (const char *at = strchr(lines, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        if (strspn(at, "`") >= len) len = strspn(at, "`") + 1;
    const char *fence = memset(arena_alloc(document->out->scratch, len + 1), '`', len);
    outlet_format(document->out, "\n%s\n%s%s\n", fence, lines, fence);
}

static void write_finding(const Document *document, const Finding *finding) {
    Arena *arena = document->out->scratch;
    const char *remark = finding_remark(arena, finding);
    outlet_format(document->out, "\n#### %s (%s %s%s)\n%s", escaped(document, finding->summary),
                  SEVERITY_NAMES[finding->severity], escaped(document, finding->id),
                  *remark ? text_format(arena, ";%s", remark) : "", finding->evidence.len ? "\n" : "");
    VEC_EACH (const Text, line, finding->evidence)
        outlet_format(document->out, "- %s\n", escaped(document, *line));
    document_fix(document, finding->fix, write_fenced);
}

static void write_listing(const Document *document, const char *title, const char *lines) {
    Arena *arena = document->out->scratch;
    outlet_format(document->out, "\n<details><summary>%s</summary>\n", quote_markup(arena, title));
    write_fenced(document, printable_lines(arena, lines));
    document->out->write("\n</details>\n");
}

static void write_end(const Document *document) {
    document->out->write("\nMade by cudaenv " CUDAENV_VERSION ".\n");
}

const Syntax MARKDOWN_SYNTAX = {write_title,   write_heading, write_paragraph, write_table,
                                write_finding, write_listing, write_end};

/* Documents as one HTML file that loads nothing. Its script is fixed, and never holds a host's words. */
#include "report/document.h"

#include "base/embedded.h"
#include "base/quote.h"

static void write_element(const Document *document, const char *tag, const char *text) {
    outlet_format(document->out, "<%s>%s</%s>", tag, quote_markup(document->out->scratch, text), tag);
}

static void write_title(const Document *document, const char *title) {
    document->out->write("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                         "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n");
    write_element(document, "title", title);
    outlet_format(document->out, "\n<style>\n%s</style>\n",
                  embedded_file("integration/report/page.css").data);
    write_element(document, "h1", title);
}

static void write_heading(const Document *document, const char *text) {
    document->out->write("\n");
    write_element(document, "h2", text);
}

static void write_paragraph(const Document *document, const char *text) {
    write_element(document, "p", text);
}

static void write_row(const Document *document, const char *tag, const Text *cells, size_t columns) {
    document->out->write("<tr>");
    for (size_t i = 0; i < columns; i++) write_element(document, tag, cells[i]);
    document->out->write("</tr>\n");
}

static void write_table(const Document *document, const Table *table) {
    size_t columns = table_columns(table);
    document->out->write("<table>\n");
    write_row(document, "th", table->titles, columns);
    for (size_t i = 0; i < table->cells.len; i += columns)
        write_row(document, "td", table->cells.items + i, columns);
    document->out->write("</table>\n");
}

static void write_preformatted(const Document *document, const char *text) {
    TextList lines = text_split(document->out->scratch, text, "\r\n");
    document->out->write("<pre>");
    VEC_EACH (const Text, line, lines)
        outlet_format(document->out, "%s\n", quote_markup(document->out->scratch, *line));
    document->out->write("</pre>");
}

static void write_finding(const Document *document, const Finding *finding) {
    Arena *arena = document->out->scratch;
    const char *severity = SEVERITY_NAMES[finding->severity];
    outlet_format(document->out, "<section class=\"%s\"><h3>%s <small>[%s %s]%s</small></h3><ul>", severity,
                  quote_markup(arena, finding->summary), severity, quote_markup(arena, finding->id),
                  finding_remark(arena, finding));
    VEC_EACH (const Text, line, finding->evidence) write_element(document, "li", *line);
    document->out->write("</ul>");
    document_fix(document, finding->fix, write_preformatted);
    document->out->write("</section>\n");
}

static void write_listing(const Document *document, const char *title, const char *lines) {
    document->out->write("<details>");
    write_element(document, "summary", title);
    write_preformatted(document, lines);
    document->out->write("</details>\n");
}

static void write_end(const Document *document) {
    document->out->write("\n<footer>Made by cudaenv " CUDAENV_VERSION ".</footer>\n</html>\n");
}

const Syntax HTML_SYNTAX = {write_title,   write_heading, write_paragraph, write_table,
                            write_finding, write_listing, write_end};

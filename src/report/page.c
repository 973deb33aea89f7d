#include "report/page.h"

#include "base/secrets.h"

#include <string.h>

enum { ROW_INDENT = 16, FINDING_INDENT = 5 };

Page page_new(Arena *arena, Style style) {
    return (Page){arena, style, .text = {.arena = arena}};
}

static void write_inked(Page *page, Ink ink, Slice text) {
    static const char *const CODES[] = {"", "1", "2", "1;32", "1;33", "1;31", "36"};
    bool coloured = page->style.colour && ink != INK_PLAIN;
    if (coloured) buffer_format(&page->text, "\033[%sm", CODES[ink]);
    buffer_add_slice(&page->text, text);
    if (coloured) buffer_add(&page->text, "\033[0m");
}

void page_write(Page *page, Ink ink, const char *format, ...) {
    FORMAT_SHOWN(text, page->arena, format);
    write_inked(page, ink, slice_of(text));
}

void page_end_line(Page *page) {
    buffer_add(&page->text, "\n");
}

/* Breaks at spaces only, so that a long path stays whole. */
static size_t line_length(Slice rest, size_t room) {
    if (rest.len <= room) return rest.len;
    for (size_t len = room; len > 0; len--)
        if (rest.data[len] == ' ') return len;
    return 1 + strcspn(rest.data + 1, " ");
}

void page_paragraph(Page *page, int indent, Ink ink, const char *format, ...) {
    FORMAT_SHOWN(text, page->arena, format);
    size_t room = page->style.width > indent + 20 ? (size_t)(page->style.width - indent - 1) : SIZE_MAX;
    for (Slice rest = slice_of(text);;) {
        size_t len = line_length(rest, room);
        write_inked(page, ink, (Slice){rest.data, len});
        page_end_line(page);
        if (len + 1 >= rest.len) return;
        rest = (Slice){rest.data + len + 1, rest.len - len - 1};
        page_write(page, INK_PLAIN, "%*s", indent, "");
    }
}

void page_row(Page *page, Mark mark, const char *label, Ink ink, const char *format, ...) {
    static const struct {
        const char *unicode, *ascii;
        Ink ink;
    } MARKS[] = {
        {" ", " ", INK_PLAIN},   {"\xE2\x9C\x93", "+", INK_GOOD}, {"-", "-", INK_DIM},
        {"!", "!", INK_WARNING}, {"\xE2\x9C\x97", "x", INK_BAD},
    };
    FORMAT_SHOWN(text, page->arena, format);
    VEC_PUSH(page->arena, page->rows, ((Row){mark, label, text}));
    page_write(page, INK_PLAIN, "  ");
    page_write(page, MARKS[mark].ink, "%s", page->style.unicode ? MARKS[mark].unicode : MARKS[mark].ascii);
    page_write(page, INK_PLAIN, " %-*s", ROW_INDENT - 4, label);
    page_paragraph(page, ROW_INDENT, ink, "%s", text);
}

const char *finding_remark(Arena *arena, const Finding *finding) {
    return text_format(arena, "%s%s%s",
                       finding->fixable ? " 'cudaenv fix' repairs this"
                       : finding->packages && !finding->packages->obstacle
                           ? " 'cudaenv fix --packages' repairs this"
                           : "",
                       finding->needs_admin && !finding->fixable ? " needs an administrator" : "",
                       finding->needs_reboot ? " and a restart" : "");
}

void page_finding(Page *page, const char *bullet, const Finding *finding) {
    static const Ink INKS[] = {
        [SEVERITY_INFO] = INK_DIM, [SEVERITY_WARNING] = INK_WARNING, [SEVERITY_ERROR] = INK_BAD};
    page_write(page, INKS[finding->severity], "%*s ", FINDING_INDENT - 1, bullet);
    page_paragraph(page, FINDING_INDENT, INK_BOLD, "%s", finding->summary);
    page_write(page, INK_PLAIN, "%*s", FINDING_INDENT, "");
    page_paragraph(page, FINDING_INDENT, INK_DIM, "[%s %s]%s", SEVERITY_NAMES[finding->severity], finding->id,
                   finding_remark(page->arena, finding));
    VEC_EACH (const Text, line, finding->evidence) {
        page_write(page, INK_DIM, "%*s- ", FINDING_INDENT, "");
        page_paragraph(page, FINDING_INDENT + 2, INK_DIM, "%s", *line);
    }
    TextList lines = text_split(page->arena, finding->fix, "\n");
    VEC_EACH (const Text, line, lines) {
        page_write(page, INK_PLAIN, "%*s", FINDING_INDENT, "");
        if (!text_starts_with(*line, FIX_COMMAND_INDENT)) {
            page_paragraph(page, FINDING_INDENT, INK_PLAIN, "%s", *line);
            continue;
        }
        /* A wrapped command could not be pasted. */
        page_write(page, INK_COMMAND, "%s", *line);
        page_end_line(page);
    }
}

void page_findings(Page *page, FindingList findings) {
    const char *heading = NULL;
    int step = 0;
    VEC_EACH (const Finding, finding, findings) {
        bool note = finding->severity == SEVERITY_INFO;
        const char *own_heading = note ? "Good to know" : "What to do next";
        page_end_line(page);
        if (!text_equals(heading, own_heading)) page_paragraph(page, 0, INK_BOLD, "%s", own_heading);
        heading = own_heading;
        page_finding(page, note ? "*" : text_format(page->arena, "%d.", ++step), finding);
    }
}

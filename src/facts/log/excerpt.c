#include "facts/log/excerpt.h"

#include <string.h>

enum { QUOTE_LENGTH = 280, QUOTE_LEAD = 100 };

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

static const char *line_start(const char *at, const char *limit) {
    while (at > limit && !ends_line(at[-1])) at--;
    return at;
}

static const char *line_end(const char *at, const char *limit) {
    const char *feed = memchr(at, '\n', (size_t)(limit - at));
    const char *carriage = memchr(at, '\r', (size_t)((feed ? feed : limit) - at));
    return carriage ? carriage : feed ? feed : limit;
}

static const char *back(Slice log, const char *at, size_t distance) {
    return (size_t)(at - log.data) > distance ? at - distance : log.data;
}

static const char *forward(Slice log, const char *at, size_t distance) {
    return (size_t)(log.data + log.len - at) > distance ? at + distance : log.data + log.len;
}

static bool is_margin(size_t width) {
    return width == 79 || width == 80 || width == 119 || width == 120;
}

static void add_line(Excerpt *excerpt, Expression *prefix, Slice line, bool glued) {
    Span lead = {0};
    size_t width = line.len;
    if (!expression_find(prefix, line, 0, &lead)) lead.end = 0;
    while (line.len > lead.end && (line.data[line.len - 1] == ' ' || line.data[line.len - 1] == '\t'))
        line.len--;
    if (line.len == lead.end && excerpt->line_count != excerpt->own) return;
    size_t indent = 0;
    while (indent < lead.end && line.data[lead.end - indent - 1] == ' ') indent++;
    /* A prefix may have come before the wrapping, or after it with or without a space of its own. */
    size_t bare = width - lead.end + indent;
    bool at_margin = is_margin(width) || is_margin(bare) || (indent && is_margin(bare - 1));
    memcpy(excerpt->text + excerpt->len, line.data + lead.end, line.len - lead.end);
    excerpt->lines[excerpt->line_count++] = (Span){excerpt->len, excerpt->len + line.len - lead.end};
    excerpt->len += line.len - lead.end;
    excerpt->at_margin = excerpt->at_margin || at_margin;
    if (!glued || !at_margin) excerpt->text[excerpt->len++] = '\n';
}

void excerpt_take(Excerpt *excerpt, ExcerptForm form, Expression *prefix, Slice log, const char *at) {
    bool alone = form == EXCERPT_ALONE, glued = form == EXCERPT_GLUED;
    const char *start = line_start(at, back(log, at, EXCERPT_REACH)),
               *end = line_end(at, forward(log, at, EXCERPT_REACH));
    const char *floor = alone ? start : back(log, start, EXCERPT_NEIGHBOUR),
               *ceiling = alone ? end : forward(log, end, 2 * EXCERPT_NEIGHBOUR);
    bool whole = end == log.data + log.len || ends_line(*end);
    excerpt->len = excerpt->line_count = 0;
    excerpt->own = EXCERPT_LINES;
    excerpt->at_margin = false;
    excerpt->serves = whole ? (size_t)(end - at) : EXCERPT_REACH / 2;

    const char *before = start;
    while (before > floor && ends_line(before[-1])) before--;
    const char *previous = line_start(before, floor);
    if (before < start) add_line(excerpt, prefix, (Slice){previous, (size_t)(before - previous)}, glued);
    excerpt->own = excerpt->line_count;
    add_line(excerpt, prefix, (Slice){start, (size_t)(end - start)}, glued);
    while (whole && end < ceiling && excerpt->line_count < excerpt->own + EXCERPT_LINES - 1) {
        start = end + 1;
        end = line_end(start, ceiling);
        if (end > start) add_line(excerpt, prefix, (Slice){start, (size_t)(end - start)}, glued);
    }
}

bool excerpt_find(const Excerpt *excerpt, Expression *expression, Span *match) {
    Slice text = {excerpt->text, excerpt->len};
    Span own = excerpt->lines[excerpt->own];
    if (!expression_find(expression, text, 0, match)) return false;
    if (match->end <= own.start && !expression_find(expression, text, own.start, match)) return false;
    return match->start < own.end;
}

bool excerpt_breaks_within(const Excerpt *excerpt, Span span) {
    for (size_t i = 1; i < excerpt->line_count; i++)
        if (span.start < excerpt->lines[i].start && excerpt->lines[i].start < span.end) return true;
    return false;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

const char *excerpt_quote(Arena *arena, const Excerpt *excerpt, Span match) {
    Span shown = excerpt->lines[excerpt->own];
    for (const Span *line = excerpt->lines; line < excerpt->lines + excerpt->line_count; line++) {
        if (line->end <= match.start || line->start >= match.end) continue;
        if (line->start < shown.start) shown.start = line->start;
        if (line->end > shown.end) shown.end = line->end;
    }
    bool cut = shown.end - shown.start > QUOTE_LENGTH && match.start > shown.start + QUOTE_LEAD;
    if (cut) shown.start = match.start - QUOTE_LEAD;
    while (cut && shown.start < match.start && continues_character(excerpt->text[shown.start])) shown.start++;
    const char *text = slice_copy(arena, (Slice){excerpt->text + shown.start, shown.end - shown.start});
    text = text_replace(arena, text_replace(arena, text, "\n", " "), "\t", " ");
    return text_format(arena, "%s%s", cut ? "..." : "", text_shorten(arena, text, QUOTE_LENGTH));
}

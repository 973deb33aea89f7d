#include "formats/lines.h"

#include "base/pattern.h"

#include <string.h>

const char *lines_ending(const char *text) {
    return text_contains(text, "\r\n") ? "\r\n" : "\n";
}

static const char *ended_like(Arena *arena, const char *text, const char *lines) {
    return text_replace(arena, text_replace(arena, lines, "\r\n", "\n"), "\n", lines_ending(text));
}

const char *lines_append(Arena *arena, const char *text, const char *lines) {
    text = text_or(text, "");
    bool ended = !*text || text_ends_with(text, "\n");
    return text_format(arena, "%s%s%s%s", text, ended ? "" : lines_ending(text),
                       ended_like(arena, text, lines), lines_ending(text));
}

const char *lines_with_block(Arena *arena, const char *text, const char *block, Error *err) {
    text = text_or(text, "");
    TextList lines = text_split(arena, block, "\n");
    const char *opening = lines.items[0], *closing = lines.items[lines.len - 1];
    const char *start = strstr(text, opening), *end = strstr(start ? start : text, closing);
    block = ended_like(arena, text, text_trim(arena, block));
    if (start && end)
        return text_format(arena, "%.*s%s%s", (int)(start - text), text, block, end + strlen(closing));
    if (!start && !end) return text_format(arena, "%s%s%s", block, lines_ending(text), text);
    error_set(err, ERR_INPUT, "it has the line '%s' without '%s'", start ? opening : closing,
              start ? closing : opening);
    return NULL;
}

const char *lisp_with_line(Arena *arena, const char *text, const char *line) {
    const char *earlier = pattern_capture(arena, "^[ \\t]*(\\S.*; added by cudaenv)[ \\t]*$", text);
    if (earlier) return *earlier == ';' ? text : text_replace(arena, text, earlier, line);
    /* Emacs 31 warns of a file that lacks this first line. */
    return lines_append(arena, text ? text : ";;; -*- lexical-binding: t -*-\n", line);
}

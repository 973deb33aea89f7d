#include "base/quote.h"

#include <stdlib.h>
#include <string.h>

static bool is_plain(const char *text) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
    return *text && text[strspn(text, PLAIN)] == '\0';
}

const char *quote_sh(Arena *arena, const char *text) {
    if (is_plain(text)) return text;
    return text_format(arena, "'%s'", text_replace(arena, text, "'", "'\\''"));
}

const char *quote_fish(Arena *arena, const char *text) {
    if (is_plain(text)) return text;
    return text_format(arena, "'%s'",
                       text_replace(arena, text_replace(arena, text, "\\", "\\\\"), "'", "\\'"));
}

const char *quote_csh(Arena *arena, const char *text) {
    if (is_plain(text)) return text;
    Buffer word = {.arena = arena};
    /* History expansion and line ends reach inside csh's single quotes, and with tcsh's backslash_quote, so
     * do backslashes. */
    for (; *text; text++)
        buffer_format(&word, strchr("'!\\", *text) ? "'\\%c'" : *text == '\n' ? "\\%c" : "%c", *text);
    return text_format(arena, "'%s'", buffer_text(&word));
}

const char *quote_powershell(Arena *arena, const char *text) {
    /* PowerShell also takes U+2018 to U+201B for single quotes. */
    static const char *const QUOTES[] = {"'", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9A", "\xE2\x80\x9B"};
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++)
        text = text_replace(arena, text, QUOTES[i], text_format(arena, "%s%s", QUOTES[i], QUOTES[i]));
    return text_format(arena, "'%s'", text);
}

const char *quote_powershell_ascii(Arena *arena, const char *text) {
    const char *at = text;
    while (*at >= ' ' && *at <= '~') at++;
    if (!*at) return quote_powershell(arena, text);
    return text_format(arena, "([uri]::UnescapeDataString('%s'))", quote_percent(arena, text));
}

const char *quote_batch(Arena *arena, const char *text) {
    Buffer word = {.arena = arena};
    buffer_add(&word, "\"");
    /* A quote in the text cannot be escaped, and turns cmd's quoting off until the next one. */
    for (bool quoted = true; *text; text++) {
        if (*text == '"') quoted = !quoted;
        if (*text == '%') buffer_add(&word, "%");
        if (!quoted && strchr("^&|<>()", *text)) buffer_add(&word, "^");
        buffer_add_slice(&word, (Slice){text, 1});
    }
    buffer_add(&word, "\"");
    return buffer_text(&word);
}

const char *quote_tcl(Arena *arena, const char *text) {
    if (is_plain(text)) return text;
    Buffer word = {.arena = arena};
    IntList units = text_utf16_units(arena, text);
    /* In ASCII, since Lmod's Tcl reads a file as Latin-1. */
    VEC_EACH (const int, unit, units)
        if (*unit < ' ' || *unit > '~') buffer_format(&word, "\\u%04X", (unsigned)*unit);
        else buffer_format(&word, "%s%c", strchr("\\\"$[]{}", *unit) ? "\\" : "", *unit);
    return text_format(arena, "\"%s\"", buffer_text(&word));
}

const char *quote_percent(Arena *arena, const char *text) {
    static const char KEPT[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    Buffer word = {.arena = arena};
    for (; *text; text++)
        if (strchr(KEPT, *text)) buffer_add_slice(&word, (Slice){text, 1});
        else buffer_format(&word, "%%%02X", (unsigned char)*text);
    return buffer_text(&word);
}

const char *unquote_percent(Arena *arena, const char *text) {
    static const char DIGITS[] = "0123456789ABCDEFabcdef";
    Buffer plain = {.arena = arena};
    for (; *text; text++) {
        char byte = *text;
        if (byte == '%' && text[1] && text[2] && strchr(DIGITS, text[1]) && strchr(DIGITS, text[2])) {
            byte = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        buffer_add_slice(&plain, (Slice){&byte, 1});
    }
    return buffer_text(&plain);
}

const char *quote_windows_argument(Arena *arena, const char *text) {
    if (*text && !strpbrk(text, " \t\n\v\"")) return text;
    Buffer word = {.arena = arena};
    buffer_add(&word, "\"");
    while (*text) {
        Slice backslashes = {text, strspn(text, "\\")};
        text += backslashes.len;
        buffer_add_slice(&word, backslashes);
        /* Backslashes escape only before a quote, the closing one included. */
        if (!*text || *text == '"') buffer_add_slice(&word, backslashes);
        if (*text == '"') buffer_add(&word, "\\");
        if (*text) buffer_add_slice(&word, (Slice){text++, 1});
    }
    buffer_add(&word, "\"");
    return buffer_text(&word);
}

const char *quote_markup(Arena *arena, const char *text) {
    if (is_plain(text)) return text;
    Buffer escaped = {.arena = arena};
    IntList units = text_utf16_units(arena, text_printable(arena, text));
    for (size_t i = 0; i < units.len; i++) {
        int point = units.items[i];
        if (point >= 0xD800 && point < 0xDC00)
            point = 0x10000 + ((point - 0xD800) << 10) + (units.items[++i] - 0xDC00);
        /* XML has no way to write these two. */
        if (point == 0xFFFE || point == 0xFFFF) point = 0xFFFD;
        if (point == '<' || point == '>') buffer_add(&escaped, point == '<' ? "&lt;" : "&gt;");
        else if (point == '&' || point == '"') buffer_add(&escaped, point == '&' ? "&amp;" : "&quot;");
        else if (point > '~' || point == '\'') buffer_format(&escaped, "&#%d;", point);
        else buffer_add_slice(&escaped, (Slice){&(char){(char)point}, 1});
    }
    return buffer_text(&escaped);
}

static bool is_alphanumeric(char letter) {
    return (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

const char *quote_markdown(Arena *arena, const char *text) {
    Buffer escaped = {.arena = arena};
    const char *start = text_trim(arena, text_printable(arena, text));
    const char *after_number = start + strspn(start, "0123456789");
    for (const char *at = start; *at; at++) {
        bool within_word = *at == '_' && at > start && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);
        bool opens_block = at == start ? strchr("-+=", *at) != NULL
                                       : at == after_number && strchr(".)", *at) && (at[1] == ' ' || !at[1]);
        if (opens_block || (strchr("\\`*_[]|~#$", *at) && !within_word)) buffer_add(&escaped, "\\");
        if (strchr("<>&", *at)) buffer_add(&escaped, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else buffer_add_slice(&escaped, (Slice){at, 1});
    }
    return buffer_text(&escaped);
}

const char *quote_csv(Arena *arena, const char *text) {
    text = text_printable(arena, text);
    char first = text[strspn(text, " ")];
    bool formula = first && strchr("=+-@", first);
    if (!formula && !strpbrk(text, "\",;")) return text;
    return text_format(arena, "\"%s%s\"", formula ? "'" : "", text_replace(arena, text, "\"", "\"\""));
}

const char *quote_prometheus(Arena *arena, const char *text) {
    TextList lines = {0};
    for (const char *rest = text; rest;) {
        size_t len = strcspn(rest, "\n");
        const char *line = text_printable(arena, slice_copy(arena, (Slice){rest, len}));
        VEC_PUSH(arena, lines, text_replace(arena, text_replace(arena, line, "\\", "\\\\"), "\"", "\\\""));
        rest = rest[len] ? rest + len + 1 : NULL;
    }
    return text_format(arena, "\"%s\"", text_join(arena, lines, "\\n"));
}

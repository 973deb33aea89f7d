#include "facts/project/source.h"

#include <string.h>

static bool is_name_letter(char letter) {
    char lower = (char)(letter | 0x20);
    return (lower >= 'a' && lower <= 'z') || is_ascii_digit(letter) || letter == '_' || (letter & 0x80);
}

size_t name_length(const char *text) {
    size_t len = 0;
    while (
        is_name_letter(text[len]) ||
        (is_ascii_digit(*text) && (text[len] == '.' || (text[len] == '\'' && is_name_letter(text[len + 1])))))
        len++;
    return len;
}

bool token_is(const Token *token, const char *text) {
    return *token->text == *text && strcmp(token->text, text) == 0;
}

bool token_is_name(const Token *token) {
    return is_name_letter(*token->text) && !is_ascii_digit(*token->text);
}

static size_t splice_length(const char *at) {
    return *at != '\\' ? 0 : at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

static const char *after(const char *at, const char *end_mark) {
    const char *end = strstr(at, end_mark);
    return end ? end + strlen(end_mark) : at + strlen(at);
}

/* `at` itself when no comment starts there. */
static const char *after_comment(const char *at) {
    if (at[0] == '/' && at[1] == '*') return after(at + 2, "*/");
    if (at[0] == '/' && at[1] == '/')
        while (*at && *at != '\n') at += splice_length(at) ? splice_length(at) : 1;
    return at;
}

/* One that is never closed ends with its line, as an apostrophe under #if 0 does. */
static const char *after_literal(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += splice_length(at) ? splice_length(at) : *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *after_raw_string(Arena *arena, const char *quote) {
    enum { LONGEST_DELIMITER = 16 };
    int len = 0;
    while (len < LONGEST_DELIMITER && !strchr("(\n", quote[1 + len])) len++;
    return quote[1 + len] == '(' ? after(quote + 1, text_format(arena, ")%.*s\"", len, quote + 1))
                                 : after_literal(quote);
}

static const char *copy_directive(const char *at, char **out) {
    while (*at && *at != '\n') {
        const char *next = splice_length(at) ? at + splice_length(at) : after_comment(at);
        if (next > at) {
            *(*out)++ = ' ';
        } else {
            next = *at == '"' ? after_literal(at) : at + 1;
            memcpy(*out, at, (size_t)(next - at));
            *out += next - at;
        }
        at = next;
    }
    return at;
}

static size_t operator_length(const char *at) {
    if (at[0] == '<' && at[1] == '<' && at[2] == '<') return 3;
    bool pair = (at[1] == '=' && strchr("=!<>", *at)) || (at[1] == *at && strchr(":&|", *at)) ||
                (*at == '-' && at[1] == '>');
    return pair ? 2 : 1;
}

TokenList tokens_of(Arena *arena, const char *text) {
    TokenList tokens = {0};
    char *out = arena_alloc(arena, 2 * strlen(text) + 1);
    int line = 1;
    bool starts_line = true;
    VEC_PUSH(arena, tokens, ((Token){"", line}));
    for (const char *at = text, *next = NULL; *at; at = next) {
        next = (unsigned char)*at <= ' ' ? at + 1
               : splice_length(at)       ? at + splice_length(at)
                                         : after_comment(at);
        starts_line |= *at == '\n';
        if (next == at) {
            VEC_PUSH(arena, tokens, ((Token){out, line}));
            size_t len = name_length(at);
            if (*at == '#' && starts_line) {
                next = copy_directive(at, &out);
            } else if (*at == '"' || *at == '\'' ||
                       (len && len <= 3 && at[len - 1] == 'R' && at[len] == '"')) {
                next = len ? after_raw_string(arena, at + len) : after_literal(at);
                *out++ = at[len];
            } else {
                next = at + (len ? len : operator_length(at));
                memcpy(out, at, (size_t)(next - at));
                out += next - at;
            }
            out++;
            starts_line = false;
        }
        for (; at < next; at++) line += *at == '\n';
    }
    VEC_PUSH(arena, tokens, ((Token){"", line}));
    return tokens;
}

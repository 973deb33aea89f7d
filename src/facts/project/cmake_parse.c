/* Turns a CMake file into calls, and pairs up its blocks. */
#include "facts/project/cmake.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *at;
    int line;
} Cursor;

static void advance(Cursor *cursor, const char *to) {
    for (; cursor->at < to; cursor->at++) cursor->line += *cursor->at == '\n';
}

/* Passes over [=[...]=] and gives its inside, or NULL when there is none here. */
static const char *take_brackets(Cursor *cursor, const char *open) {
    size_t equals = *open == '[' ? strspn(open + 1, "=") : 0;
    if (*open != '[' || open[1 + equals] != '[') return NULL;
    const char *inside = open + 2 + equals,
               *close = text_format(cursor->arena, "]%.*s]", (int)equals, open + 1);
    const char *end = strstr(inside, close), *stop = end ? end : inside + strlen(inside);
    advance(cursor, end ? end + strlen(close) : stop);
    return text_between(cursor->arena, inside, stop);
}

static void skip_space(Cursor *cursor) {
    for (;;) {
        advance(cursor, cursor->at + strspn(cursor->at, " \t\r\n"));
        if (*cursor->at != '#') return;
        if (!take_brackets(cursor, cursor->at + 1)) cursor->at += strcspn(cursor->at, "\n");
    }
}

static Argument take_argument(Cursor *cursor) {
    const char *start = cursor->at, *end = start, *inside = take_brackets(cursor, start);
    if (inside) return (Argument){inside, true, true};
    bool quoted = *start == '"', within = false;
    if (strchr("()", *start)) end++;
    else
        for (; *end && (within || (!strchr(" \t\r\n()#", *end) && (!quoted || end == start))); end++) {
            if (*end == '\\' && end[1]) end++;
            else if (*end == '"') within = !within;
        }
    advance(cursor, end);
    size_t marks = quoted ? (size_t)(within ? 1 : 2) : 0;
    return (Argument){slice_copy(cursor->arena, (Slice){start + quoted, (size_t)(end - start) - marks}),
                      .quoted = quoted};
}

static bool take_call(Cursor *cursor, Call *call, Error *err) {
    size_t len = strspn(cursor->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    call->name = text_lower(cursor->arena, slice_copy(cursor->arena, (Slice){cursor->at, len}));
    cursor->at += len + strspn(cursor->at + len, " \t");
    if (!len || *cursor->at != '(')
        return error_set(err, ERR_INPUT, "line %d is no CMake command", cursor->line);
    cursor->at++;
    for (int depth = 1;;) {
        skip_space(cursor);
        if (!*cursor->at)
            return error_set(err, ERR_INPUT, "the command on line %d lacks its ')'", call->place.line);
        depth += (*cursor->at == '(') - (*cursor->at == ')');
        Argument argument = take_argument(cursor);
        if (!depth) return true;
        VEC_PUSH(cursor->arena, call->arguments, argument);
    }
}

static bool pair_blocks(Arena *arena, Script script, Error *err) {
    VEC(Call *) open = {0};
    for (size_t i = 0; i < script.len; i++) {
        Call *call = &script.items[i], *top = open.len ? open.items[open.len - 1] : NULL;
        bool goes_on = is_one_of(call->name, "elseif else");
        if (goes_on || is_one_of(call->name, "endif endforeach endwhile endfunction endmacro")) {
            if (!top || !text_equals(is_one_of(top->name, "elseif else") ? "if" : top->name,
                                     goes_on ? "if" : call->name + 3))
                return error_set(err, ERR_INPUT, "%s() on line %d closes nothing", call->name,
                                 call->place.line);
            top->next_part = (size_t)(call - top);
            open.len--;
        }
        if (goes_on || is_one_of(call->name, "if foreach while function macro")) VEC_PUSH(arena, open, call);
    }
    return !open.len || error_set(err, ERR_INPUT, "%s() on line %d is never closed", open.items[0]->name,
                                  open.items[0]->place.line);
}

bool cmake_parse(Arena *arena, const char *path, const char *text, Script *script, Error *err) {
    Cursor cursor = {arena, text, 1};
    *script = (Script){0};
    for (skip_space(&cursor); *cursor.at; skip_space(&cursor)) {
        Call call = {.place = {path, cursor.line}};
        if (!take_call(&cursor, &call, err)) return false;
        VEC_PUSH(arena, *script, call);
    }
    return pair_blocks(arena, *script, err);
}

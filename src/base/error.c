#include "base/error.h"

#include "base/secrets.h"

#include <stdio.h>

bool error_set(Error *err, ErrorKind kind, const char *format, ...) {
    if (!err) return false;
    *err = (Error){.kind = kind};
    va_list args;
    va_start(args, format);
    vsnprintf(err->cause, sizeof err->cause, format, args);
    va_end(args);
    return false;
}

bool error_context(Error *err, const char *format, ...) {
    if (!err) return false;
    va_list args;
    va_start(args, format);
    vsnprintf(err->context, sizeof err->context, format, args);
    va_end(args);
    return false;
}

bool error_remedy(Error *err, const char *format, ...) {
    if (!err) return false;
    va_list args;
    va_start(args, format);
    vsnprintf(err->remedy, sizeof err->remedy, format, args);
    va_end(args);
    return false;
}

bool error_unknown(Arena *arena, const char *what, const char *word, TextList known, Error *err) {
    const char *near = text_nearest(text_lower(arena, word), known);
    error_set(err, ERR_USAGE, "there is no %s '%s'", what, text_shorten(arena, word, 80));
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "choose from %s", text_join(arena, known, ", "));
}

const char *error_line(Arena *arena, const Error *err) {
    const char *line = text_format(arena, "%s%s%s%s%s", err->context, *err->context ? ": " : "", err->cause,
                                   *err->remedy ? "; " : "", err->remedy);
    return text_printable(arena, secrets_hide(arena, line));
}

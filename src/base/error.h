/* Why cudaenv could not do its job. The deepest frame states the cause, callers add context or a remedy,
 * and only the command line prints. Each setter returns false, for `return error_set(...)`. */
#pragma once

#include "base/text.h"

typedef enum {
    ERR_FAILED,
    ERR_USAGE, /* the command line is wrong */
    ERR_INPUT, /* a file is not what it should be */
    ERR_NOT_FOUND,
    ERR_EXISTS,
    ERR_PERMISSION,
    ERR_NO_SPACE,
    ERR_DECLINED,    /* the user said no */
    ERR_CHECKSUM,    /* a download is not what its index or a lock file says */
    ERR_UNREACHABLE, /* nothing came from a server, or a proxy bars the way to it */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char context[512], cause[512], remedy[512];
} Error;

/* Starts a new error. All three accept a NULL `err`, from a caller that needs no reason. */
bool error_set(Error *err, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_context(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_remedy(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* ERR_USAGE for a word that is none of the `known` ones: "there is no editor 'x'", and the nearest or else
 * all. */
bool error_unknown(Arena *arena, const char *what, const char *word, TextList known, Error *err);

/* "context: cause; remedy" as one printable line. */
const char *error_line(Arena *arena, const Error *err);

/* A range of a file's bytes, read with its bounds checked. The file is in memory, or is being unpacked. */
#pragma once

#include "base/error.h"

typedef struct {
    bool (*fetch)(void *source, uint64_t offset, void *bytes, size_t len, Error *err);
    void *source;
    uint64_t start, size;
} View;

View view_of(Slice bytes);

/* `what` names the part in the error, when it does not lie inside the view. */
bool view_part(View view, uint64_t offset, uint64_t size, const char *what, View *part, Error *err);
bool view_read(View view, uint64_t offset, void *bytes, size_t len, const char *what, Error *err);
/* The text at `offset`, up to its NUL, the view's end or `room - 1` bytes. */
bool view_text(View view, uint64_t offset, char *text, size_t room, const char *what, Error *err);

uint64_t little_endian(const uint8_t *bytes, size_t len);
/* Sets the error for a damaged file, and gives false. */
bool damaged(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
bool beyond_limit(Error *err, int limit, const char *what);

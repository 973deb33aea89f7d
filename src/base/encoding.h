/* How a text file is saved, as its byte order mark tells. */
#pragma once

#include "base/text.h"

typedef enum { ENCODING_PLAIN, ENCODING_UTF8_MARKED, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

Encoding encoding_of(Slice bytes);
bool encoding_is_utf16(Encoding encoding);
Slice without_byte_order_mark(Slice bytes);
/* With the mark. platform/text_file.h has the way back. */
Slice text_encode(Arena *arena, const char *text, Encoding encoding);

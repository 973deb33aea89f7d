/* Where a long result goes piece by piece, so that it is never held whole. */
#pragma once

#include "base/text.h"

typedef struct {
    Arena *scratch; /* a loop over hosts resets it at each turn */
    void (*write)(const char *text);
} Outlet;

void outlet_format(const Outlet *out, const char *format, ...) PRINTF_LIKE(2, 3);

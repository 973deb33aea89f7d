/* Turns the code from GetLastError into an Error. */
#pragma once

#include "base/error.h"

#include <windows.h>

/* The system's own words, on one line. */
const char *win32_error_text(Arena *arena, DWORD code);
/* Always false. */
bool error_from_win32(Error *err, DWORD code, const char *path);

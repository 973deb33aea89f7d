/* Where Windows and the loaded programs are. */
#pragma once

#include "base/text.h"

#include <windows.h>

/* System32, whatever the environment says. */
const char *win32_system_folder(Arena *arena);
/* A NULL module is this program. NULL on failure. */
const char *win32_module_path(Arena *arena, HMODULE module);

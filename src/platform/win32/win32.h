/* What the win32 files share. */
#pragma once

#include "base/error.h"
#include "platform/proc.h"

#include <windows.h>

/* win32.c: the edge between our UTF-8 and Windows' UTF-16, its errors and its folders. */
/* Both end in a NUL, and convert NULs within the length like any other character. */
wchar_t *wide_from_bytes(Arena *arena, Slice bytes, UINT code_page);
Slice utf8_from_units(Arena *arena, const wchar_t *units, size_t count);

wchar_t *wide_from_text(Arena *arena, const char *text);
const char *text_from_wide(Arena *arena, const wchar_t *wide);
/* The strings of a block in which an empty one follows the last. */
TextList texts_from_wide_block(Arena *arena, const wchar_t *block);

/* Absolute, with backslashes, and with the prefix that lifts the limit on length where that is needed. */
wchar_t *wide_path(Arena *arena, const char *path);
/* Without that prefix, which nvcc and cmd do not understand. */
const char *path_from_wide(Arena *arena, const wchar_t *path);

/* The system's own words, on one line. */
const char *win32_error_text(Arena *arena, DWORD code);
/* Takes the code from GetLastError. Always false. */
bool error_from_win32(Error *err, DWORD code, const char *path);

/* System32, whatever the environment says. */
const char *win32_system_folder(Arena *arena);
/* A NULL module is this program. NULL on failure. */
const char *win32_module_path(Arena *arena, HMODULE module);

/* proc.c: what starting a program takes, beyond platform/proc.h. */
typedef enum { OUTPUT_CONSOLE_CODE_PAGE, OUTPUT_UTF16 } OutputEncoding;

/* The variables as CreateProcess takes them. */
wchar_t *environment_block(Arena *arena, const Environment *env);
/* Windows would hand such a file to cmd, which finds commands in arguments quoted for a C program. */
bool is_batch_file(Arena *arena, const char *path);

/* Like proc_start, with `line` in place of the arguments, for cmd. argv[0] still names the program. */
Proc *proc_start_line(Arena *arena, const ProcSpec *spec, const char *line, OutputEncoding encoding);

/* console.c: sets it up for UTF-8 and colour. It is the shell's too, so it is put back as it was on exit and
 * on Ctrl-C. */
void console_prepare(void);

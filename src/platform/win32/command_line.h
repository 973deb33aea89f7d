/* What starting a program takes on Windows, beyond platform/proc.h. */
#pragma once

#include "platform/proc.h"

typedef enum { OUTPUT_CONSOLE_CODE_PAGE, OUTPUT_UTF16 } OutputEncoding;

/* The variables as CreateProcess takes them. */
wchar_t *environment_block(Arena *arena, const Environment *env);
/* Windows would hand such a file to cmd, which finds commands in arguments quoted for a C program. */
bool is_batch_file(Arena *arena, const char *path);

/* Like proc_start, with `line` in place of the arguments, for cmd. argv[0] still names the program. */
Proc *proc_start_line(Arena *arena, const ProcSpec *spec, const char *line, OutputEncoding encoding);

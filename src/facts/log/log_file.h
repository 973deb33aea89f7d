/* Streams a saved log, or a pipe, into a scanner. */
#pragma once

#include "facts/log/scanner.h"

/* A NULL path is standard input. Programs and archives are refused with ERR_INPUT. */
bool log_file_feed(Arena *arena, const char *path, Scanner *scanner, Error *err);

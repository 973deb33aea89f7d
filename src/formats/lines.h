/* Adds lines to a user's text, ended as its own lines are. A NULL text stands for a new file. */
#pragma once

#include "base/error.h"

/* "\r\n" or "\n". */
const char *lines_ending(const char *text);
/* `lines` lacks its last line end. */
const char *lines_append(Arena *arena, const char *text, const char *lines);
/* Has the text hold `block`, whose first and last lines mark it: in place of an earlier one, or else at the
 * top. Gives NULL when only one of the marks is there. */
const char *lines_with_block(Arena *arena, const char *text, const char *block, Error *err);
/* Has an Emacs init file hold `line`, whose comment marks it. An earlier one is rewritten where it stands,
 * and one that the user has commented out stays so. */
const char *lisp_with_line(Arena *arena, const char *text, const char *line);

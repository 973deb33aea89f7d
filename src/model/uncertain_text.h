/* Text from a build file, which is read without running it. Two marks travel inside words, through every
 * expansion. To say that a build has something takes a certain word; to say that it lacks something takes
 * that no word is unknown. */
#pragma once

#include "base/record.h"

/* Stands for any text, such as a variable from elsewhere. */
#define UNKNOWN "\001"
/* In a word that is there only under some condition. */
#define MAYBE "\002"

bool is_known(const char *text);
bool is_certain(const char *text);
const char *without_maybe(Arena *arena, const char *text);
/* Marks each word, between spaces or semicolons. */
const char *as_maybe(Arena *arena, const char *text);
/* The value after an assignment that may not have happened. */
const char *either_value(Arena *arena, const char *before, const char *after, const char *separator);

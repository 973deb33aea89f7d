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

Truth truth_not(Truth a);
Truth truth_and(Truth a, Truth b);
Truth truth_or(Truth a, Truth b);

/* A chain of if, else-if and else. Start it as `{.any_taken = TRUTH_NO}`. */
typedef struct {
    Truth any_taken;
} Branches;
/* Whether the next branch, which has this condition, is the one taken. */
Truth branch_taken(Branches *branches, Truth condition);

/* Whether `word` is one of the words of `list`, which has one space between them. */
bool is_one_of(const char *word, const char *list);

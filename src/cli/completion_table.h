/* What may be typed next, worked out from the command table, for each shell's script to look up. */
#pragma once

#include "cli/cli.h"

/* The keys are "cudaenv" for the command, "NAME --" for its options, "NAME --OPTION" for the value of one
 * that has a value, "NAME" for the first operand, and "NAME FIRST" or else "NAME ..." for later ones. */
typedef struct {
    const char *key;
    const char *also; /* what the shell adds itself: files, folders, programs or nothing */
    TextList words;   /* each a word, or word:description */
} CompletionRow;
typedef VEC(CompletionRow) CompletionTable;

CompletionTable completion_table(const Invocation *call);

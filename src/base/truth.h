/* Logic with a third value, unknown. */
#pragma once

#include <stdbool.h>

typedef enum { TRUTH_UNKNOWN, TRUTH_NO, TRUTH_YES } Truth;

Truth truth_of(bool value);
Truth truth_not(Truth a);
Truth truth_and(Truth a, Truth b);
Truth truth_or(Truth a, Truth b);

/* A chain of if, else-if and else. Start it as `{TRUTH_NO, outer}`. */
typedef struct {
    Truth any_taken;
    Truth outer; /* whether the chain is reached at all */
} Branches;
/* Whether the next branch, which has this condition, is the one taken. */
Truth branch_taken(Branches *branches, Truth condition);

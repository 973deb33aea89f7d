/* How two machines differ, with the likeliest cause of a failure first. Pure. */
#pragma once

#include "rules/fleet/redact.h"

typedef struct {
    const char *what;
    const char *values[2];
    const Finding *bears_on; /* a problem of just one machine that this could cause, or NULL */
} Difference;
typedef VEC(Difference) DifferenceList;

typedef struct {
    const char *names[2];
    const Diagnosis *machines[2];
    int worse;               /* 0 or 1 */
    FindingList problems[2]; /* the errors and warnings that the other has not */
    DifferenceList differences;
    TextList uncompared; /* facts that only one file holds */
} Comparison;

/* Given the names and the judged machines, works out the rest. What every machine has of its own is no
 * difference: names, serials, home folders, and how busy it is. */
void compare(Arena *arena, Comparison *comparison);
bool comparison_differs(const Comparison *comparison);

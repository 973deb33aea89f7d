/* Looks for every clue and symptom in a log of any length, in constant memory. */
#pragma once

#include "knowledge/symptoms.h"

/* The first place where a sign showed. */
typedef struct {
    bool found;
    uint64_t line; /* from 1 */
    const char *quote;
    TextList groups; /* NAME=value */
} Sighting;

typedef struct {
    const Sighting *clues, *symptoms; /* one for each row of the knowledge */
    uint64_t lines;
} Sightings;

typedef struct Scanner Scanner;

Scanner *scanner_new(Arena *arena, const Knowledge *knowledge);
/* Takes the log in pieces of any size, in an encoding that keeps ASCII as it is. Colour codes and NULs are
 * dropped. */
void scanner_feed(Scanner *scanner, Slice bytes);
/* Ends the scanner's life. */
Sightings scanner_finish(Scanner *scanner);

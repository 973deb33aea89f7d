/* Plans the files and settings that make editors understand CUDA. It reads the machine, and changes nothing.
 */
#pragma once

#include "facts/choice/lookup.h"
#include "model/action.h"

typedef struct {
    const ToolkitLookup *lookup;
    const Choice *choice;  /* may be NULL unless ide_needs_toolkit */
    const char *folder;    /* the project, absolute; NULL for only the settings that serve every project */
    TextList editors;      /* by name; empty for those that are installed */
    IntList architectures; /* empty for those of this machine's GPUs */
} IdeRequest;

typedef struct {
    TextList editors; /* the titles of those that the plan covers */
    TextList notes;   /* worth telling, though the goal is met: sentences, each followed by any commands */
} IdeOutcome;

/* Adds to `plan`, and nothing when all is in place. A file that must be left alone, or a step that needs an
 * administrator, goes to its `left_to_user`. An unknown name or architecture is ERR_USAGE. */
bool ide_plan(const IdeRequest *request, Plan *plan, IdeOutcome *outcome, Error *err);

/* Fails as that would for a name, and needs no toolkit. */
bool ide_check_names(Arena *arena, TextList names, bool windows, Error *err);
/* False when editors are named, and none of their files depends on the toolkit. */
bool ide_needs_toolkit(Arena *arena, TextList names);

/* What the commands that change a machine share: the journal, the question, and showing a plan. */
#pragma once

#include "change/journal/apply.h"
#include "cli/cli.h"

#define OPTION_SYSTEM                                                                                        \
    { "system", NULL, "for all users; needs root, or an elevated prompt" }

/* Loads the settings and, given --system, points them at the home for all users. Unless this is a dry run,
 * that needs an administrator. */
bool settings_in_scope(const Invocation *call, Settings *settings, Error *err);

/* Call before planning: it clears up after a run that was killed, unless this is a dry run. `command` names
 * the change in 'cudaenv undo --list'. */
bool change_begin(const Invocation *call, const char *command, const char *home, Change *change, Error *err);
/* STATUS_OK to go ahead, given --yes or the user's consent. Otherwise it has said why not. */
int ask_to_go_ahead(const Invocation *call);

enum {
    ASK_FIRST = 1,        /* show the plan and ask, unless --yes was given */
    FAIL_IF_ANY_LEFT = 2, /* exit 1 when a step is left to the user */
};

/* Performs the plan as one change unless this is a dry run, and prints it as text or JSON. `conclusion` ends
 * the text when all went well. Gives the status to exit with. */
int carry_out(const Invocation *call, Change *change, Plan plan, unsigned flags, const char *conclusion);

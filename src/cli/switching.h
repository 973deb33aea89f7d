/* What the commands that choose a toolkit share. */
#pragma once

#include "change/plan.h"
#include "cli/changing.h"
#include "facts/choice/choose.h"
#include "facts/home/installed.h"

#define OPTION_CHOOSE_TOOLKIT                                                                                \
    { "toolkit", "PATH|VERSION", "this toolkit instead of the pinned or default one" }
#define OPTION_LIBRARY_PATH                                                                                  \
    {                                                                                                        \
        "library-path", NULL,                                                                                \
            "also put its libraries on LD_LIBRARY_PATH, where they beat those of Python's wheels"            \
    }
#define OPTION_NO_MODIFY_PATH                                                                                \
    { "no-modify-path", NULL, "leave shell profiles and Windows' saved variables alone" }

/* Loads the settings, and sets aside this shell's earlier switch. */
bool chooser_for(const Invocation *call, Chooser *chooser, Error *err);
/* Says on standard error why builds with it may fail, when there is a reason. */
void print_caution(Arena *arena, const Choice *choice);
/* Whether a file belongs to the toolkit. */
bool is_of_choice(Arena *arena, const char *path, const Choice *choice);
/* Names on standard error each file in the working folder that will make its build use another toolkit. */
void print_other_ties(const Invocation *call, const Choice *choice);
/* The command that brings the user's shell up to date. */
const char *refresh_command(const Invocation *call);
/* Our own file, by a path that other programs can use. */
const char *own_program(Arena *arena);
/* Where this user's profiles are, and what their line runs. */
Wiring wiring_for(const Invocation *call, const Chooser *chooser);

/* A toolkit that is not there yet. Wiring depends only on its folders, so it can be shown beforehand. */
Choice choice_foreseen(Arena *arena, const char *place, const Receipt *receipt);
bool path_leads_to(Arena *arena, const char *path, const char *toolkit);
/* Removes one of our toolkits, after whatever leads to it, so that an interruption leaves nothing pointing at
 * a hole. */
bool plan_removal(const Chooser *chooser, const char *toolkit, bool *was_default, Plan *plan, Error *err);
/* Has new shells run `cudaenv env`. For all users, that takes a copy of this program which only root can
 * change. */
bool plan_wiring(Arena *arena, Wiring wiring, Plan *plan, Error *err);
/* Records it as the default, and no more. */
bool plan_default_record(const Chooser *chooser, const Choice *choice, Plan *plan, Error *err);
/* Makes it the default and, without --no-modify-path, what new terminals get. */
bool plan_default(const Invocation *call, const Chooser *chooser, const Choice *choice, Plan *plan,
                  Error *err);

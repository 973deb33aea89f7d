/* What every workflow is given: the process, the options that commands share, and the way to the user. */
#pragma once

#include "change/journal/apply.h"
#include "facts/choice/lookup.h"
#include "facts/machine/machine.h"

/* Workflows print nothing themselves. */
typedef struct {
    void (*notice)(const char *format, ...) PRINTF_LIKE(1, 2);
    /* Fails with ERR_DECLINED, or with ERR_USAGE when nobody can be asked. */
    bool (*confirm)(Error *err);
    /* Told what a long wait is for, and NULL at its end. Optional. */
    void (*activity)(const char *activity);
    ShowProgress progress; /* optional */
    const void *data;      /* for the functions that a workflow's own options name */
} Console;

typedef struct {
    Arena *arena;
    const Manifests *manifests; /* empty for a command that reads none */
    Environment env;
    Console console;
    int timeout_s;
    bool dry_run, yes;
    bool system;         /* for all users */
    bool keeps_profiles; /* --no-modify-path */
    bool library_path;
} Context;

/* Loads the settings and, for all users, points them at that home. Unless this is a dry run, that needs an
 * administrator. */
bool context_settings(const Context *context, Settings *settings, Error *err);
/* The same, and sets aside this shell's earlier switch. */
bool context_lookup(const Context *context, ToolkitLookup *lookup, Error *err);
/* This machine, with the toolkits that cudaenv has installed. */
bool context_machine(const Context *context, Machine *machine, Error *err);
/* A failure that the workflow goes on from. */
void context_warn(const Context *context, const Error *err);
/* True at once with --yes. */
bool context_confirm(const Context *context, Error *err);

/* Call before planning: it clears up after a run that was killed, unless this is a dry run. The command and
 * its operands name the change in 'cudaenv undo --list'. */
bool change_prepare(const Context *context, const char *command, TextList operands, const char *home,
                    Change *change, Error *err);
/* Performs the plan and ends the change, unless this is a dry run. */
bool change_perform(const Context *context, Change *change, const Plan *plan, Error *err);

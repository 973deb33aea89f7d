/* ide and new: editors' files, and a new project that has them. */
#pragma once

#include "change/editors/ide.h"
#include "workflows/context.h"

typedef struct {
    const char *toolkit;
    IntList architectures; /* empty for this machine's */
    /* Told the plan of `ide` before the question. */
    void (*show)(const Context *context, const Plan *plan);
} EditorOptions;

typedef struct {
    IdeRequest request;
    Plan plan;
    bool planned; /* so a failure was one of asking or performing */
    IdeOutcome outcome;
} EditorResult;

/* With no names, those that are installed. */
bool set_up_editors(const Context *context, const EditorOptions *options, TextList names,
                    EditorResult *result, Error *err);
/* `template` may be NULL. */
bool new_project(const Context *context, const EditorOptions *options, const char *folder,
                 const char *template, EditorResult *result, Error *err);

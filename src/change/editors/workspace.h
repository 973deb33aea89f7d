/* What every part of a plan works with: the machine, the toolkit, the project, and the templates' values. */
#pragma once

#include "change/editors/editors.h"
#include "change/editors/ide.h"
#include "knowledge/fit.h"

typedef enum { PROJECT_CMAKE = 1, PROJECT_MAKE = 2, PROJECT_VS = 4 } ProjectKind;

typedef struct {
    Arena *arena;
    Machine machine;
    Snapshot snapshot;
    EditorManifest manifest;
    const Toolkit *toolkit; /* NULL when the request has none, and then the snapshot is empty */
    ToolkitTraits traits;
    const Compiler *msvc;          /* this and the next are NULL unless one fits the toolkit */
    const VisualStudio *studio;    /* which holds it */
    const char *shared;            /* cudaenv's folder for files that all projects use */
    const char *folder;            /* the project's, or NULL */
    unsigned kinds;                /* the ProjectKinds of build file in it that `cudaenv new` made */
    const char *architecture_note; /* when they are a guess, or replace earlier ones unasked; else NULL */
    Environment values;
    Plan *plan;
    TextList notes;
} Workspace;

/* Examines the machine, and sets the values that most templates use. NULL on failure. */
Workspace *workspace_open(const IdeRequest *request, Plan *plan, Error *err);

/* NULL unsets a value. */
void workspace_set(Workspace *space, const char *name, const char *value);
const char *workspace_get(const Workspace *space, const char *name);
/* With forward slashes, which need no escape and which all of these tools take on Windows too. */
void workspace_set_path(Workspace *space, const char *name, const char *path);
void workspace_note(Workspace *space, const char *format, ...) PRINTF_LIKE(2, 3);
/* For the parts that write the architectures. */
void architectures_note(Workspace *space);
/* Leaves a step to the user. */
void workspace_leave(Workspace *space, const char *format, ...) PRINTF_LIKE(2, 3);

/* The path of a file in the project, and whether it exists. */
const char *project_path(const Workspace *space, const char *name);
/* For a file that is to be written. */
FileState project_output(const Workspace *space, const char *name);
bool project_has(const Workspace *space, const char *name);

/* A file that cannot be changed is left to the user, with the reason. */
/* For a file that is all ours. */
void put_template(Workspace *space, const char *path, const char *template);
void put_project_template(Workspace *space, const char *name, const char *template);
/* For one of the user's. A NULL `text` means that it was not understood, and then `why` is read. */
void put_edit(Workspace *space, const FileState *file, const char *text, const Error *why);
/* Adds what a JSON text lacks of the template, and brings the values of this machine up to date. The
 * template's constants are the user's to change. NULL when the text is not understood. */
const char *merge_template(const Workspace *space, const char *text, const char *template, Error *err);

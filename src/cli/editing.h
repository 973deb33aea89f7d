/* What ide and new share. */
#pragma once

#include "change/editors/ide.h"
#include "cli/switching.h"

#define OPTION_ARCH                                                                                          \
    { "arch", "LIST", "build for these GPUs instead of this machine's, as in 80,90" }

/* Begins the change, and fills in all of the request but its folder and editors. */
bool editing_begin(const Invocation *call, const char *command, bool needs_toolkit, Change *change,
                   IdeRequest *request, Error *err);
/* As lines for people. */
const char *notes_text(const Invocation *call, TextList notes);

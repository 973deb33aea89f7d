/* Reasons why builds with a chosen toolkit may fail. It is never refused for them. */
#pragma once

#include "workflows/context.h"

/* This machine's GPUs and driver, and no more. */
const Snapshot *brief_snapshot(const Context *context, bool may_ask_driver);

/* Whether a file belongs to the toolkit. */
bool is_of_choice(Arena *arena, const char *path, const Choice *choice);

/* Its nvcc or its compiler does not work. */
void warn_of_caution(const Context *context, const Choice *choice);
/* A file in the working folder will make its build use another toolkit. */
void warn_of_other_toolkits(const Context *context, const Choice *choice);
/* This machine's GPU or driver rules it out. */
void warn_if_incompatible(const Context *context, const Choice *choice);

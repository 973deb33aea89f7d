/* explain: finds the cause in a log or a message, or looks up a code or an id. */
#pragma once

#include "rules/log/explain.h"
#include "workflows/context.h"

typedef struct {
    const char *words;   /* a file, "-" for standard input, a message, a code or an id */
    bool from_elsewhere; /* so this machine is not looked at */
    const char *python;
} ExplainOptions;

bool explain(const Context *context, const ExplainOptions *options, Explanation *explanation, Error *err);
/* A log that is at hand, by what it says alone. */
bool explain_text(const Context *context, const char *log, Explanation *explanation, Error *err);

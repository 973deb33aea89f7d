/* explain: finds the cause in a log or a message, or looks up a code or an id. */
#pragma once

#include "rules/log/explain.h"
#include "workflows/context.h"

typedef struct {
    const char *words;   /* a file, "-" for standard input, a message, a code or an id */
    bool from_elsewhere; /* so this machine is not looked at */
    const char *python;
    TextList command; /* to run, in place of the words */
    void (*show_output)(Slice bytes);
} ExplainOptions;

bool explain(const Context *context, const ExplainOptions *options, Explanation *explanation, Error *err);
/* Runs the command. One that succeeds gets an empty explanation. */
bool explain_failure_of(const Context *context, const ExplainOptions *options, int *status,
                        Explanation *explanation, Error *err);
/* A log that is at hand, by what it says alone. */
bool explain_text(const Context *context, const char *log, Explanation *explanation, Error *err);

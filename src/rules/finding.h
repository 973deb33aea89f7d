/* The one way to make a finding: a rule names a cause and gives values, and the catalogue has the words. */
#pragma once

#include "model/finding.h"
#include "rules/advice/commands.h"
#include "rules/advice/values.h"

typedef struct {
    UserSystem user;
    FindingList findings;
    ValueList values; /* the first `lasting` are for every finding, and the rest for the next one */
    size_t lasting;
} FindingWriter;

/* `machine` is the one that commands are for, or NULL. */
FindingWriter *finding_writer(Arena *arena, const Manifests *manifests, const Snapshot *machine,
                              bool windows);

/* Gives values to the next finding: `WITH(out, {"sm", .number = 86}, {"path", .text = path})`. */
#define WITH(writer, ...) finding_add_values((writer), (const Value[]){__VA_ARGS__, {0}})
void finding_add_values(FindingWriter *writer, const Value *values);
/* Makes the values so far hold for every finding. */
void finding_keep_values(FindingWriter *writer);

/* `cause` is an id, or "id/case" for one of the cases in its file. The pointer holds until the next. */
Finding *raise_finding(FindingWriter *writer, const char *cause, Severity severity);
/* The same in words that the caller has picked from the catalogue. What they lack is the cause's own. */
Finding *raise_worded(FindingWriter *writer, const char *id, Wording wording, Severity severity);

Finding *latest_finding(const FindingWriter *writer);
/* Adds to the latest finding one of a list of things that were seen. */
void add_evidence(FindingWriter *writer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds one piece of manifests/advice.yaml to a finding's fix or evidence, with the values that wait for the
 * next. */
void add_shared_advice(FindingWriter *writer, Finding *finding, const char *name);
void add_shared_evidence(FindingWriter *writer, Finding *finding, const char *name);
/* Notes for `fix` that a profile's line which puts this text in the variable is the cause. Takes NULL. */
void add_suspect(Arena *arena, Finding *finding, const char *variable, const char *text);

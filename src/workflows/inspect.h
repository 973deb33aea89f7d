/* inspect: reads compiled files, and judges them for this machine or for named GPUs and a driver. */
#pragma once

#include "rules/binary/inspection.h"
#include "workflows/context.h"

typedef struct {
    TextList files;
    TextList gpus;
    const char *driver;
} InspectOptions;

typedef struct {
    Destination destination;
    InspectionList files; /* a notice has named each that could not be read */
    FindingList findings;
} InspectResult;

bool inspect_files(const Context *context, const InspectOptions *options, InspectResult *result, Error *err);

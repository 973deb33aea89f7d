/* All that `inspect` says of one file: what it holds, what it needs, and whether it runs. */
#pragma once

#include "model/finding.h"
#include "rules/binary/verdict.h"

typedef struct {
    Binary binary;
    Version cuda;
    const char *cuda_evidence;
    NeededLibraries libraries;
    VEC(GpuVerdict) gpus;
    Runs runs;
    FindingList findings;
} Inspection;
typedef VEC(Inspection) InspectionList;

/* Given the binary and its libraries, fills in the rest. */
void inspection_judge(Arena *arena, const Destination *destination, Inspection *inspection);

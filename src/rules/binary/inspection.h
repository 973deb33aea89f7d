/* All that `inspect` says of one file: what it holds, what it needs, and whether it runs. */
#pragma once

#include "facts/machine/machine.h"
#include "report/page.h"
#include "rules/binary/verdict.h"

typedef struct {
    const char *name;
    const CudaLibrary *library; /* NULL for another kind, which is listed only when a program lacks it */
    const char *needed_by;      /* the library that imports it; NULL for the file itself */
    const char *problem;        /* with the file at which the loader stops */
    Truth found;                /* unknown when the file is not for this machine's loader */
    const char *path;           /* where the loader finds it or, when it does not, where a toolkit has it */
} NeededLibrary;

typedef struct {
    Binary binary;
    Version cuda;
    const char *cuda_evidence;
    VEC(NeededLibrary) libraries;
    VEC(GpuVerdict) gpus;
    Runs runs;
    FindingList findings;
} Inspection;
typedef VEC(Inspection) InspectionList;

/* libraries.c. Lists the CUDA libraries that it needs and, given a `host`, looks for them. */
void inspection_find_libraries(const Machine *machine, const Host *host, const BinaryKnowledge *knowledge,
                               Inspection *inspection);
/* findings.c. Fills in the rest. */
void inspection_judge(Arena *arena, const Destination *destination, Inspection *inspection);

/* report.c. `findings` are those of every file, and of the destination. */
const char *report_inspections(Arena *arena, Style style, const Destination *destination, InspectionList all,
                               FindingList findings);
/* A new reference. */
json_t *report_inspections_json(Arena *arena, const Destination *destination, InspectionList all,
                                FindingList findings);

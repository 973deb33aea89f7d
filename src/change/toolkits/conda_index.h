/* The few rows that we need of a conda channel's index. The index streams by and is never held or stored. */
#pragma once

#include "change/toolkits/transfer.h"
#include "formats/conda_spec.h"

typedef struct {
    Package package;
    const char *build;
    int64_t build_number, timestamp;
    VEC(CondaSpec) depends;
} CondaRow;
typedef VEC(CondaRow) CondaRows;

/* Adds the row, unless it lacks what a safe download needs. */
bool conda_row_parse(Arena *arena, const char *subdir, const char *file, Slice json, CondaRows *rows,
                     Error *err);
/* Every row of these names in `subdir` and in noarch: by name, and then the best first. */
bool conda_index_load(const Installer *installer, const char *channel, const char *subdir, TextList names,
                      CondaRows *rows, Error *err);

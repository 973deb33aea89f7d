/* What `inspect` prints. */
#pragma once

#include "report/page.h"
#include "rules/binary/inspection.h"

/* `findings` are those of every file, and of the destination. */
const char *report_inspections(Arena *arena, Style style, const Destination *destination, InspectionList all,
                               FindingList findings);
/* A new reference. */
json_t *report_inspections_json(Arena *arena, const Destination *destination, InspectionList all,
                                FindingList findings);

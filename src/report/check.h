/* What `check` prints. */
#pragma once

#include "report/page.h"
#include "rules/project/review.h"

const char *report_review(const Project *project, Style style, const BuildTarget *target, FaultList faults);
/* A new reference. */
json_t *report_review_json(const Project *project, const BuildTarget *target, FaultList faults);

/* Renders a plan. */
#pragma once

#include "model/action.h"
#include "report/page.h"

/* A line for each action, as `done` or as still to do. One still to do shows the lines that would change. */
const char *report_plan(Arena *arena, Style style, const Plan *plan, bool done);
/* A new reference. */
json_t *report_plan_json(Arena *arena, const Plan *plan, bool done);

/* What `explain` prints. */
#pragma once

#include "report/page.h"
#include "rules/log/explain.h"

const char *explanation_text(Arena *arena, Style style, const Explanation *explanation);
/* A new reference. */
json_t *explanation_json(Arena *arena, const Explanation *explanation);

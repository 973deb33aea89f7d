/* What `diff` prints. */
#pragma once

#include "report/document.h"
#include "rules/fleet/compare.h"

void comparison_write_document(const Document *document, const Comparison *comparison);
/* A new reference. */
json_t *comparison_to_json(Arena *arena, const Comparison *comparison);

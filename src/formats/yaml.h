/* YAML as JSON values, read by libyaml. Every scalar is a string, since only the reader knows what 1.10 or
 * "no" means; one that is empty, ~ or null with no quotes is null. */
#pragma once

#include "base/record.h"

enum { YAML_MAX_NESTING = 64, YAML_MAX_ALIASES = 256 };

/* An array of the documents in the text, or NULL. A new reference. An alias shares the value of its anchor,
 * so do not walk all of a stranger's document. */
json_t *yaml_parse_all(Slice text, Error *err);
/* The first document, which is null when there is none; or NULL. */
json_t *yaml_parse(Slice text, Error *err);
/* The strings of a list, or one string as a list. */
TextList yaml_texts(Arena *arena, const json_t *value);

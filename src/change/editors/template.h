/* Fills in the templates of integration/. `{{name}}` stands for a value as it is, and `{{cmake:name}}` for it
 * escaped: for cmake, make, msbuild, lisp or yaml. A value that is not set is empty. */
#pragma once

#include "base/environment.h"

#include <jansson.h>

/* `name` is relative to integration/. */
const char *template_text(Arena *arena, const char *name, const Environment *values);
/* A new reference. A string with an empty value in it is left out, as is whatever that leaves empty. With
 * `only_values`, so are the template's constants, but for the names and labels that tell items apart. */
json_t *template_json(Arena *arena, const char *name, const Environment *values, bool only_values);

/* The groups of integration/keywords.txt, each as NAME=words. */
TextList keyword_groups(Arena *arena);
/* In double quotes, as JSON and YAML both read it. */
const char *quote_yaml(Arena *arena, const char *text);

/* An XML file as a tree, with line numbers. */
#pragma once

#include "model/project.h"

enum { XML_MAX_NESTING = 64 };

typedef struct Element {
    const char *name;
    TextList attributes; /* names and values by turns */
    Buffer text;
    Place place;
    struct Element *parent, *first_child, *last_child, *next;
} Element;

#define EACH_CHILD(child, element)                                                                           \
    for (const Element *child = (element)->first_child; child; child = child->next)

/* `text` is UTF-8, whatever it declares. NULL on failure. */
const Element *xml_parse(Arena *arena, const char *path, const char *text, Error *err);
/* NULL when it is absent. Names ignore letter case, as in Visual Studio. */
const char *xml_attribute(const Element *element, const char *name);
bool xml_is(const Element *element, const char *name);

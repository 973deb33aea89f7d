#include "formats/xml.h"

#include <expat.h>
#include <string.h>

typedef struct {
    Arena *arena;
    XML_Parser parser;
    Element *open;
    int depth;
    const char *refusal;
} XmlTree;

static void refuse(XmlTree *tree, const char *why) {
    tree->refusal = why;
    XML_StopParser(tree->parser, XML_FALSE);
}

static void XMLCALL open_element(void *data, const char *name, const char **attributes) {
    XmlTree *tree = data;
    Element *element = ARENA_NEW(tree->arena, Element), *parent = tree->open;
    *element = (Element){text_copy(tree->arena, name), .text = {.arena = tree->arena},
                         .place = {parent->place.file, (int)XML_GetCurrentLineNumber(tree->parser)},
                         .parent = parent};
    for (; *attributes; attributes++)
        VEC_PUSH(tree->arena, element->attributes, text_copy(tree->arena, *attributes));
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    tree->open = parent->last_child = element;
    if (++tree->depth > XML_MAX_NESTING) refuse(tree, "its elements are nested too deeply");
}

static void XMLCALL close_element(void *data, const char *name) {
    (void)name;
    XmlTree *tree = data;
    tree->open = tree->open->parent;
    tree->depth--;
}

static void XMLCALL add_text(void *data, const char *text, int len) {
    XmlTree *tree = data;
    if (!tree->open->first_child) buffer_add_slice(&tree->open->text, (Slice){text, (size_t)len});
}

static void XMLCALL open_doctype(void *data, const char *name, const char *system, const char *id,
                                 int subset) {
    (void)name, (void)system, (void)id, (void)subset;
    refuse(data, "a project has no DOCTYPE");
}

const Element *xml_parse(Arena *arena, const char *path, const char *text, Error *err) {
    Element *document = ARENA_NEW(arena, Element);
    *document = (Element){.text = {.arena = arena}, .place = {path, 1}};
    XmlTree tree = {arena, XML_ParserCreate("UTF-8"), .open = document};
    text = text_valid_utf8(arena, text);
    XML_SetUserData(tree.parser, &tree);
    XML_SetElementHandler(tree.parser, open_element, close_element);
    XML_SetCharacterDataHandler(tree.parser, add_text);
    XML_SetStartDoctypeDeclHandler(tree.parser, open_doctype);
    bool ok = XML_Parse(tree.parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK ||
              error_set(err, ERR_INPUT, "line %d: %s", (int)XML_GetCurrentLineNumber(tree.parser),
                        text_or(tree.refusal, XML_ErrorString(XML_GetErrorCode(tree.parser))));
    XML_ParserFree(tree.parser);
    return ok ? document->first_child : NULL;
}

const char *xml_attribute(const Element *element, const char *name) {
    for (size_t i = 0; element && i + 1 < element->attributes.len; i += 2)
        if (text_equals_nocase(element->attributes.items[i], name)) return element->attributes.items[i + 1];
    return NULL;
}

bool xml_is(const Element *element, const char *name) {
    return text_equals_nocase(element->name, name);
}

#include "formats/yaml.h"

#include <yaml.h>

/* libyaml's own loader has no limit on nesting, and takes quadratic time over it. */
typedef struct {
    struct {
        json_t *value, *key, *anchor; /* the last two are owned */
    } open[YAML_MAX_NESTING + 1];
    size_t depth;
    json_t *anchors;
    size_t aliases;
} YamlTree;

/* Takes over `value`, which is whole, so no alias can lead back into it. */
static void add(YamlTree *tree, json_t *value, const char *anchor) {
    json_t *parent = tree->open[tree->depth].value, **key = &tree->open[tree->depth].key;
    if (anchor) json_object_set(tree->anchors, anchor, value);
    if (json_is_array(parent)) {
        json_array_append_new(parent, value);
    } else if (!*key) {
        *key = value;
    } else {
        json_object_set_new(parent, text_or(json_string_value(*key), ""), value);
        json_decref(*key);
        *key = NULL;
    }
}

static bool open_collection(YamlTree *tree, json_t *value, const yaml_char_t *anchor) {
    if (tree->depth == YAML_MAX_NESTING) {
        json_decref(value);
        return false;
    }
    tree->open[++tree->depth].value = value;
    tree->open[tree->depth].anchor = json_string((const char *)anchor);
    return true;
}

static void close_collection(YamlTree *tree) {
    json_t *value = tree->open[tree->depth].value, *anchor = tree->open[tree->depth].anchor;
    json_decref(tree->open[tree->depth].key);
    tree->open[tree->depth--].key = NULL;
    add(tree, value, json_string_value(anchor));
    json_decref(anchor);
}

static json_t *scalar(const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return plain && (!*text || is_one_of(text, "~ null Null NULL")) ? json_null() : json_string_nocheck(text);
}

/* Gives what is wrong, or NULL. */
static const char *take(YamlTree *tree, const yaml_event_t *event) {
    static const char TOO_DEEP[] = "it is nested too deeply";
    json_t *shared = NULL;
    switch (event->type) {
    case YAML_SCALAR_EVENT: add(tree, scalar(event), (const char *)event->data.scalar.anchor); return NULL;
    case YAML_ALIAS_EVENT:
        if (++tree->aliases > YAML_MAX_ALIASES) return "it has too many aliases";
        shared = json_object_get(tree->anchors, (const char *)event->data.alias.anchor);
        if (shared) add(tree, json_incref(shared), NULL);
        return shared ? NULL : "an alias has no anchor before it";
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(tree, json_array(), event->data.sequence_start.anchor) ? NULL : TOO_DEEP;
    case YAML_MAPPING_START_EVENT:
        return open_collection(tree, json_object(), event->data.mapping_start.anchor) ? NULL : TOO_DEEP;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: close_collection(tree); return NULL;
    default: return NULL;
    }
}

json_t *yaml_parse_all(Slice text, Error *err) {
    YamlTree tree = {{{json_array(), NULL, NULL}}, .anchors = json_object()};
    yaml_parser_t parser;
    const char *problem = NULL;
    size_t line = 0;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)(text.data ? text.data : ""), text.len);
    for (bool ended = false; !ended && !problem;) {
        yaml_event_t event;
        bool parsed = yaml_parser_parse(&parser, &event);
        problem = parsed ? take(&tree, &event) : text_or(parser.problem, "it is not YAML");
        line = parsed ? event.start_mark.line : parser.problem_mark.line;
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    if (problem) error_set(err, ERR_INPUT, "line %zu: %s", line + 1, problem);
    yaml_parser_delete(&parser);
    while (tree.depth) close_collection(&tree);
    json_decref(tree.anchors);
    if (problem) json_decref(tree.open[0].value);
    return problem ? NULL : tree.open[0].value;
}

json_t *yaml_parse(Slice text, Error *err) {
    json_t *all = yaml_parse_all(text, err);
    json_t *first = !all ? NULL : json_array_size(all) ? json_incref(json_array_get(all, 0)) : json_null();
    json_decref(all);
    return first;
}

TextList yaml_texts(Arena *arena, const json_t *value) {
    TextList texts = {0};
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const char *text = json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (text) VEC_PUSH(arena, texts, text_copy(arena, text));
    }
    return texts;
}

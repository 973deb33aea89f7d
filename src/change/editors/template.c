#include "change/editors/template.h"

#include "base/embedded.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "base/record.h"

#include <string.h>

static const char *with_backslashes(Arena *arena, const char *text, const char *special) {
    Buffer result = {.arena = arena};
    for (; *text; text++) buffer_format(&result, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    return buffer_text(&result);
}

const char *quote_yaml(Arena *arena, const char *text) {
    return text_format(arena, "\"%s\"",
                       text_replace(arena, with_backslashes(arena, text, "\\\""), "\n", "\\n"));
}

static const char *quote_lisp(Arena *arena, const char *text) {
    return text_format(arena, "\"%s\"", with_backslashes(arena, text, "\\\""));
}

static const char *quote_cmake(Arena *arena, const char *text) {
    return text_format(arena, "\"%s\"", with_backslashes(arena, text, "\\\"$"));
}

/* For a variable that recipes hand to the shell. */
static const char *quote_make(Arena *arena, const char *text) {
    return *text ? text_replace(arena, with_backslashes(arena, quote_sh(arena, text), "#"), "$", "$$") : "";
}

/* MSBuild's own %XX serves for XML's special characters too. */
static const char *quote_msbuild(Arena *arena, const char *text) {
    Buffer result = {.arena = arena};
    for (; *text; text++)
        if (strchr("%$@';?*&<>\"", *text)) buffer_format(&result, "%%%02X", (unsigned)*text);
        else buffer_add_slice(&result, (Slice){text, 1});
    return buffer_text(&result);
}

static const char *value_of(Arena *arena, const char *placeholder, const Environment *values) {
    static const struct {
        const char *prefix;
        const char *(*quote)(Arena *, const char *);
    } SYNTAXES[] = {{"cmake:", quote_cmake},
                    {"make:", quote_make},
                    {"msbuild:", quote_msbuild},
                    {"lisp:", quote_lisp},
                    {"yaml:", quote_yaml}};
    for (size_t i = 0; i < COUNT_OF(SYNTAXES); i++)
        if (text_starts_with(placeholder, SYNTAXES[i].prefix))
            return SYNTAXES[i].quote(
                arena, text_or(environment_get(values, placeholder + strlen(SYNTAXES[i].prefix)), ""));
    return text_or(environment_get(values, placeholder), "");
}

/* In one pass, so that braces in a value stay text. */
static const char *filled(Arena *arena, const char *text, const Environment *values, bool *lacking) {
    Buffer result = {.arena = arena};
    for (const char *open = strstr(text, "{{"); open; open = strstr(text, "{{")) {
        size_t len = strcspn(open + 2, "}");
        const char *value = value_of(arena, slice_copy(arena, (Slice){open + 2, len}), values);
        *lacking = *lacking || !*value;
        buffer_format(&result, "%.*s%s", (int)(open - text), text, value);
        text = open + len + strlen("{{}}");
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

static Slice source_of(Arena *arena, const char *name) {
    return embedded_file(text_format(arena, "integration/%s", name));
}

const char *template_text(Arena *arena, const char *name, const Environment *values) {
    /* A checkout on Windows may have given the templates its own line ends. */
    return filled(arena, text_replace(arena, source_of(arena, name).data, "\r\n", "\n"), values,
                  &(bool){false});
}

typedef struct {
    Arena *arena;
    const Environment *values;
    bool only_values;
} TemplateValues;

static json_t *filled_json(const TemplateValues *known, json_t *source);

static json_t *filled_object(const TemplateValues *known, json_t *source) {
    json_t *result = json_object();
    for (void *at = json_object_iter(source); at; at = json_object_iter_next(source, at)) {
        const char *key = json_object_iter_key(at);
        json_t *member = json_object_iter_value(at);
        bool identifies = text_equals(key, "name") || text_equals(key, "label");
        member = identifies ? json_incref(member) : filled_json(known, member);
        if (member) json_object_set_new(result, key, member);
    }
    return result;
}

static json_t *filled_json(const TemplateValues *known, json_t *source) {
    if (text_contains(json_string_value(source), "{{")) {
        bool lacking = false;
        const char *text = filled(known->arena, json_string_value(source), known->values, &lacking);
        return lacking ? NULL : json_from_text(known->arena, text);
    }
    if (!json_object_size(source) && !json_array_size(source))
        return known->only_values ? NULL : json_incref(source);
    json_t *result = json_is_object(source) ? filled_object(known, source) : json_array();
    for (size_t i = 0; i < json_array_size(source); i++) {
        json_t *item = filled_json(known, json_array_get(source, i));
        if (item) json_array_append_new(result, item);
    }
    if (json_object_size(result) || json_array_size(result)) return result;
    json_decref(result);
    return NULL;
}

json_t *template_json(Arena *arena, const char *name, const Environment *values, bool only_values) {
    json_t *source = json_parse(source_of(arena, name), NULL);
    json_t *result = filled_object(&(TemplateValues){arena, values, only_values}, source);
    json_decref(source);
    return result;
}

TextList keyword_groups(Arena *arena) {
    TextList groups = pattern_capture_all(arena, "^\\[([^[]+)", source_of(arena, "keywords.txt").data);
    VEC_EACH (Text, group, groups)
        *group = text_replace(arena, text_join(arena, text_split(arena, *group, " \r\n"), " "), "] ", "=");
    return groups;
}

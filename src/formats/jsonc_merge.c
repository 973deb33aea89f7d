#include "formats/jsonc_merge.h"

#include "formats/jsonc.h"
#include "formats/lines.h"

#include <string.h>

typedef struct {
    Arena *arena;
    MergeMode mode;
    const char *text;
    const char *line_end, *step; /* `step` is one level of indentation */
    const char *edited;          /* the text after the first edit that was found needed */
    Error *err;
} Merge;

static const char *spliced(Arena *arena, const char *text, size_t start, size_t end, const char *with) {
    return text_format(arena, "%.*s%s%s", (int)start, text, with, text + end);
}

static size_t line_start(const char *text, size_t at) {
    while (at && text[at - 1] != '\n') at--;
    return at;
}

static const char *indentation_at(const Merge *merge, size_t at) {
    const char *line = merge->text + line_start(merge->text, at);
    return slice_copy(merge->arena, (Slice){line, strspn(line, " \t")});
}

static bool share_a_line(const Merge *merge, size_t first, size_t second) {
    return line_start(merge->text, second) <= first;
}

static int add_to_buffer(const char *bytes, size_t len, void *buffer) {
    buffer_add_slice(buffer, (Slice){bytes, len});
    return 0;
}

/* For a place on a line that starts with `indentation`. */
static const char *rendered(const Merge *merge, const json_t *value, const char *indentation) {
    Buffer plain = {.arena = merge->arena}, result = {.arena = merge->arena};
    json_dump_callback(value, add_to_buffer, &plain, JSON_INDENT(1) | JSON_ENCODE_ANY);
    TextList lines = text_split(merge->arena, buffer_text(&plain), "\n");
    VEC_EACH (const Text, line, lines) {
        size_t depth = strspn(*line, " ");
        if (result.len) buffer_format(&result, "%s%s", merge->line_end, indentation);
        for (size_t i = 0; i < depth; i++) buffer_add(&result, merge->step);
        buffer_add(&result, *line + depth);
    }
    return buffer_text(&result);
}

static void append(Merge *merge, const JsoncValue *parent, const char *key, const json_t *value) {
    Arena *arena = merge->arena;
    const JsoncValue *last = parent->last;
    const char *outer = indentation_at(merge, parent->start);
    const char *inner = last && !share_a_line(merge, parent->start, last->entry)
                            ? indentation_at(merge, last->entry)
                            : text_format(arena, "%s%s", outer, merge->step);
    json_t *name = json_string(text_or(key, ""));
    const char *entry = text_format(arena, "%s%s%s%s", key ? rendered(merge, name, "") : "", key ? ": " : "",
                                    rendered(merge, value, inner), last && last->comma ? "," : "");
    json_decref(name);

    /* A comment at the end of the last entry's line belongs to that entry. */
    size_t at = jsonc_skip_remarks(merge->text, !last         ? parent->start + 1
                                                : last->comma ? last->comma
                                                              : last->end);
    bool closes_here = at == parent->end - 1;
    merge->edited = spliced(arena, merge->text, at, at,
                            text_format(arena, "%s%s%s%s%s", merge->line_end, inner, entry,
                                        closes_here ? merge->line_end : "", closes_here ? outer : ""));
    if (last && !last->comma) merge->edited = spliced(arena, merge->edited, last->end, last->end, ",");
}

static bool same_option(const char *a, const char *b) {
    size_t len = strcspn(a, "=");
    return b && strcspn(b, "=") == len && strncmp(a, b, len) == 0;
}

static const JsoncValue *item_like(const JsoncValue *array, const json_t *wanted) {
    const char *key = json_object_get(wanted, "label") ? "label" : "name";
    for (const JsoncValue *item = array->first; item; item = item->next) {
        const JsoncValue *name = jsonc_member(item, key);
        if (json_is_string(wanted)
                ? same_option(json_string_value(wanted), item->string)
                : name && text_equals(name->string, json_string_value(json_object_get(wanted, key))))
            return item;
    }
    return NULL;
}

static bool find_edit(Merge *merge, const JsoncValue *found, json_t *wanted);

static bool find_edit_in_object(Merge *merge, const JsoncValue *object, json_t *wanted) {
    for (void *at = json_object_iter(wanted); at && !merge->edited; at = json_object_iter_next(wanted, at)) {
        const JsoncValue *member = jsonc_member(object, json_object_iter_key(at));
        if (!member) append(merge, object, json_object_iter_key(at), json_object_iter_value(at));
        else if (!find_edit(merge, member, json_object_iter_value(at))) return false;
    }
    return true;
}

static bool find_edit_in_array(Merge *merge, const JsoncValue *array, json_t *wanted) {
    for (size_t i = 0; i < json_array_size(wanted) && !merge->edited; i++) {
        const JsoncValue *item = item_like(array, json_array_get(wanted, i));
        if (!item) append(merge, array, NULL, json_array_get(wanted, i));
        else if (merge->mode == MERGE_OVER && !find_edit(merge, item, json_array_get(wanted, i)))
            return false;
    }
    return true;
}

static bool find_edit(Merge *merge, const JsoncValue *found, json_t *wanted) {
    if (json_is_object(wanted) || json_is_array(wanted)) {
        bool object = json_is_object(wanted);
        if (found->kind == (object ? JSONC_OBJECT : JSONC_ARRAY))
            return (object ? find_edit_in_object : find_edit_in_array)(merge, found, wanted);
        return error_set(merge->err, ERR_INPUT, "%s is not %s",
                         found->key ? text_format(merge->arena, "\"%s\"", found->key) : "it",
                         object ? "an object" : "a list");
    }
    if (merge->mode == MERGE_MISSING || text_equals(found->string, json_string_value(wanted))) return true;
    const char *edited =
        spliced(merge->arena, merge->text, found->start, found->end, rendered(merge, wanted, ""));
    if (!text_equals(edited, merge->text)) merge->edited = edited;
    return true;
}

const char *jsonc_merge(Arena *arena, const char *text, json_t *wanted, MergeMode mode, Error *err) {
    /* One edit a round, each in a fresh scan. Their number is bounded by `wanted`, which is small. */
    Arena *scratch = arena_new();
    const char *result = NULL;
    for (text = text_or(text, ""); text; arena_reset(scratch)) {
        Merge merge = {scratch, mode, text, lines_ending(text), "    ", .err = err};
        JsoncValue root;
        if (!jsonc_scan(scratch, text, &root, err)) break;
        if (root.first && !share_a_line(&merge, root.start, root.first->entry))
            merge.step = text_or(indentation_at(&merge, root.first->entry), merge.step);
        if (root.kind == JSONC_NOTHING)
            merge.edited = lines_append(scratch, text, rendered(&merge, wanted, ""));
        else if (!find_edit(&merge, &root, wanted)) break;
        if (!merge.edited) result = text;
        text = merge.edited ? text_copy(arena, merge.edited) : NULL;
    }
    arena_free(scratch);
    return result;
}

#include "rules/advice/template.h"

#include <string.h>

/* An update of the catalogue could hold advice that includes itself. */
enum { MOST_DEPTH = 48, MOST_INCLUDES = 200 };

static const char *fill(Template *template, const char *text, bool in_command);
static const char *fill_lines(Template *template, const char *text);

/* The first of these characters that stands outside all braces, or the text's end. */
static size_t span_outside_braces(const char *text, const char *ends) {
    size_t len = 0;
    for (int depth = 0; text[len] && (depth > 0 || !strchr(ends, text[len])); len++)
        depth += (text[len] == '{') - (text[len] == '}');
    return len;
}

/* Gives what comes before the separator. `*text` becomes what follows it, or NULL when there is none. */
static const char *cut_at(Arena *arena, const char **text, const char *separator) {
    size_t len = span_outside_braces(*text, separator);
    const char *head = slice_copy(arena, (Slice){*text, len});
    *text = (*text)[len] ? *text + len + 1 : NULL;
    return head;
}

/* What stands between the braces that start here. Those of ${NAME}, @{...} and {} are the shell's. */
static const char *placeholder_at(Arena *arena, const char *start, const char *at) {
    if (*at != '{' || (at > start && at[-1] == '$') || !at[1]) return NULL;
    if (!strchr("?!>", at[1]) && (at[1] < 'a' || at[1] > 'z')) return NULL;
    at++;
    const char *inside = cut_at(arena, &at, "}");
    return at ? inside : NULL;
}

static Commands call(Template *template, const char *text) {
    TextList words = {0};
    while (text) {
        const char *word = fill(template, cut_at(template->user.arena, &text, " "), false);
        VEC_PUSH(template->user.arena, words, word);
    }
    return commands_named(&template->user, words);
}

static const char *value_text(Template *template, const char *name, bool in_command) {
    Arena *arena = template->user.arena;
    if (strchr(name, ' ')) {
        Commands commands = call(template, name);
        template->needs_admin = template->needs_admin || commands.needs_admin;
        text_list_add_new(arena, &template->changed_variables, commands.variable);
        return text_or(text_join(arena, commands.lines, "\n" COMMAND_MARK), NULL);
    }
    Value value = value_named(arena, template->values, template->user.machine, name);
    if (text_or(value.code, NULL)) return text_printable(arena, value.code);
    TextList items = text_or(value.text, NULL) ? text_list_of(&value.text) : value.list, shown = {0};
    VEC_EACH (const Text, item, items)
        VEC_PUSH(arena, shown,
                 in_command ? shell_word(&template->user, *item) : text_printable(arena, *item));
    return shown.len ? text_join(arena, shown, in_command ? " " : ", ") : NULL;
}

/* "?name", "!name" or "?name=value". */
static bool holds(Template *template, const char *condition) {
    bool negated = *condition == '!';
    const char *wanted = condition + 1, *name = cut_at(template->user.arena, &wanted, "=");
    const char *value = value_text(template, name, false);
    return (wanted ? text_equals(value, wanted) : value != NULL) != negated;
}

/* "name some words". The advice gets those as {words}. */
static const char *include(Template *template, const char *text) {
    Arena *arena = template->user.arena;
    const char *name = cut_at(arena, &text, " ");
    size_t outer = template->values.len;
    if (text) {
        Value words = {"words", .text = fill(template, text, false)};
        VEC_PUSH(arena, template->values, words);
    }
    const char *advice =
        text_equals(name, "fix") ? template->general_fix : shared_advice(template->user.manifests, name);
    const char *lines = ++template->includes <= MOST_INCLUDES ? fill_lines(template, advice) : NULL;
    template->values.len = outer;
    return text_or(lines, NULL);
}

/* NULL leaves the line out. */
static const char *evaluate(Template *template, const char *inside, bool in_command) {
    Arena *arena = template->user.arena;
    if (*inside == '>') return include(template, inside + 1);
    if (text_equals(inside, "admin")) {
        template->needs_admin = true;
        return "";
    }
    if (*inside != '?' && *inside != '!') {
        const char *value = value_text(template, cut_at(arena, &inside, "|"), in_command);
        return value || !inside ? value : fill(template, inside, in_command);
    }
    bool applies = holds(template, cut_at(arena, &inside, ":"));
    if (!inside) return applies ? "" : NULL;
    const char *first = cut_at(arena, &inside, "|"),
               *chosen = applies ? fill(template, first, in_command) : NULL;
    return text_or(chosen || !inside ? chosen : fill(template, inside, in_command), "");
}

static const char *fill(Template *template, const char *text, bool in_command) {
    Buffer filled = {.arena = template->user.arena};
    bool complete = ++template->depth <= MOST_DEPTH;
    for (const char *at = text; complete && *at;) {
        const char *inside = placeholder_at(filled.arena, text, at);
        const char *value = inside ? evaluate(template, inside, in_command) : NULL;
        size_t len = inside ? strlen(inside) + 2 : 1 + strcspn(at + 1, "{");
        complete = value || !inside;
        buffer_add_slice(&filled, value ? slice_of(value) : (Slice){at, len});
        at += len;
    }
    template->depth--;
    return complete ? buffer_text(&filled) : NULL;
}

/* Conditions come first, and then "$ " if it is a command. */
static const char *fill_line(Template *template, const char *line) {
    Arena *arena = template->user.arena;
    const char *body = line;
    while (*body == '{' && body[span_outside_braces(body + 1, "}") + 1])
        body += span_outside_braces(body + 1, "}") + 2;
    if (*body == ' ') body++;
    if (!text_starts_with(body, "$ ")) {
        const char *sentence = fill(template, line, false);
        return sentence ? sentence + strspn(sentence, " ") : NULL;
    }
    bool applies = fill(template, text_between(arena, line, body), false) != NULL;
    const char *command = applies ? fill(template, body + 2, true) : NULL;
    return command ? text_format(arena, "\n" COMMAND_MARK "%s", command) : NULL;
}

/* A line that is left out takes along those that are indented under it. */
static void fill_level(Template *template, const Text *lines, size_t count, TextList *written) {
    bool chosen = false;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        size_t indent = strspn(lines[first], " "), variables = template->changed_variables.len;
        while (end < count && strspn(lines[end], " ") > indent) end++;
        const char *line = lines[first] + indent;
        bool alternative = text_starts_with(line, "{else}"), needed_admin = template->needs_admin;
        if (*line == '#' || (alternative && chosen)) continue;
        const char *text = fill_line(template, line + (alternative ? strlen("{else}") : 0));
        chosen = text != NULL;
        if (chosen) {
            if (*text) VEC_PUSH(template->user.arena, *written, text);
            fill_level(template, lines + first + 1, end - first - 1, written);
        } else {
            template->needs_admin = needed_admin;
            template->changed_variables.len = variables;
        }
    }
}

static const char *fill_lines(Template *template, const char *text) {
    TextList lines = text_split(template->user.arena, text, "\n"), written = {0};
    fill_level(template, lines.items, lines.len, &written);
    return text_join(template->user.arena, written, "\n");
}

TextList template_lines(Template *template, const char *text) {
    TextList lines = text_split(template->user.arena, fill_lines(template, text), "\n");
    VEC_EACH (Text, line, lines) *line = text_trim(template->user.arena, *line);
    return lines;
}

/* A makefile's lines: conditionals, assignments, includes and rules. */
#include "facts/project/make.h"

#include "base/pattern.h"

#include <string.h>

typedef struct {
    Make *make;
    const char *rest;
    int next_line;
    VEC(Branches) conditionals;
    Truth active;
    Recipe *recipe; /* of the rule in hand */
} Lines;

/* With its continuation lines; NULL at the end. */
static char *next_line(Lines *lines) {
    if (!*lines->rest) return NULL;
    Buffer line = {.arena = lines->make->arena};
    for (bool goes_on = true; goes_on;) {
        size_t whole = strcspn(lines->rest, "\n"), len = whole - (whole && lines->rest[whole - 1] == '\r');
        goes_on = len && lines->rest[len - 1] == '\\';
        buffer_add_slice(&line, (Slice){lines->rest, len - goes_on});
        if (goes_on) buffer_add(&line, " ");
        lines->rest += whole + (lines->rest[whole] != 0);
        lines->next_line++;
    }
    return text_copy(line.arena, buffer_text(&line));
}

/* What follows `keyword` when the line starts with it, or NULL. */
static const char *after_keyword(const char *line, const char *keyword) {
    size_t len = strlen(keyword);
    if (strncmp(line, keyword, len) != 0 || (line[len] && !strchr(" \t(", line[len]))) return NULL;
    return line + len + strspn(line + len, " \t");
}

static Truth are_equal(Make *make, const char *text) {
    Arena *arena = make->arena;
    const char *comma = make_find(text, ","), *close = strrchr(text, ')');
    TextList sides = {0};
    if (*text == '(' && *comma && close > comma) {
        VEC_PUSH(arena, sides, text_between(arena, text + 1, comma));
        VEC_PUSH(arena, sides, text_between(arena, comma + 1, close));
    } else {
        sides = text_words(arena, text);
    }
    if (sides.len != 2) return TRUTH_UNKNOWN;
    VEC_EACH (Text, side, sides) *side = text_trim(arena, make_expand(make, *side));
    return is_certain(sides.items[0]) && is_certain(sides.items[1])
               ? truth_of(text_equals(sides.items[0], sides.items[1]))
               : TRUTH_UNKNOWN;
}

static Truth is_defined(Make *make, const char *name) {
    const MakeVariable *variable = map_get(&make->variables, make_expand(make, name));
    return variable && *variable->text && is_certain(variable->text) &&
                   !text_contains(variable->text, MAKE_MAYBE)
               ? TRUTH_YES
               : TRUTH_UNKNOWN;
}

static bool read_condition(Make *make, const char *line, bool wanted, Truth *truth) {
    static const char *const KEYWORDS[] = {"ifeq", "ifneq", "ifdef", "ifndef"};
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        const char *text = after_keyword(line, KEYWORDS[i]);
        if (!text) continue;
        *truth = !wanted ? TRUTH_UNKNOWN : i < 2 ? are_equal(make, text) : is_defined(make, text);
        if (i % 2) *truth = truth_not(*truth);
        return true;
    }
    return false;
}

static bool take_conditional(Lines *lines, const char *line) {
    Make *make = lines->make;
    const char *after_else = after_keyword(line, "else");
    Truth condition = TRUTH_YES;
    if (read_condition(make, line, lines->active != TRUTH_NO, &condition))
        VEC_PUSH(make->arena, lines->conditionals, ((Branches){TRUTH_NO, lines->active}));
    else if (!lines->conditionals.len || (!after_else && !after_keyword(line, "endif"))) return false;
    Branches *innermost = &lines->conditionals.items[lines->conditionals.len - 1];
    if (after_else) read_condition(make, after_else, innermost->outer != TRUTH_NO, &condition);
    lines->active = branch_taken(innermost, condition);
    if (!after_keyword(line, "endif")) return true;
    lines->active = innermost->outer;
    lines->conditionals.len--;
    return true;
}

/* In place, since a long list of sources would otherwise be copied for each of its lines. */
static void append(Make *make, MakeVariable *variable, const char *text) {
    if (!variable->grown.data) {
        variable->grown.arena = make->arena;
        if (!project_spend(make->project, 2 * strlen(variable->text))) return;
        buffer_add(&variable->grown, variable->text);
    }
    if (!project_spend(make->project, 4 * strlen(text))) return;
    buffer_format(&variable->grown, " %s", text);
    variable->text = buffer_text(&variable->grown);
}

/* `how` is the character before the "=". */
static void assign(Make *make, const char *name, char how, const char *text) {
    Arena *arena = make->arena;
    MakeVariable *old = map_get(&make->variables, name);
    bool uncertain = make->uncertain;
    if (old && old->is_given && !make->overrides) return;
    options_note_mention(make->project, name, text, make->place);
    if (how == '?') {
        if (old && (*old->text || !is_one_of(name, "CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS TARGET_ARCH")))
            return;
        /* A default architecture is there to be overridden, and so is what this environment sets. */
        uncertain |= pattern_matches("(?i)arch|^sms?(_|$)|_sm$|compute|gencode|capab", name) ||
                     pattern_matches("\\b(sm|compute)_", text) ||
                     machine_variable(make->project->machine, name);
        old = NULL;
    }
    bool expanded = how == ':' || how == '!' || (how == '+' && old && old->expanded);
    if (expanded) text = how == '!' ? UNKNOWN : make_expand(make, text);
    if (uncertain) text = expanded ? as_maybe(arena, text) : text_format(arena, "$(" MAKE_MAYBE " %s)", text);
    if (old && how == '+' && !old->expanding) {
        append(make, old, text);
        return;
    }
    if (old && how == '+') {
        text = text_format(arena, "%s %s", old->text, text);
    } else if (old && uncertain) {
        const char *before = expanded
                                 ? as_maybe(arena, old->expanded ? old->text : make_expand(make, old->text))
                             : text_starts_with(old->text, "$(" MAKE_MAYBE) && text_ends_with(old->text, ")")
                                 ? old->text
                                 : text_format(arena, "$(" MAKE_MAYBE " %s)", old->text);
        text = text_format(arena, "%s %s", before, text);
    }
    if (project_spend(make->project, strlen(text))) make_set(make, name, text, expanded);
}

static bool take_assignment(Make *make, const char *line) {
    const char *mark = make_find(line, ":="), *equals = mark + strspn(mark, ":");
    if (*equals != '=') return false;
    if (mark > line && strchr("+?!", mark[-1])) mark--;
    const char *name = text_trim(make->arena, make_expand(make, text_between(make->arena, line, mark)));
    assign(make, name, *mark, equals + 1 + strspn(equals + 1, " \t"));
    return true;
}

static void take_define(Lines *lines, const char *header) {
    Arena *arena = lines->make->arena;
    TextList body = {0}, names = text_split(arena, header, " \t:+?=");
    int depth = 1;
    for (const char *line = NULL; (line = next_line(lines));) {
        const char *bare = text_trim(arena, line);
        depth += (after_keyword(bare, "define") != NULL) - (after_keyword(bare, "endef") != NULL);
        if (!depth) break;
        VEC_PUSH(arena, body, line);
    }
    if (names.len && lines->active != TRUTH_NO)
        assign(lines->make, names.items[0], '=', text_join(arena, body, "\n"));
}

static void take_include(Make *make, const char *list, bool optional) {
    TextList names = make_words(make, make_expand(make, list));
    Place place = make->place;
    bool uncertain = make->uncertain;
    VEC_EACH (const Text, name, names) {
        if (text_ends_with(*name, ".d") || (optional && pattern_matches("(?i)dep|\\.d\\)", list))) continue;
        const char *path = project_file(make->project, make->folder, *name, false);
        const char *text = path ? machine_text(make->project->machine, path) : NULL;
        make->opaque |= !text;
        if (!text) continue;
        map_add(&make->project->visited, path);
        make->place.file = path;
        make->uncertain = uncertain || !is_certain(*name);
        assign(make, "MAKEFILE_LIST", '+', path);
        make_read_lines(make, text, true);
    }
    make->place = place;
}

static void add_rule(Make *make, Rule rule) {
    Arena *arena = make->arena;
    if (strchr(rule.target, '%')) {
        VEC_PUSH(arena, make->patterns, rule);
        return;
    }
    RuleList *rules = map_get(&make->rules, rule.target);
    if (!rules) {
        map_set(&make->rules, rule.target, rules = ARENA_NEW(arena, RuleList));
        VEC_PUSH(arena, make->targets, rule.target);
    }
    VEC_PUSH(arena, *rules, rule);
    if (!make->first_target && (*rule.target != '.' || strchr(rule.target, '/')))
        make->first_target = rule.target;
}

static void add_recipe_line(Lines *lines, const char *text) {
    Make *make = lines->make;
    options_note_mention(make->project, "", text, make->place);
    VEC_PUSH(make->arena, *lines->recipe, ((RecipeLine){text, make->place, !make->uncertain}));
}

static void take_rule(Lines *lines, const char *line) {
    Make *make = lines->make;
    Arena *arena = make->arena;
    const char *semicolon = make_find(line, ";"), *colon = make_find(line, ":");
    if (*make_find(colon, "=;") == '=') {
        /* A value for some targets alone. */
        make->uncertain = true;
        take_assignment(make, colon + 1);
        return;
    }
    char *head = text_copy(arena, make_expand(make, text_between(arena, line, semicolon)));
    char *needs = strchr(head, ':');
    make->opaque |= !needs && !is_known(head) && !text_starts_with(line, "$(shell");
    if (!needs) return;
    *needs++ = 0;
    needs += *needs == ':';
    char *pattern = NULL, *second_colon = strchr(needs, ':'), *bar = strchr(needs, '|');
    if (bar) *bar++ = 0;
    if (second_colon) {
        *second_colon = 0;
        pattern = text_trim(arena, needs);
        needs = second_colon + 1;
    }
    lines->recipe = ARENA_NEW(arena, Recipe);
    if (*semicolon) add_recipe_line(lines, semicolon + 1);
    TextList targets = make_words(make, head);
    Rule like = {.needs = make_words(make, needs),
                 .ordered_after = make_words(make, text_or(bar, "")),
                 .recipe = lines->recipe};
    VEC_EACH (const Text, target, targets) {
        Rule rule = like;
        rule.target = without_maybe(arena, *target);
        rule.certain = !make->uncertain && is_certain(*target);
        if (text_starts_with(rule.target, "./")) rule.target += 2;
        rule.stem = pattern ? make_stem(arena, pattern, rule.target) : NULL;
        const char *from =
            *rule.target == '.' ? pattern_capture(arena, "^(\\.c(?:u|c|pp|xx)?)\\.o$", rule.target) : NULL;
        if (from) {
            rule.target = "%.o";
            rule.needs = make_words(make, text_format(arena, "%%%s", from));
        }
        add_rule(make, rule);
    }
}

static void take_statement(Lines *lines, const char *line) {
    Make *make = lines->make;
    const char *rest = NULL;
    lines->recipe = NULL;
    if ((rest = after_keyword(line, "include"))) take_include(make, rest, false);
    else if ((rest = after_keyword(line, "-include")) || (rest = after_keyword(line, "sinclude")))
        take_include(make, rest, true);
    else if ((rest = after_keyword(line, "vpath"))) {
        TextList words = text_split(make->arena, make_expand(make, rest), " \t:");
        for (size_t i = 1; i < words.len; i++) VEC_PUSH(make->arena, make->search_path, words.items[i]);
    } else if (!take_assignment(make, line)) take_rule(lines, line);
}

static bool is_command(const char *line) {
    return pattern_matches("^\\s+@?(nvcc|gcc|g\\+\\+|\\$[({](NVCC|CXX|CC)[)}])\\s+[^\\s=:+?!][^:]*$", line);
}

void make_read_lines(Make *make, const char *text, bool counts_lines) {
    bool was_uncertain = make->uncertain;
    Lines lines = {make, text, 1, .active = was_uncertain ? TRUTH_UNKNOWN : TRUTH_YES};
    if (make->nesting >= PROJECT_MAX_NESTING) {
        make->opaque = true;
        return;
    }
    make->nesting++;
    for (;;) {
        if (counts_lines) make->place.line = lines.next_line;
        char *line = next_line(&lines);
        if (!line || !project_spend(make->project, 4 * strlen(line))) break;
        make->uncertain = lines.active != TRUTH_YES;
        if (*line == '\t' && lines.recipe) {
            if (lines.active != TRUTH_NO) add_recipe_line(&lines, line + 1);
            continue;
        }
        if (*line == ' ' && lines.recipe && !make->uncertain && !make->lacks_tab.file && is_command(line))
            make->lacks_tab = make->place;
        char *comment = line + (make_find(line, "#") - line);
        if (comment == line || comment[-1] != '\\') *comment = 0;
        const char *bare = text_trim(make->arena, line), *rest = NULL;
        make->overrides = pattern_matches("\\A(?:export\\s+)?override\\s", bare);
        while ((rest = after_keyword(bare, "export")) || (rest = after_keyword(bare, "override")))
            bare = rest;
        if (!*bare || take_conditional(&lines, bare)) continue;
        if ((rest = after_keyword(bare, "define"))) take_define(&lines, rest);
        else if (lines.active != TRUTH_NO) take_statement(&lines, bare);
    }
    make->nesting--;
    make->uncertain = was_uncertain;
}

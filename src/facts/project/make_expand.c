/* Variables and functions, by the GNU Make manual. What depends on a shell is unknown. */
#include "facts/project/make.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

TextList make_words(const Make *make, const char *text) {
    TextList words = text_split(make->arena, text, " \t\r\n");
    if (!project_spend(make->project, strlen(text) + 48 * words.len)) words.len = 0;
    return words;
}

const char *make_find(const char *text, const char *wanted) {
    for (int depth = 0; *text && (depth || !strchr(wanted, *text)); text++) {
        if (*text == '$' && text[1]) depth += strchr("({", *++text) != NULL;
        else if (depth) depth += (strchr("({", *text) != NULL) - (strchr(")}", *text) != NULL);
    }
    return text;
}

const char *make_stem(Arena *arena, const char *pattern, const char *word) {
    const char *percent = strchr(pattern, '%');
    if (!percent) return text_equals(pattern, word) ? "" : NULL;
    size_t before = (size_t)(percent - pattern), after = strlen(percent + 1), len = strlen(word);
    if (len < before + after || strncmp(pattern, word, before) != 0 || !text_ends_with(word, percent + 1))
        return NULL;
    return slice_copy(arena, (Slice){word + before, len - before - after});
}

const char *make_with_stem(Arena *arena, const char *pattern, const char *stem) {
    const char *percent = strchr(pattern, '%');
    return percent ? text_format(arena, "%.*s%s%s", (int)(percent - pattern), pattern, stem, percent + 1)
                   : pattern;
}

void make_set(Make *make, const char *name, const char *text, bool expanded) {
    MakeVariable *variable = ARENA_NEW(make->arena, MakeVariable);
    *variable = (MakeVariable){text, .expanded = expanded};
    map_set(&make->variables, name, variable);
}

static const char *value_of(Make *make, const char *name) {
    MakeVariable *variable = map_get(&make->variables, name);
    if (!variable || variable->expanding) return UNKNOWN;
    if (variable->expanded) return variable->text;
    variable->expanding = true;
    const char *value = make_expand(make, variable->text);
    variable->expanding = false;
    return value;
}

/* The functions that work word by word, by their number of arguments. */
static const char *const MAPS[] = {"strip sort notdir dir basename abspath realpath wildcard",
                                   "addprefix addsuffix filter filter-out", "patsubst"};

static const char *map_word(Make *make, const char *function, const Text *arguments, const char *word) {
    Arena *arena = make->arena;
    const char *name = path_name(word), *dot = strrchr(name, '.');
    if (text_equals(function, "addprefix"))
        return text_format(arena, "%s%s", text_trim(arena, arguments[0]), word);
    if (text_equals(function, "addsuffix"))
        return text_format(arena, "%s%s", word, text_trim(arena, arguments[0]));
    if (text_equals(function, "strip") || text_equals(function, "sort")) return word;
    if (!is_known(word)) return UNKNOWN;
    if (text_equals(function, "notdir")) return name;
    if (text_equals(function, "dir")) return name == word ? "./" : text_between(arena, word, name);
    if (text_equals(function, "basename")) return dot ? text_between(arena, word, dot) : word;
    if (is_one_of(function, "abspath realpath"))
        return text_or(project_resolve(make->project, make->folder, word), "");
    if (text_equals(function, "wildcard")) {
        bool absolute = word[0] == '/';
        TextList found;
        if (strpbrk(word, "?[") ||
            !project_glob(make->project, absolute ? "/" : make->folder, word + absolute, &found))
            return UNKNOWN;
        const char *prefix = path_join(arena, make->folder, "");
        VEC_EACH (Text, path, found)
            if (!absolute && text_starts_with(*path, prefix))
                *path = text_replace(arena, *path + strlen(prefix), "\\", "/");
        return text_join(arena, found, " ");
    }
    if (!is_certain(arguments[0]))
        return is_one_of(function, "filter filter-out") ? as_maybe(arena, word) : UNKNOWN;
    TextList patterns = make_words(make, arguments[0]);
    const char *stem = NULL;
    VEC_EACH (const Text, pattern, patterns) stem = stem ? stem : make_stem(arena, *pattern, word);
    if (text_equals(function, "patsubst"))
        return stem ? make_with_stem(arena, text_trim(arena, arguments[1]), stem) : word;
    return text_equals(function, "filter") == (stem != NULL) ? word : "";
}

static const char *map_words(Make *make, const char *function, const Text *arguments, size_t count) {
    Arena *arena = make->arena;
    TextList words = make_words(make, arguments[count - 1]), mapped = {0};
    if (text_equals(function, "sort")) text_list_sort(words);
    VEC_EACH (const Text, word, words) {
        if (text_equals(function, "sort") && word > words.items && text_equals(word[-1], *word)) continue;
        const char *result = map_word(make, function, arguments, without_maybe(arena, *word));
        if (!project_spend(make->project, strlen(result))) return UNKNOWN;
        if (*result) VEC_PUSH(arena, mapped, text_contains(*word, MAYBE) ? as_maybe(arena, result) : result);
    }
    return text_join(arena, mapped, " ");
}

static const char *expand_conditionally(Make *make, const char *text, bool uncertain) {
    bool before = make->uncertain;
    make->uncertain |= uncertain;
    const char *value = make_expand(make, text);
    make->uncertain = before;
    return uncertain ? as_maybe(make->arena, value) : value;
}

static const char *expand_foreach(Make *make, const Text *arguments) {
    const char *name = text_trim(make->arena, arguments[0]);
    const MakeVariable *outer = map_get(&make->variables, name);
    TextList words = make_words(make, make_expand(make, arguments[1])), results = {0};
    VEC_EACH (const Text, word, words) {
        make_set(make, name, without_maybe(make->arena, *word), true);
        const char *result = expand_conditionally(make, arguments[2], !is_certain(*word));
        VEC_PUSH(make->arena, results, result);
    }
    map_set(&make->variables, name, outer);
    return text_join(make->arena, results, " ");
}

static const char *expand_if(Make *make, TextList arguments) {
    const char *condition = text_trim(make->arena, make_expand(make, arguments.items[0]));
    const char *otherwise = arguments.len > 2 ? arguments.items[2] : "";
    if (is_certain(condition)) return make_expand(make, *condition ? arguments.items[1] : otherwise);
    const char *first = expand_conditionally(make, arguments.items[1], true);
    return text_format(make->arena, "%s %s", first, expand_conditionally(make, otherwise, true));
}

static const char *expand_call(Make *make, TextList arguments) {
    enum { PARAMETERS = 10 };
    const MakeVariable *outer[PARAMETERS];
    for (size_t i = 1; i < PARAMETERS; i++) {
        const char name[] = {(char)('0' + i), 0};
        outer[i] = map_get(&make->variables, name);
        make_set(make, name, i < arguments.len ? arguments.items[i] : "", true);
    }
    const char *value = value_of(make, text_trim(make->arena, arguments.items[0]));
    for (size_t i = 1; i < PARAMETERS; i++) map_set(&make->variables, (char[]){(char)('0' + i), 0}, outer[i]);
    return value;
}

static const char *expand_subst(Make *make, const Text *arguments) {
    if (!is_certain(arguments[0]) || !*arguments[0] ||
        !project_spend(make->project, strlen(arguments[2]) / strlen(arguments[0]) * strlen(arguments[1])))
        return UNKNOWN;
    return text_replace(make->arena, arguments[2], arguments[0], arguments[1]);
}

static const char *expand_function(Make *make, const char *function, const char *text) {
    Arena *arena = make->arena;
    if (is_one_of(function, "info warning error")) return "";
    if (text_equals(function, MAKE_MAYBE)) return expand_conditionally(make, text, true);
    if (text_equals(function, "shell"))
        return pattern_matches("^(which|command -v) nvcc\\b", text) ? UNKNOWN "/nvcc" : UNKNOWN;
    if (text_equals(function, "eval")) {
        make->evaluate(make, make_expand(make, text), false);
        return "";
    }
    /* A function's last argument takes any further commas. */
    size_t most = is_one_of(function, MAPS[0])                       ? 1
                  : is_one_of(function, MAPS[1])                     ? 2
                  : is_one_of(function, "foreach if subst patsubst") ? 3
                                                                     : SIZE_MAX;
    TextList arguments = {0};
    for (const char *end = NULL; !end || *end; text = end + 1) {
        end = arguments.len + 1 < most ? make_find(text, ",") : text + strlen(text);
        VEC_PUSH(arena, arguments, text_between(arena, text, end));
    }
    if (text_equals(function, "foreach") && arguments.len == 3) return expand_foreach(make, arguments.items);
    if (text_equals(function, "if") && arguments.len > 1) return expand_if(make, arguments);
    VEC_EACH (Text, argument, arguments) *argument = make_expand(make, *argument);
    if (text_equals(function, "call")) return expand_call(make, arguments);
    if (text_equals(function, "subst") && arguments.len == 3) return expand_subst(make, arguments.items);

    if (arguments.len <= COUNT_OF(MAPS) && is_one_of(function, MAPS[arguments.len - 1]))
        return map_words(make, function, arguments.items, arguments.len);
    if (!is_certain(text_join(arena, arguments, ""))) return UNKNOWN;
    if (text_equals(function, "findstring") && arguments.len == 2)
        return text_contains(arguments.items[1], arguments.items[0]) ? arguments.items[0] : "";
    TextList words = make_words(make, arguments.items[0]);
    if (!is_one_of(function, "firstword lastword")) return UNKNOWN;
    return words.len ? words.items[*function == 'f' ? 0 : words.len - 1] : "";
}

static const char *expand_reference(Make *make, const char *inside) {
    Arena *arena = make->arena;
    size_t len = strspn(inside, "abcdefghijklmnopqrstuvwxyz-");
    if (len && (inside[len] == ' ' || inside[len] == '\t'))
        return expand_function(make, slice_copy(arena, (Slice){inside, len}),
                               inside + len + strspn(inside + len, " \t"));
    char *name = text_copy(arena, make_expand(make, inside)), *colon = strchr(name, ':');
    char *equals = colon ? strchr(colon, '=') : NULL;
    if (!equals) return value_of(make, name);
    *colon = *equals = 0;
    const char *any = strchr(colon + 1, '%') ? "" : "%";
    Text arguments[] = {text_format(arena, "%s%s", any, colon + 1),
                        text_format(arena, "%s%s", any, equals + 1), value_of(make, name)};
    return map_words(make, "patsubst", arguments, COUNT_OF(arguments));
}

static const char *closing_bracket(const char *open) {
    char close = *open == '(' ? ')' : '}';
    const char *at = open + 1;
    for (int depth = 1; *at && (depth += (*at == *open) - (*at == close));) at++;
    return at;
}

const char *make_expand(Make *make, const char *text) {
    if (!project_spend(make->project, strlen(text)) || make->nesting >= PROJECT_MAX_NESTING) return UNKNOWN;
    if (!strchr(text, '$')) return text;
    Buffer result = {.arena = make->arena};
    make->nesting++;
    for (const char *dollar = NULL; (dollar = strchr(text, '$')) && dollar[1];) {
        const char *end = strchr("({", dollar[1]) ? closing_bracket(dollar + 1) : dollar + 1;
        const char *value = end > dollar + 1
                                ? expand_reference(make, text_between(make->arena, dollar + 2, end))
                            : *end == '$' ? "$"
                                          : value_of(make, (char[]){*end, 0});
        buffer_add_slice(&result, (Slice){text, (size_t)(dollar - text)});
        buffer_add(&result, project_spend(make->project, 2 * strlen(value)) ? value : UNKNOWN);
        text = *end ? end + 1 : end;
    }
    make->nesting--;
    buffer_add(&result, text);
    return buffer_text(&result);
}

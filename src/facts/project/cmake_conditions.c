/* The argument of if(): true, false or unknown. */
#include "facts/project/cmake.h"

#include <string.h>

typedef struct {
    Cmake *cmake;
    VEC(Argument) words;
    size_t at;
    bool lost;
} Condition;

static bool take(Condition *condition, const char *keyword) {
    const Argument *word =
        condition->at < condition->words.len ? &condition->words.items[condition->at] : NULL;
    bool found = word && !word->quoted && text_equals(word->text, keyword);
    condition->at += found;
    return found;
}

static Argument next_word(Condition *condition) {
    condition->lost |= condition->at == condition->words.len;
    return condition->lost ? (Argument){.text = UNKNOWN} : condition->words.items[condition->at++];
}

Truth cmake_constant(Arena *arena, const char *text) {
    const char *lower = text_lower(arena, text);
    if (is_one_of(lower, "1 on yes true y")) return TRUTH_YES;
    return !*text || is_one_of(lower, "0 off no false n ignore notfound") ? TRUTH_NO : TRUTH_UNKNOWN;
}

/* A bare word that we have not seen set may be a variable all the same. */
static const char *operand(const Condition *condition, Argument word) {
    const char *value = word.quoted ? word.text : cmake_get(condition->cmake->scope, word.text);
    return value ? value : version_known(version_parse(word.text)) ? word.text : UNKNOWN;
}

static Truth compare(const char *left, const char *how, const char *right) {
    if (!is_certain(left) || !is_certain(right)) return TRUTH_UNKNOWN;
    if (text_equals(how, "STREQUAL")) return truth_of(text_equals(left, right));
    Version a = version_parse(left), b = version_parse(right);
    if (text_starts_with(how, "VERSION_")) how += strlen("VERSION_");
    if (!version_known(a) || !version_known(b) ||
        !is_one_of(how, "LESS GREATER EQUAL LESS_EQUAL GREATER_EQUAL"))
        return TRUTH_UNKNOWN;
    int order = version_compare(a, b);
    return truth_of(text_contains(how, order < 0 ? "LESS" : order > 0 ? "GREATER" : "EQUAL"));
}

static Truth any_of(Condition *condition, int depth);

static Truth one_test(Condition *condition, int depth) {
    Cmake *cmake = condition->cmake;
    condition->lost |= depth > PROJECT_MAX_NESTING;
    if (condition->lost) return TRUTH_UNKNOWN;
    if (take(condition, "NOT")) return truth_not(one_test(condition, depth + 1));
    if (take(condition, "(")) {
        Truth inside = any_of(condition, depth + 1);
        condition->lost |= !take(condition, ")");
        return inside;
    }
    Argument first = next_word(condition);
    if (is_one_of(first.text,
                  "DEFINED EXISTS TARGET COMMAND POLICY IS_DIRECTORY IS_ABSOLUTE IS_SYMLINK TEST")) {
        const char *name = next_word(condition).text;
        bool yes = text_equals(first.text, "DEFINED")
                       ? is_certain(text_or(cmake_get(cmake->scope, name), NULL))
                       : text_equals(first.text, "EXISTS") &&
                             project_file(cmake->project, cmake->folder, name, false) && is_certain(name);
        return yes ? TRUTH_YES : TRUTH_UNKNOWN;
    }
    if (condition->at < condition->words.len &&
        !is_one_of(condition->words.items[condition->at].text, "AND OR )")) {
        const char *how = next_word(condition).text;
        return compare(operand(condition, first), how, operand(condition, next_word(condition)));
    }
    Truth constant = cmake_constant(cmake->arena, first.text);
    if (constant || first.quoted) return constant;
    const char *value = cmake_get(cmake->scope, first.text);
    return is_certain(value) ? truth_of(cmake_constant(cmake->arena, value) != TRUTH_NO) : TRUTH_UNKNOWN;
}

/* AND and OR bind alike, from the left. */
static Truth any_of(Condition *condition, int depth) {
    Truth truth = one_test(condition, depth);
    for (bool both = false; (both = take(condition, "AND")) || take(condition, "OR");)
        truth = (both ? truth_and : truth_or)(truth, one_test(condition, depth));
    return truth;
}

Truth cmake_condition(Cmake *cmake, const Call *call) {
    Condition condition = {.cmake = cmake};
    VEC_EACH (const Argument, argument, call->arguments)
        VEC_PUSH(cmake->arena, condition.words,
                 ((Argument){cmake_expand(cmake, argument->text), .quoted = argument->quoted}));
    Truth truth = any_of(&condition, 0);
    return condition.lost || condition.at < condition.words.len ? TRUTH_UNKNOWN : truth;
}

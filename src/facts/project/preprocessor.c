/* The expression of an #if. A macro that we have not seen defined may come from a header that we have not
 * read, so it is unknown and not zero. */
#include "facts/project/translation.h"

#include <stdlib.h>

const char NOT_DEFINED[] = "0";

typedef struct {
    bool known;
    int64_t value;
} Number;

typedef struct {
    const Map *macros;
    const Token *at;
    int depth;
} IfExpression;

static Truth truth_in(Number number) {
    return number.known ? truth_of(number.value) : TRUTH_UNKNOWN;
}

static Number number_of(Truth truth) {
    return (Number){truth != TRUTH_UNKNOWN, truth == TRUTH_YES};
}

static Number literal(const char *text) {
    char *end = NULL;
    int64_t value = text && *text >= '0' && *text <= '9' ? strtoll(text, &end, 0) : 0;
    return (Number){end && value <= INT32_MAX && (!*end || is_one_of(end, "L l U u UL")), value};
}

static bool take(IfExpression *expression, const char *text) {
    bool found = token_is(expression->at, text);
    expression->at += found;
    return found;
}

static Number operation(IfExpression *expression, size_t level);

static Number operand(IfExpression *expression) {
    if (++expression->depth > 4 * PROJECT_MAX_NESTING || !*expression->at->text) return (Number){0};
    if (take(expression, "!")) return number_of(truth_not(truth_in(operand(expression))));
    if (take(expression, "(")) {
        Number inside = operation(expression, 0);
        return take(expression, ")") ? inside : (Number){0};
    }
    bool asks = take(expression, "defined"), bracketed = asks && take(expression, "(");
    const Token *token = expression->at;
    const char *value = map_get(expression->macros, token->text);
    expression->at += *token->text != 0;
    if (bracketed) take(expression, ")");
    if (asks)
        return number_of(!value || text_contains(value, MAYBE) ? TRUTH_UNKNOWN
                                                               : truth_of(value != NOT_DEFINED));
    if (!take(expression, "(")) return literal(token_is_name(token) ? value : token->text);
    for (int depth = 1; depth && *expression->at->text; expression->at++)
        depth += token_is(expression->at, "(") - token_is(expression->at, ")");
    return (Number){0};
}

static Number combine(Number a, const char *sign, Number b) {
    if (*sign == '|') return number_of(truth_or(truth_in(a), truth_in(b)));
    if (*sign == '&') return number_of(truth_and(truth_in(a), truth_in(b)));
    if (!a.known || !b.known || (*sign == '/' && !b.value)) return (Number){0};
    bool equal = sign[1] == '=' && a.value == b.value;
    int64_t value = *sign == '+'   ? a.value + b.value
                    : *sign == '-' ? a.value - b.value
                    : *sign == '*' ? a.value * b.value
                    : *sign == '/' ? a.value / b.value
                    : *sign == '<' ? a.value < b.value || equal
                    : *sign == '>' ? a.value > b.value || equal
                                   : equal == (*sign == '=');
    return (Number){value >= -INT32_MAX && value <= INT32_MAX, value};
}

static Number operation(IfExpression *expression, size_t level) {
    static const char *const SIGNS[] = {"||", "&&", "== !=", "< > <= >=", "+ -", "* /"};
    if (level == COUNT_OF(SIGNS)) return operand(expression);
    Number left = operation(expression, level + 1);
    while (is_one_of(expression->at->text, SIGNS[level])) {
        const char *sign = expression->at++->text;
        left = combine(left, sign, operation(expression, level + 1));
    }
    return left;
}

Truth condition_holds(const Map *macros, TokenList condition) {
    IfExpression expression = {macros, .at = condition.items + 1};
    Number number = operation(&expression, 0);
    return *expression.at->text || expression.depth > 4 * PROJECT_MAX_NESTING ? TRUTH_UNKNOWN
                                                                              : truth_in(number);
}

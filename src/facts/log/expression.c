#include "facts/log/expression.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Compiling to machine code costs as much as some tens of searches. */
enum { SEARCHES_BEFORE_JIT = 32, MATCH_LIMIT = 200000 };

struct Expression {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    size_t searches;
};

Expression *expression_new(Arena *arena, const SharedCatalogue *shared, LogPattern pattern) {
    const char *source = log_pattern_source(arena, shared, pattern);
    Expression *expression = ARENA_NEW(arena, Expression);
    int failure = 0;
    PCRE2_SIZE offset = 0;
    expression->code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE, &failure, &offset, NULL);
    if (!expression->code) return expression_new(arena, shared, (LogPattern){.pattern = "(*FAIL)"});
    expression->match = pcre2_match_data_create_from_pattern(expression->code, NULL);
    expression->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(expression->limits, MATCH_LIMIT);
    return expression;
}

void expression_free(Expression *expression) {
    if (!expression) return;
    pcre2_match_context_free(expression->limits);
    pcre2_match_data_free(expression->match);
    pcre2_code_free(expression->code);
}

bool expression_find(Expression *expression, Slice text, size_t from, Span *match) {
    if (++expression->searches == SEARCHES_BEFORE_JIT)
        pcre2_jit_compile(expression->code, PCRE2_JIT_COMPLETE);
    if (from > text.len || pcre2_match(expression->code, (PCRE2_SPTR)text.data, text.len, from, 0,
                                       expression->match, expression->limits) <= 0)
        return false;
    const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(expression->match);
    *match = (Span){spans[0], spans[1]};
    return true;
}

Span expression_key(const Expression *expression) {
    const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(expression->match);
    int group = pcre2_substring_number_from_name(expression->code, (PCRE2_SPTR) "key");
    if (group > 0 && spans[2 * group] != PCRE2_UNSET) spans += 2 * group;
    return (Span){spans[0], spans[1]};
}

TextList expression_groups(Arena *arena, const Expression *expression, Slice text) {
    const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(expression->match);
    uint32_t count = 0, entry_size = 0;
    PCRE2_SPTR entry = NULL;
    TextList groups = {0};
    pcre2_pattern_info(expression->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(expression->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(expression->code, PCRE2_INFO_NAMETABLE, (void *)&entry);
    for (; count > 0; count--, entry += entry_size) {
        const PCRE2_SIZE *span = spans + 2 * (size_t)(entry[0] << 8 | entry[1]);
        if (span[0] == PCRE2_UNSET) continue;
        const char *value = slice_copy(arena, (Slice){text.data + span[0], span[1] - span[0]});
        VEC_PUSH(arena, groups,
                 text_format(arena, "%s=%s", (const char *)entry + 2, text_replace(arena, value, "\n", " ")));
    }
    return groups;
}

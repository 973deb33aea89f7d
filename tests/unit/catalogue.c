#include "unit.h"

#include "base/pattern.h"
#include "knowledge/log_rules.h"
#include "rules/advice/template.h"

static void assert_compiles(Arena *arena, const LogRules *rules, LogPattern pattern) {
    const char *source = log_pattern_source(arena, rules->shared, pattern);
    if (!pattern_is_valid(source)) fail_msg("%s", source);
}

static void every_file_parses_and_every_pattern_compiles(void **state) {
    Arena *arena = *state;
    Manifests manifests;
    LogRules rules;
    assert_true(manifests_load(arena, &manifests, NULL) && log_rules_load(arena, &rules, NULL));
    log_rules_add_messages(arena, &manifests, &rules);
    VEC_EACH (const Cause, cause, manifests.causes) {
        assert_non_null(cause->fix);
        assert_true(pattern_is_valid(any_line_of(arena, cause->probe_patterns)));
    }
    assert_compiles(arena, &rules, (LogPattern){.pattern = rules.shared->prefix});
    assert_compiles(arena, &rules, (LogPattern){.pattern = rules.shared->ignore});
    VEC_EACH (const LogClue, clue, rules.shared->clues) assert_compiles(arena, &rules, clue->look_for);
    VEC_EACH (const LogMessage, message, rules.messages) assert_compiles(arena, &rules, message->look_for);
}

static void templates_are_filled(void **state) {
    Arena *arena = *state;
    static const char *const CASES[][2] = {
        {"in {path}", "in a b"},
        {"$ ls {path}", COMMAND_MARK "ls 'a b'"},
        {"$ echo {odd}", COMMAND_MARK "echo '{path}\\x0a$(x)'"},
        {"{gone} goes\n  and this\n{else} stays\n{else} not this", "stays"},
        {"{gone|{sm}} {?sm=86:yes|no} {!sm:a|b}{?gone:c}", "86 yes b"},
        {"{?sm}\n  {!gone} under\n# a remark", "under"},
        {"$ ${HOME} @{A=1} {} { $_ }", COMMAND_MARK "${HOME} @{A=1} {} { $_ }"},
        {"$ {set A {gone} {path} c}", COMMAND_MARK "export A='a b c'"},
        {"{>name-architecture {sm}}", "for nvcc, that is -arch=sm_86"},
        {"{>fix}", ""},
        {"{unclosed", "{unclosed"},
    };
    Manifests manifests;
    Value values[] = {{"path", .text = "a b"}, {"sm", .number = 86}, {"odd", .text = "{path}\n$(x)"}};
    assert_true(manifests_load(arena, &manifests, NULL));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Template template = {{arena, &manifests, &(Snapshot){0}, false},
                             {values, COUNT_OF(values), 0},
                             .general_fix = "{>fix}"};
        assert_string_equal(text_join(arena, template_lines(&template, CASES[i][0]), "\n"), CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_file_parses_and_every_pattern_compiles),
                                       ARENA_TEST(templates_are_filled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

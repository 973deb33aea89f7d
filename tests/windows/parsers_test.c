/* The text that Windows and Visual Studio hand us, and the command lines that we hand Windows. */
#include "base/quote.h"
#include "facts/machine/windows.h"

#include <setjmp.h>

#include <cmocka.h>

static Arena *arena;

static void variables_expand_once(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"%root%\\bin", "C:\\x\\bin"},
        {"%Root%;%ROOT%", "C:\\x;C:\\x"},
        {"%UNSET%;%ROOT%", "%UNSET%;C:\\x"},
        {"100%;%ROOT%", "100%;C:\\x"},
        {"%INNER%", "%ROOT%"},
        {"%%", "%%"},
        {"%ROOT", "%ROOT"},
        {"", ""},
    };
    Environment env = {text_split(arena, "ROOT=C:\\x INNER=%ROOT% =C:=C:\\here", " "), true};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(environment_expand(arena, &env, CASES[i][0]), CASES[i][1]);
}

static void driver_numbers_come_from_the_last_five_digits(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"32.0.15.6094", "560.94"},
        {"9.18.13.4192", "341.92"},
        {"32.0.16.105", "601.05"},
        {"32.0.15", ""},
        {"rubbish", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(windows_driver_number(arena, CASES[i][0]).text, CASES[i][1]);
}

static void the_stl_gate_is_read_in_each_of_its_forms(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"#if 1\r\n#error STL1002: Unexpected compiler version, expected CUDA 10.1 Update 2 or newer.\r\n",
         "10.1"},
        {"_EMIT_STL_ERROR(STL1002, \"Unexpected compiler version, expected CUDA 12.4 or newer.\");", "12.4"},
        {"// _EMIT_STL_ERROR(STL1002, \"Unexpected compiler version, expected CUDA 12.4 or newer.\");", ""},
        {"_EMIT_STL_ERROR(STL1000, \"Unexpected compiler version, expected Clang 19.0.0 or newer.\");", ""},
        {NULL, ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(windows_stl_floor(arena, CASES[i][0]).text, CASES[i][1]);
}

static void arguments_are_quoted_only_as_needed(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"C:\\a\\", "C:\\a\\"},
        {"", "\"\""},
        {"C:\\a b\\", "\"C:\\a b\\\\\""},
        {"a\\\"b", "\"a\\\\\\\"b\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(quote_windows_argument(arena, CASES[i][0]), CASES[i][1]);
}

int main(void) {
    static const struct CMUnitTest TESTS[] = {
        cmocka_unit_test(variables_expand_once),
        cmocka_unit_test(driver_numbers_come_from_the_last_five_digits),
        cmocka_unit_test(the_stl_gate_is_read_in_each_of_its_forms),
        cmocka_unit_test(arguments_are_quoted_only_as_needed),
    };
    arena = arena_new();
    int failed = cmocka_run_group_tests(TESTS, NULL, NULL);
    arena_free(arena);
    return failed;
}

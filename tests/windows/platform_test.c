/* The win32 platform layer. The program is its own child, when given a role as its first argument. */
#include "base/path.h"
#include "platform/fs.h"
#include "platform/library.h"
#include "platform/registry.h"
#include "platform/system.h"
#include "platform/text_file.h"
#include "platform/thread.h"
#include "platform/win32/win32.h"
#include "platform/windows_only.h"

#include <process.h>
#include <setjmp.h>
#include <stdlib.h>
#include <windows.h>

#include <cmocka.h>

#define AWKWARD_NAME "Zo\xC3\xAB \xE5\xBC\xA0 & (x86)"

static Arena *arena;
static Environment env;
static const char *self, *scratch;

static Proc *start_self(const char *role, const char *argument, int timeout_ms) {
    ProcSpec spec = {
        .argv = (const char *[]){self, role, argument, NULL}, .env = &env, .timeout_ms = timeout_ms};
    return proc_start(arena, &spec);
}

static const char *hex(const char *text) {
    Buffer digits = {.arena = arena};
    for (; *text; text++) buffer_format(&digits, "%02x", (unsigned char)*text);
    return buffer_text(&digits);
}

static int play_role(const char *role, const char *argument) {
    if (text_equals(role, "hex")) fputs(hex(argument), stdout);
    if (text_equals(role, "oem")) fputs("Zo\x89", stderr);
    if (text_equals(role, "exit")) ExitProcess(strtoul(argument, NULL, 0));
    while (text_equals(role, "flood"))
        puts("rubbish rubbish rubbish rubbish rubbish rubbish rubbish rubbish");
    if (text_equals(role, "parent")) {
        /* A plain child, in no job of its own making. */
        STARTUPINFOA start = {.cb = sizeof start};
        PROCESS_INFORMATION child = {0};
        CreateProcessA(NULL, text_format(arena, "\"%s\" hang -", self), NULL, NULL, TRUE, 0, NULL, NULL,
                       &start, &child);
        printf("%lu\n", child.dwProcessId);
        fflush(stdout);
    }
    if (text_equals(role, "scan")) {
        CreateFileA(argument, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
        puts("held");
        fflush(stdout);
        Sleep(4000);
    }
    if (text_equals(role, "open")) return (int)_spawnl(_P_WAIT, argument, "program", NULL);
    if (text_equals(role, "parent") || text_equals(role, "hang")) Sleep(60000);
    return 0;
}

static void arguments_reach_the_child_unchanged(void **state) {
    (void)state;
    static const char *const CASES[] = {"",           "two words", "a\"b",       "C:\\a b\\", "\\\\\"x\\\\",
                                        "%PATH% & x", "*.c",       AWKWARD_NAME, "a\tb\nc"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(proc_wait(start_self("hex", CASES[i], 20000)).output, hex(CASES[i]));
}

static void output_is_read_in_the_console_code_page(void **state) {
    (void)state;
    /* 0x89 is that letter in code pages 437 and 850. */
    assert_string_equal(proc_wait(start_self("oem", "-", 20000)).output, "Zo\xC3\xAB");
}

static void each_end_is_told_apart(void **state) {
    (void)state;
    ProcResult exited = proc_wait(start_self("exit", "-1", 20000));
    assert_int_equal(exited.end, PROC_EXITED);
    assert_int_equal(exited.status, -1);
    ProcResult crashed = proc_wait(start_self("exit", "0xC0000005", 20000));
    assert_string_equal(proc_describe(arena, &crashed), "crashed (0xC0000005, access violation)");
    assert_int_equal(proc_wait(start_self("flood", "-", 20000)).end, PROC_FLOODED);
    assert_int_equal(proc_wait(start_self("hang", "-", 200)).end, PROC_TIMED_OUT);
    ProcSpec missing = {.argv = (const char *[]){"C:\\no\\such.exe", NULL}, .env = &env, .timeout_ms = 1000};
    assert_int_equal(proc_run(arena, &missing).end, PROC_NOT_STARTED);
}

static void ending_a_child_ends_its_children(void **state) {
    (void)state;
    Proc *parent = start_self("parent", "-", 20000);
    HANDLE grandchild = OpenProcess(SYNCHRONIZE, FALSE, strtoul(proc_wait_for_text(parent, "\n"), NULL, 10));
    assert_non_null(grandchild);
    assert_int_equal(WaitForSingleObject(grandchild, 0), WAIT_TIMEOUT);
    proc_cancel(parent);
    assert_int_equal(WaitForSingleObject(grandchild, 5000), WAIT_OBJECT_0);
    CloseHandle(grandchild);
}

static const char *write_file(const char *name, Slice contents) {
    const char *path = path_join(arena, scratch, name);
    assert_true(fs_make_folders(arena, path_parent(arena, path), NULL));
    assert_true(fs_write(path, contents, NULL));
    return path;
}

static void long_and_foreign_paths_work(void **state) {
    (void)state;
    const char *name = text_format(arena, "long/%0200d/%0200d/" AWKWARD_NAME, 1, 2);
    const char *path = write_file(name, slice_of("text"));
    Slice contents = {0};
    assert_true(fs_read(arena, path, 100, &contents, NULL));
    assert_string_equal(contents.data, "text");
    assert_int_equal(fs_info(path).size, 4);
    assert_string_equal(fs_list(arena, path_parent(arena, path)).items[0], AWKWARD_NAME);
    assert_true(text_ends_with(fs_real_path(arena, path), text_replace(arena, name, "/", "\\")));
    assert_false(text_starts_with(fs_real_path(arena, path), "\\\\?"));
    assert_true(fs_remove_tree(arena, path_join(arena, scratch, "long"), NULL));
    assert_int_equal(fs_info(path_join(arena, scratch, "long")).kind, FILE_ABSENT);
}

static void failures_have_a_kind(void **state) {
    (void)state;
    Error err;
    Slice contents;
    assert_false(fs_read(arena, path_join(arena, scratch, "no/file"), 100, &contents, &err));
    assert_int_equal(err.kind, ERR_NOT_FOUND);
    assert_false(fs_read(arena, scratch, 100, &contents, &err));
    assert_string_equal(err.cause, "it is a folder");
    assert_false(fs_read(arena, write_file("large", slice_of("12345")), 4, &contents, &err));
    assert_int_equal(err.kind, ERR_INPUT);
    assert_null(library_open("no-such-library.dll", &err));
    assert_int_equal(err.kind, ERR_NOT_FOUND);
    assert_null(library_open(write_file("broken.dll", slice_of("rubbish")), &err));
    assert_int_equal(err.kind, ERR_FAILED);
}

static void utf16_files_read_in_both_orders(void **state) {
    (void)state;
    Slice text;
    assert_true(text_file_read(arena, write_file("le", (Slice){"\xFF\xFEZ\0\x20\x5F", 6}), 100, &text, NULL));
    assert_string_equal(text.data, "Z\xE5\xBC\xA0");
    assert_true(text_file_read(arena, write_file("be", (Slice){"\xFE\xFF\0Z\x5F\x20", 6}), 100, &text, NULL));
    assert_string_equal(text.data, "Z\xE5\xBC\xA0");
    assert_false(text_file_read(arena, write_file("cut", (Slice){"\xFF\xFEZ", 3}), 100, &text, NULL));
}

static void a_batch_file_gives_its_variables(void **state) {
    (void)state;
    Environment before = environment_with(arena, &env, "KEPT", AWKWARD_NAME), after = {0};
    BatchSpec spec = {write_file("Zo\xC3\xAB \xE5\xBC\xA0 (x86)/set.bat",
                                 slice_of("@echo noise=1\r\n@set ADDED=%1\r\n@set WHERE=%CD%\r\n")),
                      "x64", &before, 20000};
    ProcResult result = batch_environment(arena, &spec, &after);
    assert_true(proc_succeeded(&result));
    assert_string_equal(environment_get(&after, "added"), "x64");
    assert_string_equal(environment_get(&after, "KEPT"), AWKWARD_NAME);
    assert_null(environment_get(&after, "noise"));
    assert_true(text_ends_with(text_lower(arena, environment_get(&after, "WHERE")), "\\system32"));
}

static void a_batch_file_is_no_program(void **state) {
    (void)state;
    const char *script = write_file("run.BAT", slice_of("@echo %1\r\n"));
    ProcSpec spec = {.argv = (const char *[]){script, "a&b", NULL}, .env = &env, .timeout_ms = 20000};
    assert_int_equal(proc_run(arena, &spec).end, PROC_NOT_STARTED);
}

static void registry_values_keep_their_type(void **state) {
    (void)state;
    static const char KEY[] = "Software\\cudaenv-test";
    DWORD number = 8;
    RegSetKeyValueA(HKEY_CURRENT_USER, KEY, "Plain", REG_SZ, "%A%", 4);
    RegSetKeyValueA(HKEY_CURRENT_USER, KEY, "Expanding", REG_EXPAND_SZ, "%TEMP%", 7);
    RegSetKeyValueA(HKEY_CURRENT_USER, KEY, "Number", REG_DWORD, &number, sizeof number);
    RegistryValue plain = registry_value(arena, REGISTRY_USER, KEY, "plain");
    RegistryValue expanding = registry_value(arena, REGISTRY_USER, KEY, "Expanding");
    RegistryValue counted = registry_value(arena, REGISTRY_USER, KEY, "Number");
    TextList keys = registry_subkeys(arena, REGISTRY_USER, "Software");
    RegDeleteKeyA(HKEY_CURRENT_USER, KEY);
    assert_int_equal(plain.type, REGISTRY_TEXT);
    assert_int_equal(expanding.type, REGISTRY_EXPANDABLE);
    assert_string_equal(expanding.text, "%TEMP%");
    assert_int_equal(counted.number, 8);
    assert_true(text_list_has(keys, "cudaenv-test"));
    assert_int_equal(registry_value(arena, REGISTRY_USER, KEY, "Plain").type, REGISTRY_ABSENT);
}

static volatile LONG resizing;

static void keep_resizing(void *key) {
    static const wchar_t LONG_VALUE[4000] = L"longer than the reader expects";
    for (int round = 0; resizing; round++)
        RegSetKeyValueW(HKEY_CURRENT_USER, key, L"Path", REG_SZ, LONG_VALUE,
                        round % 2 ? sizeof LONG_VALUE : sizeof *LONG_VALUE);
}

static void a_value_that_grows_while_it_is_read_is_not_absent(void **state) {
    (void)state;
    static wchar_t key[] = L"Software\\cudaenv-test";
    RegSetKeyValueW(HKEY_CURRENT_USER, key, L"Path", REG_SZ, L"", sizeof(wchar_t));
    resizing = 1;
    Thread *writer = thread_start(arena, keep_resizing, key, NULL);
    int missed = 0;
    for (int i = 0; i < 1000; i++)
        missed += !registry_value(arena, REGISTRY_USER, text_from_wide(arena, key), "Path").text;
    resizing = 0;
    thread_join(writer);
    RegDeleteKeyW(HKEY_CURRENT_USER, key);
    assert_int_equal(missed, 0);
}

static void a_child_gets_its_variables_in_the_order_of_windows(void **state) {
    (void)state;
    Environment given = {text_split(arena, "A_B=1 P(x86)=1 p=1 ab=1 =D:=x =C:=x A1=1 A=1", " "), true};
    TextList sorted = texts_from_wide_block(arena, environment_block(arena, &given));
    assert_string_equal(text_join(arena, sorted, " "), "=C:=x =D:=x A=1 A1=1 ab=1 A_B=1 p=1 P(x86)=1");
}

static void a_file_that_a_scanner_holds_is_waited_for(void **state) {
    (void)state;
    const char *file = path_join(arena, scratch, "new.exe"), *moved = path_join(arena, scratch, "moved.exe");
    assert_true(fs_write(file, slice_of("x"), NULL));
    for (int removing = 0; removing < 2; removing++) {
        Proc *scanner = start_self("scan", removing ? moved : file, 30000);
        proc_wait_for_text(scanner, "held");
        assert_false(DeleteFileW(wide_path(arena, removing ? moved : file)));
        assert_true(removing ? fs_remove_tree(arena, moved, NULL) : fs_rename(file, moved, NULL));
        proc_wait(scanner);
    }
    assert_int_equal(fs_info(moved).kind, FILE_ABSENT);
}

int main(int argc, char **argv) {
    static const struct CMUnitTest TESTS[] = {
        cmocka_unit_test(arguments_reach_the_child_unchanged),
        cmocka_unit_test(output_is_read_in_the_console_code_page),
        cmocka_unit_test(each_end_is_told_apart),
        cmocka_unit_test(ending_a_child_ends_its_children),
        cmocka_unit_test(long_and_foreign_paths_work),
        cmocka_unit_test(failures_have_a_kind),
        cmocka_unit_test(a_file_that_a_scanner_holds_is_waited_for),
        cmocka_unit_test(utf16_files_read_in_both_orders),
        cmocka_unit_test(a_batch_file_gives_its_variables),
        cmocka_unit_test(a_batch_file_is_no_program),
        cmocka_unit_test(registry_values_keep_their_type),
        cmocka_unit_test(a_value_that_grows_while_it_is_read_is_not_absent),
        cmocka_unit_test(a_child_gets_its_variables_in_the_order_of_windows),
    };
    arena = arena_new();
    TextList arguments = system_start(arena, argc, argv);
    env = system_environment(arena);
    self = system_own_program(arena);
    if (arguments.len == 3) return play_role(arguments.items[1], arguments.items[2]);
    scratch = fs_make_private_folder(arena, system_temp_folder(arena, &env), NULL);
    if (!scratch) return 1;
    int failed = cmocka_run_group_tests(TESTS, NULL, NULL);
    return fs_remove_tree(arena, scratch, NULL) ? failed : 1;
}

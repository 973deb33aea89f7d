#include "platform/win32/win32.h"

#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <tlhelp32.h>

enum { CONSOLE_BUFFER = 1 << 20 };

static HANDLE console;
static DWORD mode_before;
static UINT code_page_before;

static HANDLE handle_of(FILE *stream) {
    return GetStdHandle(stream == stdout   ? STD_OUTPUT_HANDLE
                        : stream == stderr ? STD_ERROR_HANDLE
                                           : STD_INPUT_HANDLE);
}

static void restore_console(void) {
    SetConsoleMode(console, mode_before);
    SetConsoleOutputCP(code_page_before);
}

static bool find_process(HANDLE list, DWORD id, PROCESSENTRY32W *process) {
    *process = (PROCESSENTRY32W){.dwSize = sizeof *process};
    for (BOOL more = Process32FirstW(list, process); more; more = Process32NextW(list, process))
        if (process->th32ProcessID == id) return true;
    return false;
}

/* Having the console to ourselves is no sign of this: so has a scheduled task, which must never wait. */
static bool was_double_clicked(void) {
    HANDLE list = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (list == INVALID_HANDLE_VALUE) return false;
    PROCESSENTRY32W self, parent;
    bool found = find_process(list, GetCurrentProcessId(), &self) &&
                 find_process(list, self.th32ParentProcessID, &parent);
    CloseHandle(list);
    return found && _wcsicmp(parent.szExeFile, L"explorer.exe") == 0;
}

/* The window would close with us, before the report could be read. */
static void hold_window_open(void) {
    if (!system_is_terminal(stdin) || !was_double_clicked()) return;
    SetConsoleMode(handle_of(stdin), 0); /* one key, not a line */
    FlushConsoleInputBuffer(handle_of(stdin));
    fputs("\nPress Enter to close this window.\n", stderr);
    fflush(stderr);
    wchar_t key = 0;
    DWORD count = 0;
    ReadConsoleW(handle_of(stdin), &key, 1, &count, NULL);
}

static void flush_and_restore(void) {
    fflush(NULL);
    hold_window_open();
    restore_console();
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

void console_prepare(void) {
    /* The same bytes on every system, and none reinterpreted by the C library. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console = handle_of(stdout);
    if (!GetConsoleMode(console, &mode_before)) console = handle_of(stderr);
    if (!GetConsoleMode(console, &mode_before)) return;
    /* Unbuffered, the C library writes byte by byte, and the console cannot put UTF-8 together again. */
    setvbuf(stdout, NULL, _IOFBF, CONSOLE_BUFFER);
    setvbuf(stderr, NULL, _IOFBF, CONSOLE_BUFFER);
    code_page_before = GetConsoleOutputCP();
    atexit(flush_and_restore);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(console, mode_before | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_is_terminal(FILE *stream) {
    DWORD mode = 0;
    if (!GetConsoleMode(handle_of(stream), &mode)) return false;
    /* Before Windows 10 the console refuses that mode, and would show the codes as text. */
    return stream == stdin || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int system_terminal_width(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen)) return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool system_shows_utf8(const Environment *env) {
    /* The classic console's fonts lack symbols that Windows Terminal and editors' terminals have, and
     * PowerShell reads a pipe in the OEM code page. */
    return system_is_terminal(stdout) &&
           (environment_get(env, "WT_SESSION") || environment_get(env, "TERM_PROGRAM"));
}

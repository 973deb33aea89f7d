#include "platform/hand_over.h"

#include "base/path.h"
#include "base/quote.h"
#include "platform/fs.h"
#include "platform/win32/win32.h"

#include <string.h>

/* CreateProcess would search our own Path, and the working folder before it. */
static const char *find_program(Arena *arena, const Environment *env, const char *name) {
    static const char *const ENDINGS[] = {"", ".com", ".exe", ".bat", ".cmd"};
    TextList folders = {0};
    if (strpbrk(name, "/\\:")) VEC_PUSH(arena, folders, "");
    else folders = environment_list(arena, env, "PATH");
    VEC_EACH (const Text, folder, folders)
        for (size_t i = strchr(name, '.') ? 0 : 1; i < COUNT_OF(ENDINGS); i++) {
            const char *file = path_join(arena, *folder, text_format(arena, "%s%s", name, ENDINGS[i]));
            if (fs_info(file).kind == FILE_REGULAR) return file;
        }
    return NULL;
}

/* The console sends Ctrl-C to the command too, which decides what it means. */
static BOOL WINAPI ignore_interrupt(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

bool hand_over(Arena *arena, TextList command, const Environment *env, int *status, Error *err) {
    const char *name = command.items[0], *program = find_program(arena, env, name);
    if (!program) return error_from_win32(err, ERROR_FILE_NOT_FOUND, name);
    if (is_batch_file(arena, program)) {
        error_set(err, ERR_FAILED, "it is a batch file, whose arguments cmd would read as commands");
        error_remedy(err, "run it as 'cudaenv exec -- cmd /c %s'", name);
        return error_context(err, "%s", name);
    }
    TextList words = {0};
    VEC_EACH (const Text, word, command) VEC_PUSH(arena, words, quote_windows_argument(arena, *word));
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetConsoleCtrlHandler(ignore_interrupt, TRUE);
    if (!CreateProcessW(wide_path(arena, program), wide_from_text(arena, text_join(arena, words, " ")), NULL,
                        NULL, TRUE, CREATE_UNICODE_ENVIRONMENT, environment_block(arena, env), NULL, &start,
                        &child))
        return error_from_win32(err, GetLastError(), name);
    DWORD code = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    *status = (int)code;
    return true;
}

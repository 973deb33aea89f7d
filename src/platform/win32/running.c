#include "platform/system.h"

#include "base/path.h"
#include "platform/win32/win32.h"

#include <tlhelp32.h>

static bool has_module_in(DWORD process, TextList folders) {
    HANDLE modules = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE | TH32CS_SNAPMODULE32, process);
    if (modules == INVALID_HANDLE_VALUE) return false;
    Arena *scratch = arena_new();
    MODULEENTRY32W module = {.dwSize = sizeof module};
    bool found = false;
    for (BOOL more = Module32FirstW(modules, &module); more && !found; more = Module32NextW(modules, &module))
        VEC_EACH (const Text, folder, folders)
            found = found || path_is_within(scratch, path_from_wide(scratch, module.szExePath), *folder);
    arena_free(scratch);
    CloseHandle(modules);
    return found;
}

const char *running_from(Arena *arena, TextList folders) {
    HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (processes == INVALID_HANDLE_VALUE) return NULL;
    PROCESSENTRY32W process = {.dwSize = sizeof process};
    const char *found = NULL;
    for (BOOL more = Process32FirstW(processes, &process); more && !found;
         more = Process32NextW(processes, &process)) {
        /* To Toolhelp, 0 means this process. */
        DWORD id = process.th32ProcessID;
        if (id && id != GetCurrentProcessId() && has_module_in(id, folders))
            found = text_format(arena, "%s (process %lu)", text_from_wide(arena, process.szExeFile), id);
    }
    CloseHandle(processes);
    return found;
}

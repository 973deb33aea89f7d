#include "platform/system.h"

#include "platform/fs.h"
#include "platform/win32/win32.h"

#include <shellapi.h>

enum { LONGEST_NAME = 257 };

TextList system_start(Arena *arena, int argc, char **argv) {
    /* The narrow arguments have lost what the code page cannot spell. */
    (void)argv;
    console_prepare();
    TextList arguments = {0};
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = 0; words && i < argc; i++) VEC_PUSH(arena, arguments, text_from_wide(arena, words[i]));
    LocalFree((void *)words);
    return arguments;
}

void system_survive_broken_pipes(void) {
}

typedef void (*AnyFunction)(void);

static AnyFunction system_function(const wchar_t *library, const char *name) {
    return (AnyFunction)GetProcAddress(GetModuleHandleW(library), name);
}

/* GetVersionEx answers with the newest Windows that the manifest names. */
static const char *windows_release(Arena *arena) {
    typedef LONG(WINAPI * GetVersionFunction)(OSVERSIONINFOW *);
    GetVersionFunction get_version = (GetVersionFunction)system_function(L"ntdll.dll", "RtlGetVersion");
    OSVERSIONINFOW version = {.dwOSVersionInfoSize = sizeof version};
    if (!get_version || get_version(&version) != 0) return NULL;
    return text_format(arena, "%lu.%lu.%lu", version.dwMajorVersion, version.dwMinorVersion,
                       version.dwBuildNumber);
}

/* On ARM we run emulated, and only this call, new in Windows 10, says so. */
static const char *native_architecture(void) {
    typedef BOOL(WINAPI * MachineFunction)(HANDLE, USHORT *, USHORT *);
    MachineFunction get_machine = (MachineFunction)system_function(L"kernel32.dll", "IsWow64Process2");
    USHORT own = 0, native = 0;
    bool arm =
        get_machine && get_machine(GetCurrentProcess(), &own, &native) && native == IMAGE_FILE_MACHINE_ARM64;
    return arm ? "aarch64" : "x86_64";
}

static bool is_elevated(void) {
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return false;
    TOKEN_ELEVATION elevation = {0};
    DWORD size = 0;
    GetTokenInformation(token, TokenElevation, &elevation, sizeof elevation, &size);
    CloseHandle(token);
    return elevation.TokenIsElevated;
}

SystemFacts system_facts(Arena *arena) {
    wchar_t host[LONGEST_NAME] = L"", user[LONGEST_NAME];
    DWORD host_size = LONGEST_NAME, user_size = LONGEST_NAME;
    GetComputerNameExW(ComputerNameDnsHostname, host, &host_size);
    return (SystemFacts){
        .os = "windows",
        .arch = native_architecture(),
        .name = text_from_wide(arena, host),
        .kernel = windows_release(arena),
        .user = GetUserNameW(user, &user_size) ? text_from_wide(arena, user) : NULL,
        .is_admin = is_elevated(),
    };
}

Environment system_environment(Arena *arena) {
    wchar_t *block = GetEnvironmentStringsW();
    Environment env = {.entries = texts_from_wide_block(arena, block), .windows = true};
    FreeEnvironmentStringsW(block);
    return env;
}

const char *system_own_program(Arena *arena) {
    return win32_module_path(arena, NULL);
}

const char *system_working_folder(Arena *arena) {
    return fs_info(".").kind == FILE_FOLDER ? path_from_wide(arena, wide_path(arena, ".")) : NULL;
}

const char *system_temp_folder(Arena *arena, const Environment *env) {
    /* As nvcc's manual has it: TMP plays no part. */
    return text_copy(arena, text_or(environment_get(env, "TEMP"), "C:\\Windows\\temp"));
}

bool system_in_group(unsigned group) {
    (void)group;
    return false;
}

const char *system_group_name(Arena *arena, unsigned group) {
    return text_format(arena, "%u", group);
}

int64_t system_clock_ms(void) {
    return (int64_t)GetTickCount64();
}

void system_sleep_ms(int milliseconds) {
    Sleep((DWORD)milliseconds);
}

const char *system_timestamp(Arena *arena) {
    SYSTEMTIME now;
    GetSystemTime(&now);
    return text_format(arena, "%04d-%02d-%02dT%02d:%02d:%02dZ", now.wYear, now.wMonth, now.wDay, now.wHour,
                       now.wMinute, now.wSecond);
}

bool system_utf16_to_utf8(Arena *arena, Slice utf16, Slice *utf8, Error *err) {
    const unsigned char *bytes = (const unsigned char *)utf16.data;
    size_t count = utf16.len / 2 - 1, high = bytes[0] == 0xFF ? 1 : 0;
    wchar_t *units = arena_alloc(arena, (count + 1) * sizeof *units);
    for (size_t i = 0; i < count; i++)
        units[i] = (wchar_t)(bytes[2 * i + 2 + high] << 8 | bytes[2 * i + 3 - high]);
    bool valid =
        !count || WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)count, NULL, 0, NULL, NULL);
    *utf8 = utf8_from_units(arena, units, count);
    return (valid && utf16.len % 2 == 0) || error_set(err, ERR_INPUT, "it is truncated or damaged UTF-16");
}

#include "platform/win32/win32.h"

#include <string.h>
#include <wchar.h>

/* CreateDirectory's limit, which leaves room for an 8.3 name. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

wchar_t *wide_from_bytes(Arena *arena, Slice bytes, UINT code_page) {
    wchar_t *wide = arena_alloc(arena, (bytes.len + 1) * sizeof *wide);
    MultiByteToWideChar(code_page, 0, bytes.data, (int)bytes.len, wide, (int)bytes.len);
    return wide;
}

Slice utf8_from_units(Arena *arena, const wchar_t *units, size_t count) {
    char *text = arena_alloc(arena, count * 3 + 1);
    int len = WideCharToMultiByte(CP_UTF8, 0, units, (int)count, text, (int)(count * 3), NULL, NULL);
    return (Slice){text, (size_t)len};
}

wchar_t *wide_from_text(Arena *arena, const char *text) {
    return wide_from_bytes(arena, slice_of(text), CP_UTF8);
}

const char *text_from_wide(Arena *arena, const wchar_t *wide) {
    return utf8_from_units(arena, wide, wcslen(wide)).data;
}

TextList texts_from_wide_block(Arena *arena, const wchar_t *block) {
    TextList texts = {0};
    for (; block && *block; block += wcslen(block) + 1) VEC_PUSH(arena, texts, text_from_wide(arena, block));
    return texts;
}

wchar_t *wide_path(Arena *arena, const char *path) {
    wchar_t *given = wide_from_text(arena, path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = arena_alloc(arena, (size + 1) * sizeof *full);
    DWORD len = GetFullPathNameW(given, size, full, NULL);
    if (len == 0) return given;
    if (len <= LONGEST_PLAIN_PATH || wcsncmp(full, L"\\\\?\\", 4) == 0) return full;
    const char *text = text_from_wide(arena, full);
    return wide_from_text(arena, text_starts_with(text, "\\\\") ? text_format(arena, "\\\\?\\UNC%s", text + 1)
                                                                : text_format(arena, "\\\\?\\%s", text));
}

const char *path_from_wide(Arena *arena, const wchar_t *path) {
    const char *text = text_from_wide(arena, path);
    if (text_starts_with(text, "\\\\?\\UNC\\")) return text_format(arena, "\\%s", text + 7);
    return text_starts_with(text, "\\\\?\\") ? text + 4 : text;
}

static ErrorKind kind_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ERR_NOT_FOUND;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
    case ERROR_DIR_NOT_EMPTY: return ERR_EXISTS;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
    case ERROR_WRITE_PROTECT: return ERR_PERMISSION;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ERR_NO_SPACE;
    default: return ERR_FAILED;
    }
}

const char *win32_error_text(Arena *arena, DWORD code) {
    wchar_t message[1024];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageW(flags, NULL, code, 0, message, COUNT_OF(message), NULL))
        return text_format(arena, "Windows error %lu", code);
    /* Some messages have a place for the file's name. */
    char *text = text_trim(arena, text_replace(arena, text_from_wide(arena, message), "%1", "it"));
    if (text_ends_with(text, ".")) text[strlen(text) - 1] = '\0';
    return text;
}

bool error_from_win32(Error *err, DWORD code, const char *path) {
    Arena *scratch = arena_new();
    error_set(err, kind_of(code), "%s", win32_error_text(scratch, code));
    arena_free(scratch);
    return error_context(err, "%s", path);
}

const char *win32_system_folder(Arena *arena) {
    UINT size = GetSystemDirectoryW(NULL, 0) + 1;
    wchar_t *path = arena_alloc(arena, size * sizeof *path);
    GetSystemDirectoryW(path, size);
    return text_from_wide(arena, path);
}

const char *win32_module_path(Arena *arena, HMODULE module) {
    enum { LONGEST_PATH = 32768 };
    wchar_t *path = arena_alloc(arena, LONGEST_PATH * sizeof *path);
    return GetModuleFileNameW(module, path, LONGEST_PATH) ? path_from_wide(arena, path) : NULL;
}

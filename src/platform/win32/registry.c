#include "platform/registry.h"

#include "platform/win32/win32.h"

#include <string.h>

enum {
    LONGEST_KEY_NAME = 256,
    LONGEST_VALUE_NAME = 16384,
    USUAL_VALUE_BYTES = 1024,
    PATIENCE_PER_WINDOW_MS = 1000,
};

static HKEY open_key(Arena *arena, RegistryHive hive, const char *name) {
    HKEY key = NULL;
    REGSAM view = hive == REGISTRY_MACHINE_32 ? KEY_WOW64_32KEY : KEY_WOW64_64KEY;
    LSTATUS status = RegOpenKeyExW(hive == REGISTRY_USER ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE,
                                   wide_from_text(arena, name), 0, KEY_READ | view, &key);
    return status == ERROR_SUCCESS ? key : NULL;
}

RegistryValues registry_values(Arena *arena, RegistryHive hive, const char *key) {
    RegistryValues values = {0};
    HKEY opened = open_key(arena, hive, key);
    if (!opened) return values;
    wchar_t *name = arena_alloc(arena, LONGEST_VALUE_NAME * sizeof *name);
    DWORD room = USUAL_VALUE_BYTES;
    wchar_t *data = arena_alloc(arena, room);
    for (DWORD index = 0;;) {
        DWORD name_size = LONGEST_VALUE_NAME, size = room, type = 0;
        LSTATUS status = RegEnumValueW(opened, index, name, &name_size, NULL, &type, (BYTE *)data, &size);
        /* Sizes asked for beforehand go stale, and a Path that seemed absent would be overwritten. */
        if (status == ERROR_MORE_DATA && size > room) {
            room = size;
            data = arena_alloc(arena, room);
            continue;
        }
        if (status != ERROR_SUCCESS) break;
        index++;
        RegistryValue value = {.name = text_from_wide(arena, name), .type = REGISTRY_OTHER};
        if (type == REG_SZ || type == REG_EXPAND_SZ) {
            value.type = type == REG_SZ ? REGISTRY_TEXT : REGISTRY_EXPANDABLE;
            /* By its size, since nothing makes a stored string end in a NUL. */
            value.text = utf8_from_units(arena, data, size / sizeof *data).data;
        } else if (type == REG_DWORD && size == sizeof value.number) {
            value.type = REGISTRY_NUMBER;
            memcpy(&value.number, data, sizeof value.number);
        }
        VEC_PUSH(arena, values, value);
    }
    RegCloseKey(opened);
    return values;
}

TextList registry_subkeys(Arena *arena, RegistryHive hive, const char *key) {
    TextList names = {0};
    HKEY opened = open_key(arena, hive, key);
    if (!opened) return names;
    wchar_t name[LONGEST_KEY_NAME];
    for (DWORD i = 0; RegEnumKeyW(opened, i, name, LONGEST_KEY_NAME) == ERROR_SUCCESS; i++)
        VEC_PUSH(arena, names, text_from_wide(arena, name));
    RegCloseKey(opened);
    text_list_sort(names);
    return names;
}

bool registry_set(Arena *arena, RegistryHive hive, const char *key, RegistryValue value, Error *err) {
    HKEY root = hive == REGISTRY_USER ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE;
    const wchar_t *wide_key = wide_from_text(arena, key), *name = wide_from_text(arena, value.name);
    const wchar_t *text = wide_from_text(arena, text_or(value.text, ""));
    LSTATUS status = ERROR_SUCCESS;
    if (value.type == REGISTRY_ABSENT) status = RegDeleteKeyValueW(root, wide_key, name);
    else if (value.type == REGISTRY_NUMBER)
        status = RegSetKeyValueW(root, wide_key, name, REG_DWORD, &value.number, sizeof value.number);
    else
        status =
            RegSetKeyValueW(root, wide_key, name, value.type == REGISTRY_EXPANDABLE ? REG_EXPAND_SZ : REG_SZ,
                            text, (DWORD)((wcslen(text) + 1) * sizeof *text));
    return status == ERROR_SUCCESS || (value.type == REGISTRY_ABSENT && status == ERROR_FILE_NOT_FOUND) ||
           error_from_win32(err, (DWORD)status, text_format(arena, "%s\\%s", key, value.name));
}

void registry_announce_variables(void) {
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, (LPARAM)L"Environment", SMTO_ABORTIFHUNG,
                        PATIENCE_PER_WINDOW_MS, NULL);
}

#include "platform/windows_only.h"

#include "base/path.h"
#include "platform/win32/win32.h"

#include <cfgmgr32.h>
#include <setupapi.h>
#include <string.h>

/* cmd expands a variable once, so a path that it gets this way stays text, whatever it holds. */
#define SCRIPT_VARIABLE "CUDAENV_SCRIPT"

static ProcResult run_script(Arena *arena, const BatchSpec *spec, const char *then, OutputEncoding encoding) {
    const char *cmd = path_join(arena, win32_system_folder(arena), "cmd.exe");
    Environment env = environment_with(arena, spec->env, SCRIPT_VARIABLE, spec->script);
    /* /d leaves out the user's AutoRun command, which an uninstalled conda leaves broken. */
    const char *line =
        text_format(arena, "\"%s\" /d /e:on /v:off %s/s /c \"\"%%" SCRIPT_VARIABLE "%%\" %s%s\"", cmd,
                    encoding == OUTPUT_UTF16 ? "/u " : "", spec->arguments, then);
    /* cmd refuses to start in a network folder, such as WSL's, and runs what it finds in its own first. */
    ProcSpec child = {.argv = (const char *[]){cmd, NULL},
                      .folder = win32_system_folder(arena),
                      .env = &env,
                      .timeout_ms = spec->timeout_ms};
    return proc_wait(proc_start_line(arena, &child, line, encoding));
}

ProcResult batch_environment(Arena *arena, const BatchSpec *spec, Environment *after) {
    ProcResult result = run_script(arena, spec, " >nul 2>nul && set", OUTPUT_UTF16);
    if (proc_succeeded(&result)) {
        Environment left = {.windows = true};
        TextList lines = text_split(arena, result.output, "\r\n");
        VEC_EACH (const Text, line, lines)
            if (strchr(*line, '=')) VEC_PUSH(arena, left.entries, *line);
        *after = environment_with(arena, &left, SCRIPT_VARIABLE, NULL);
    } else if (result.end == PROC_EXITED) {
        /* Under /u its words would be a mix of two encodings, so they take a run of their own. */
        result.output = run_script(arena, spec, "", OUTPUT_CONSOLE_CODE_PAGE).output;
    }
    return result;
}

typedef struct {
    Arena *arena;
    HDEVINFO set;
    SP_DEVINFO_DATA data;
} Device;

/* Followed by zeros, which end a string and a list of strings alike. NULL when the device lacks it. */
static const void *property(Device *device, DWORD which) {
    DWORD size = 0;
    SetupDiGetDeviceRegistryPropertyW(device->set, &device->data, which, NULL, NULL, 0, &size);
    BYTE *value = arena_alloc(device->arena, size + 2 * sizeof(wchar_t));
    bool read =
        size && SetupDiGetDeviceRegistryPropertyW(device->set, &device->data, which, NULL, value, size, NULL);
    return read ? value : NULL;
}

static const char *text_property(Device *device, DWORD which) {
    const wchar_t *value = property(device, which);
    return value ? text_from_wide(device->arena, value) : NULL;
}

static MaybeInt number_property(Device *device, DWORD which) {
    const DWORD *value = property(device, which);
    return value ? known_int((int)*value) : (MaybeInt){0};
}

static ListedDevice describe(Device *device) {
    ListedDevice listed = {
        .ids = texts_from_wide_block(device->arena, property(device, SPDRP_HARDWAREID)),
        .name = text_property(device, SPDRP_DEVICEDESC),
        .service = text_property(device, SPDRP_SERVICE),
        .driver_key = text_property(device, SPDRP_DRIVER),
        .bus = number_property(device, SPDRP_BUSNUMBER),
        .address = number_property(device, SPDRP_ADDRESS),
    };
    text_list_add_all(device->arena, &listed.ids,
                      texts_from_wide_block(device->arena, property(device, SPDRP_COMPATIBLEIDS)));
    ULONG status = 0, problem = 0;
    if (CM_Get_DevNode_Status(&status, &problem, device->data.DevInst, 0) == CR_SUCCESS &&
        (status & DN_HAS_PROBLEM))
        listed.problem = (int)problem;
    return listed;
}

DeviceList device_list_read(Arena *arena) {
    DeviceList devices = {0};
    /* All classes: a GPU without a driver is among "Other devices", not the display adapters. */
    Device device = {
        .arena = arena,
        .set = SetupDiGetClassDevsW(NULL, L"PCI", NULL, DIGCF_ALLCLASSES | DIGCF_PRESENT),
        .data = {.cbSize = sizeof device.data},
    };
    if (device.set == INVALID_HANDLE_VALUE) return devices;
    for (DWORD i = 0; SetupDiEnumDeviceInfo(device.set, i, &device.data); i++)
        VEC_PUSH(arena, devices, describe(&device));
    SetupDiDestroyDeviceInfoList(device.set);
    return devices;
}

Version file_version(Arena *arena, const char *path) {
    const wchar_t *wide = wide_path(arena, path);
    DWORD size = GetFileVersionInfoSizeW(wide, NULL);
    void *resource = arena_alloc(arena, size), *found = NULL;
    UINT len = 0;
    if (!size || !GetFileVersionInfoW(wide, 0, size, resource) ||
        !VerQueryValueW(resource, L"\\", &found, &len) || len < sizeof(VS_FIXEDFILEINFO))
        return (Version){0};
    const VS_FIXEDFILEINFO *fixed = found;
    return version_parse(text_format(arena, "%d.%d.%d.%d", HIWORD(fixed->dwFileVersionMS),
                                     LOWORD(fixed->dwFileVersionMS), HIWORD(fixed->dwFileVersionLS),
                                     LOWORD(fixed->dwFileVersionLS)));
}

const char *short_path(Arena *arena, const char *path) {
    const wchar_t *wide = wide_path(arena, path);
    DWORD size = GetShortPathNameW(wide, NULL, 0) + 1;
    wchar_t *name = arena_alloc(arena, size * sizeof *name);
    DWORD len = GetShortPathNameW(wide, name, size);
    return len && len < size ? path_from_wide(arena, name) : path;
}

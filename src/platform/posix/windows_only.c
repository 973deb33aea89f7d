#include "platform/windows_only.h"

ProcResult batch_environment(Arena *arena, const BatchSpec *spec, Environment *after) {
    (void)arena, (void)spec, (void)after;
    return (ProcResult){.end = PROC_NOT_STARTED, .output = "", .why = "batch files need Windows"};
}

DeviceList device_list_read(Arena *arena) {
    (void)arena;
    return (DeviceList){0};
}

Version file_version(Arena *arena, const char *path) {
    (void)arena, (void)path;
    return (Version){0};
}

const char *short_path(Arena *arena, const char *path) {
    (void)arena;
    return path;
}

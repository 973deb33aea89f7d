#include "platform/windows_only.h"

#include "platform/registry.h"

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

RegistryValues registry_values(Arena *arena, RegistryHive hive, const char *key) {
    (void)arena, (void)hive, (void)key;
    return (RegistryValues){0};
}

TextList registry_subkeys(Arena *arena, RegistryHive hive, const char *key) {
    (void)arena, (void)hive, (void)key;
    return (TextList){0};
}

bool registry_set(Arena *arena, RegistryHive hive, const char *key, RegistryValue value, Error *err) {
    (void)arena, (void)hive, (void)key, (void)value;
    return error_set(err, ERR_FAILED, "this system has no registry");
}

void registry_announce_variables(void) {
}

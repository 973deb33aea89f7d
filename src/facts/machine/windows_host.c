/* Windows itself: its name, its folders and its limit on kernels. */
#include "facts/machine/windows.h"

#include "platform/registry.h"

enum { FIRST_BUILD_OF_11 = 22000, USUAL_WATCHDOG_SECONDS = 2 };

const char *windows_folder(const Machine *machine) {
    return text_or(machine_variable(machine, "SystemRoot"), "C:\\Windows");
}

const char *windows_program_files_x86(const Machine *machine) {
    return text_or(machine_variable(machine, "ProgramFiles(x86)"), "C:\\Program Files (x86)");
}

const char *windows_program_data(const Machine *machine) {
    return text_or(machine_variable(machine, "ProgramData"), "C:\\ProgramData");
}

static Distribution read_edition(Arena *arena, const char *kernel) {
    static const char KEY[] = "SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion";
    const char *name = text_or(registry_value(arena, REGISTRY_MACHINE, KEY, "ProductName").text, "Windows");
    /* Windows 11 still calls itself 10 there. */
    if (version_parse(kernel).parts[2] >= FIRST_BUILD_OF_11)
        name = text_replace(arena, name, "Windows 10", "Windows 11");
    return (Distribution){
        .id = "windows",
        .version = kernel,
        .codename = registry_value(arena, REGISTRY_MACHINE, KEY, "DisplayVersion").text,
        .name = name,
    };
}

static MaybeInt read_watchdog(Arena *arena) {
    static const char KEY[] = "SYSTEM\\CurrentControlSet\\Control\\GraphicsDrivers";
    RegistryValue level = registry_value(arena, REGISTRY_MACHINE, KEY, "TdrLevel");
    RegistryValue delay = registry_value(arena, REGISTRY_MACHINE, KEY, "TdrDelay");
    if (level.type == REGISTRY_NUMBER && level.number == 0) return known_int(0);
    if (delay.type != REGISTRY_NUMBER) return known_int(USUAL_WATCHDOG_SECONDS);
    return delay.number && delay.number <= INT32_MAX ? known_int((int)delay.number) : (MaybeInt){0};
}

void detect_windows_host(const Machine *machine, Snapshot *snapshot) {
    snapshot->host.distribution = read_edition(machine->arena, snapshot->host.kernel);
    snapshot->host.shell = "powershell";
    snapshot->windows = ARENA_NEW(machine->arena, WindowsFacts);
    snapshot->windows->watchdog_seconds = read_watchdog(machine->arena);
    windows_read_saved_variables(machine, snapshot->windows);
}

/* NVIDIA's GPUs in Windows' device list, which shows them with or without a driver. */
#include "facts/machine/windows.h"

#include "base/pattern.h"
#include "facts/machine/facts.h"
#include "platform/registry.h"
#include "platform/windows_only.h"

Version windows_driver_number(Arena *arena, const char *windows_version) {
    Version whole = version_parse(windows_version);
    if (whole.count != 4 || whole.parts[3] > 9999) return (Version){0};
    /* The last five digits, with the fourth part padded to four. */
    int digits = whole.parts[2] % 10 * 10000 + whole.parts[3];
    return version_parse(text_format(arena, "%d.%02d", digits / 100, digits % 100));
}

static const char *pci_address(Arena *arena, const ListedDevice *device) {
    if (!device->bus.known || !device->address.known) return NULL;
    /* The bus number holds the segment above its low byte. */
    unsigned bus = (unsigned)device->bus.value, address = (unsigned)device->address.value;
    return text_format(arena, "%04x:%02x:%02x.%x", bus >> 8, bus & 0xFF, address >> 16, address & 0xFFFF);
}

void detect_windows_gpus(const Machine *machine, Snapshot *snapshot) {
    Arena *arena = machine->arena;
    DeviceList devices = device_list_read(arena);
    snapshot->facts |= FACT_GPUS;
    VEC_EACH (const ListedDevice, device, devices) {
        const char *ids = text_lower(arena, text_join(arena, device->ids, "\n"));
        const char *id = pattern_capture(arena, "^pci\\\\ven_10de&dev_([0-9a-f]{4})", ids);
        /* A card's sound and USB functions have other classes. */
        if (!id || !text_contains(ids, "cc_03")) continue;
        Gpu *gpu = VEC_ADD(arena, snapshot->gpus);
        gpu->pci = pci_address(arena, device);
        gpu->pci_id = text_format(arena, "10de:%s", id);
        gpu->kernel_driver = device->service;
        gpu->device_problem = device->problem;
        /* Under any other driver, the name and the version are that driver's. */
        if (text_equals_nocase(device->service, NVIDIA_WINDOWS_SERVICE)) {
            const char *key = text_format(arena, "SYSTEM\\CurrentControlSet\\Control\\Class\\%s",
                                          text_or(device->driver_key, ""));
            gpu->name = device->name;
            gpu->installed_driver = windows_driver_number(
                arena, registry_value(arena, REGISTRY_MACHINE, key, "DriverVersion").text);
        }
        name_gpu(machine, gpu);
    }
}

Version windows_installed_driver(const Snapshot *snapshot) {
    VEC_EACH (const Gpu, gpu, snapshot->gpus)
        if (version_known(gpu->installed_driver)) return gpu->installed_driver;
    return (Version){0};
}

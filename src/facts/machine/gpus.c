/* NVIDIA's devices on the PCI bus, which sysfs and Windows' device list show with or without a driver. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/windows.h"
#include "platform/registry.h"
#include "platform/windows_only.h"

static const char PCI_DEVICES[] = "/sys/bus/pci/devices";

static const char *attribute(const Machine *machine, const char *device, const char *name) {
    return pattern_capture(machine->arena, "^0x([0-9a-f]+)", machine_text_in(machine, device, name));
}

static TextList nvidia_devices(const Machine *machine, const char *class_prefix) {
    TextList found = {0}, devices = machine_glob(machine, PCI_DEVICES, "*");
    VEC_EACH (const Text, device, devices)
        if (text_starts_with(machine_text_in(machine, *device, "vendor"), "0x10de") &&
            text_starts_with(attribute(machine, *device, "class"), class_prefix))
            VEC_PUSH(machine->arena, found, *device);
    return found;
}

void name_gpu(const Machine *machine, Gpu *gpu) {
    const GpuModel *model = manifests_gpu(machine->arena, machine->manifests, gpu->pci_id, gpu->name);
    const Chip *chip = manifests_chip(machine->manifests, gpu->pci_id);
    if (!gpu->sm) gpu->sm = model ? model->sm : chip ? chip->sm : 0;
    if (!gpu->name && (model || chip))
        gpu->name = text_format(machine->arena, "NVIDIA %s", model ? model->name : chip->name);
}

static void detect_linux_gpus(const Machine *machine, Snapshot *snapshot) {
    Arena *arena = machine->arena;
    TextList devices = nvidia_devices(machine, "03");
    VEC_EACH (const Text, device, devices) {
        const char *id = attribute(machine, *device, "device");
        Gpu *gpu = VEC_ADD(arena, snapshot->gpus);
        gpu->pci = path_name(*device);
        gpu->pci_id = id ? text_format(arena, "10de:%s", id) : NULL;
        gpu->kernel_driver = machine_link_name(machine, path_join(arena, *device, "driver"));
        name_gpu(machine, gpu);
    }
}

int count_nvswitches(const Machine *machine) {
    return (int)nvidia_devices(machine, "0680").len;
}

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

static void detect_windows_gpus(const Machine *machine, Snapshot *snapshot) {
    Arena *arena = machine->arena;
    DeviceList devices = device_list_read(arena);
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

void detect_host_and_gpus(const Machine *machine, Snapshot *snapshot) {
    detect_host(machine, snapshot);
    if (snapshot->host.os == OS_WINDOWS) detect_windows_host(machine, snapshot);
    /* An image at rest has no bus to look at. On a running machine the driver is asked as well. */
    if (!machine->root || machine_has(machine, PCI_DEVICES)) snapshot->facts |= FACT_GPUS;
    (snapshot->windows ? detect_windows_gpus : detect_linux_gpus)(machine, snapshot);
}

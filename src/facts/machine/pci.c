/* NVIDIA's devices on the PCI bus, which show with or without a driver. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "base/pattern.h"

static const char PCI_DEVICES[] = "/sys/bus/pci/devices";

static const char *attribute(const Machine *machine, const char *device, const char *name) {
    return pattern_capture(machine->arena, "^0x([0-9a-f]+)",
                           machine_text(machine, path_join(machine->arena, device, name)));
}

static TextList nvidia_devices(const Machine *machine, const char *class_prefix) {
    TextList found = {0}, devices = machine_glob(machine, PCI_DEVICES, "*");
    VEC_EACH (const Text, device, devices)
        if (text_starts_with(machine_text(machine, path_join(machine->arena, *device, "vendor")), "0x10de") &&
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

void detect_pci_gpus(const Machine *machine, Snapshot *snapshot) {
    Arena *arena = machine->arena;
    /* An image at rest has no bus to look at. On a running machine the driver is asked as well. */
    if (!machine->root || machine_has(machine, PCI_DEVICES)) snapshot->facts |= FACT_GPUS;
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

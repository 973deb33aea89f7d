/* Faults of the driver's kernel side. */
#include "rules/checks/checks.h"

#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/advice.h"

/* Why the driver cannot drive this GPU, or NULL. */
static const char *why_unsupported(const Judge *judge, const Gpu *gpu) {
    const Driver *driver = judge->driver;
    GpuSupport support = gpu_support(judge->arena, judge->manifests, gpu);
    const DriverBranch *branch = manifests_branch(judge->manifests, driver->version);
    if (branch && support.last_branch && branch->branch > support.last_branch)
        return text_format(judge->arena, "%s GPUs like it need driver %d or older", support.generation,
                           support.last_branch);
    if (version_known(driver->version) && driver->version.parts[0] < support.first_branch)
        return text_format(judge->arena, "%s GPUs need driver %d or later", support.generation,
                           support.first_branch);
    if (driver->module.open == TRUTH_YES && !support.open_module)
        return text_format(judge->arena,
                           "%s GPUs need the proprietary kernel module, and this is the open one",
                           support.generation);
    if (driver->module.open == TRUTH_NO && !support.closed_module)
        return "it needs the open kernel module, and this is the proprietary one";
    return NULL;
}

static void report_unsupported(Judge *judge, const Gpu *gpu, Severity severity) {
    raise_finding(judge, "driver.gpu-unsupported", severity, "Driver %s does not support %s.",
                  judge->driver->version.text, gpu_title(judge->arena, gpu));
    add_evidence(judge, "it is sm_%d; %s", gpu->sm, why_unsupported(judge, gpu));
    add_init_evidence(judge);
}

/* NVML describes only GPUs that the driver drives, whatever the manifests say. */
static bool is_unsupported(const Judge *judge, const Gpu *gpu) {
    return !gpu->device.known && !gpu->uuid && !text_equals(gpu->kernel_driver, "vfio-pci") &&
           why_unsupported(judge, gpu);
}

void check_driver_supports_gpu(Judge *judge) {
    EACH_USED_GPU (judge, gpu)
        if (!is_unsupported(judge, gpu)) return;
    if (!first_used_gpu(judge)) return;
    report_unsupported(judge, first_used_gpu(judge), SEVERITY_ERROR);
    advise_driver(judge, judge->imagined ? "Use" : "Replace it with", 0);
}

void check_spare_gpus_supported(Judge *judge) {
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus) {
        if (!is_unsupported(judge, gpu)) continue;
        int first = gpu_support(judge->arena, judge->manifests, gpu).first_branch;
        /* An old card that only drives a screen is a choice. A new one that lies idle is not. */
        bool too_new = judge->driver->version.parts[0] < first;
        report_unsupported(judge, gpu, too_new ? SEVERITY_WARNING : SEVERITY_INFO);
        add_advice(judge,
                   "To use CUDA on that card too, one driver must support them all%s. 'cudaenv compat --gpu "
                   "NAME' shows what each one needs.",
                   too_new ? text_format(judge->arena, ", and be %d or later", first) : "");
        return;
    }
}

void check_nouveau(Judge *judge) {
    EACH_USED_GPU (judge, gpu) {
        const char *holder = gpu->kernel_driver;
        if (!text_equals(holder, "nouveau") && !text_equals(holder, "NovaCore")) continue;
        raise_finding(judge, "driver.nouveau", SEVERITY_ERROR,
                      "The %s driver holds the GPU, so NVIDIA's cannot load.", holder);
        add_evidence(judge, "%s is bound to %s", gpu_title(judge->arena, gpu), holder);
        /* Blacklisting alone would then leave the screen with no driver at all. */
        if (judge->driver->module.installed == TRUTH_NO) {
            add_advice(judge, "NVIDIA's module is not built for the running kernel either. Build it first%s",
                       has_task(judge, "build-module") ? ":" : ".");
            command_for_task(judge, "build-module", NULL);
        }
        add_advice(judge, "Keep it from loading, and restart:");
        add_command(judge, "printf 'blacklist nouveau\\nblacklist nova_core\\noptions nouveau modeset=0\\n' "
                           "| sudo tee /etc/modprobe.d/blacklist-nouveau.conf");
        if (!command_for_task(judge, "initramfs", NULL))
            add_advice(judge, "Rebuild the initramfs with your distribution's tool, then:");
        add_command(judge, "sudo reboot");
        return;
    }
}

void check_secure_boot(Judge *judge) {
    const KernelModule *module = &judge->driver->module;
    if (module->loaded != TRUTH_NO || module->installed != TRUTH_YES || judge->host->secure_boot != TRUTH_YES)
        return;
    raise_finding(judge, "driver.secure-boot", SEVERITY_ERROR,
                  "The driver's kernel module is not loaded, most likely because Secure Boot rejects it.");
    add_evidence(judge, "Secure Boot is on, and the module exists for kernel %s",
                 text_or(judge->host->kernel, "in use"));
    add_advice(judge, "To be sure, load it by hand and look for \"Key was rejected by service\":");
    add_command(judge, "sudo modprobe nvidia");
    add_advice(judge,
               "Then enrol the key that signs it, restart, and choose \"Enroll MOK\" on the blue screen%s",
               has_task(judge, "enroll-key") ? ":" : ".");
    command_for_task(judge, "enroll-key", NULL);
    add_advice(judge, "Or use your distribution's signed module, or turn Secure Boot off in the firmware.");
}

void check_module_loaded(Judge *judge) {
    const KernelModule *module = &judge->driver->module;
    /* A status that only a running driver gives outweighs /proc, which a sandbox may hide. */
    bool answered = judge->driver->cuda_init.status.known && !init_gave(judge, CUDA_NO_DEVICE) &&
                    !init_gave(judge, CUDA_UNKNOWN_ERROR);
    if (module->loaded != TRUTH_NO || answered || maybe_int_is(judge->driver->nvml_init.status, NVML_OK))
        return;
    raise_finding(judge, "driver.not-loaded", SEVERITY_ERROR,
                  "The NVIDIA driver is installed, but its kernel module is not running.");
    add_evidence(judge, "/proc/modules has no nvidia");
    if (module->installed != TRUTH_NO) {
        add_advice(judge, "Load it%s; if that fails, the second command shows why:",
                   judge->host->container ? " on the host" : "");
        add_command(judge, "sudo modprobe nvidia");
        add_command(judge, "sudo dmesg | grep -iE 'NVRM|nvidia'");
        return;
    }
    add_evidence(judge, "there is no module for the running kernel, %s",
                 text_or(judge->host->kernel, "whatever it is"));
    if (module->headers == TRUTH_NO) add_evidence(judge, "that kernel's headers are not installed");
    if (module->other_kernels.len)
        add_evidence(judge, "there is one for %s", text_join(judge->arena, module->other_kernels, ", "));
    add_advice(judge, "Install the kernel's headers, build the module and load it:");
    command_for_task(judge, "build-module", NULL);
    add_command(judge, "sudo modprobe nvidia");
    if (!module->other_kernels.len)
        advise_driver(judge, "If there is nothing to build, only the libraries are installed. Install", 0);
}

void check_node_permissions(Judge *judge) {
    VEC_EACH (const DeviceNode, node, judge->driver->nodes) {
        if (node->state != NODE_DENIED_BY_MODE) continue;
        raise_finding(judge, "driver.no-permission", SEVERITY_ERROR,
                      "You may not open the GPU's device files.");
        add_evidence(judge, "%s has mode %s and group %s", node->path, text_or(node->mode, "unknown"),
                     text_or(node->group, "unknown"));
        add_init_evidence(judge);
        bool group_may =
            node->group && !text_equals(node->group, "root") && pattern_matches("[67].$", node->mode);
        if (group_may && judge->host->container) {
            add_advice(judge, "Start the container with --group-add %s.", node->group);
        } else if (group_may) {
            add_advice(judge, "Join the group %s, then log out and in again:", node->group);
            add_command(judge, "sudo usermod -aG %s %s", shell_word(judge, node->group),
                        judge->host->user ? shell_word(judge, judge->host->user) : "\"$USER\"");
        } else {
            add_advice(judge, "Open them to all users, which is NVIDIA's default, and look for "
                              "NVreg_DeviceFileMode in /etc/modprobe.d:");
            add_command(judge, "sudo chmod 666 /dev/nvidiactl /dev/nvidia-uvm /dev/nvidia[0-9]*");
        }
        return;
    }
}

void check_uvm(Judge *judge) {
    if (!init_gave(judge, CUDA_UNKNOWN_ERROR) || judge->host->os == OS_WINDOWS || judge->host->wsl ||
        judge->host->jetson)
        return;
    bool loaded = judge->driver->module.uvm_loaded == TRUTH_YES;
    raise_finding(judge, "driver.uvm-missing", SEVERITY_ERROR,
                  "CUDA cannot start, because the nvidia-uvm module is %s.",
                  loaded ? "stuck, as after a suspend, or has no device file" : "not loaded");
    add_init_evidence(judge);
    if (maybe_int_is(judge->driver->nvml_init.status, NVML_OK))
        add_evidence(judge, "NVML and nvidia-smi work, since they do without that module");
    add_advice(judge, "%s it%s:", loaded ? "Close all CUDA programs and reload" : "Load",
               judge->host->container ? " on the host, then start the container again" : "");
    if (loaded) add_command(judge, "sudo modprobe -r nvidia_uvm");
    add_command(judge, "sudo modprobe nvidia_uvm");
    add_command(judge, "sudo nvidia-modprobe -u -c 0");
}

void check_fabric_manager(Judge *judge) {
    const Gpu *unjoined = NULL;
    EACH_USED_GPU (judge, each)
        if (each->fabric == FABRIC_WAITING || each->fabric == FABRIC_FAILED) unjoined = each;
    if (!init_gave(judge, CUDA_SYSTEM_NOT_READY) && !unjoined) return;
    const FabricManager *manager = &judge->driver->fabric_manager;
    Version driver = judge->driver->version;
    const Gpu *gpu = first_used_gpu(judge);
    raise_finding(judge, "driver.fabric-manager", SEVERITY_ERROR,
                  "The GPUs are joined by NVSwitch, and its fabric manager is not ready.");
    add_init_evidence(judge);
    if (unjoined)
        add_evidence(judge, "NVML shows that %s %s the fabric", gpu_label(judge, unjoined),
                     unjoined->fabric == FABRIC_FAILED ? "failed to join" : "still waits for");
    if (manager->switches) add_evidence(judge, "%d NVSwitch devices are on PCI", manager->switches);
    if (manager->running == TRUTH_NO) add_evidence(judge, "nv-fabricmanager is not running");
    if (version_known(manager->version))
        add_evidence(judge, "it is version %s, and the driver is %s", manager->version.text,
                     text_or(driver.text, "unknown"));
    bool right_version = version_matches(manager->version, driver);
    add_advice(
        judge, "%s%s:",
        right_version
            ? "Start it"
            : "Install NVIDIA's nvidia-fabricmanager package at the driver's exact version, then start it",
        judge->host->container ? ", on the host" : "");
    if (!right_version && version_known(driver) && !judge->host->container)
        command_for_task(
            judge, "fabric-manager",
            (const char *[]){"{branch}", version_prefix(driver, 1).text, "{version}", driver.text, NULL});
    add_command(judge, "sudo systemctl enable --now nvidia-fabricmanager");
    if (!gpu || gpu->sm < 100) return;
    add_advice(judge,
               "Blackwell boards also need NVIDIA's nvlsm package, and this module, before it starts:");
    add_command(judge, "sudo modprobe ib_umad");
}

/* The end of the chain: CUDA shows no GPU, for no reason that we know. */
void check_init_succeeded(Judge *judge) {
    if (!judge->driver->cuda_init.status.known) return;
    const Gpu *gpu = first_used_gpu(judge);
    raise_finding(judge, "driver.unreadable", SEVERITY_ERROR,
                  "The NVIDIA driver loads, but CUDA cannot start on any GPU.");
    add_init_evidence(judge);
    if (gpu) add_evidence(judge, "%s is present", gpu_title(judge->arena, gpu));
    bool nodes_absent =
        judge->driver->nodes.len && judge->driver->nodes.items[0].state == NODE_ABSENT && !judge->host->wsl;
    if (nodes_absent) {
        add_evidence(judge, "%s does not exist", judge->driver->nodes.items[0].path);
        add_advice(judge, "Have the driver create its device files:");
        add_command(judge, "sudo nvidia-modprobe -u -c 0");
    }
    add_advice(judge, "Look for the driver's own complaint, and restart the machine if it has none:");
    add_command(judge, "sudo dmesg | grep -iE 'NVRM|Xid'");
}

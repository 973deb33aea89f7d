/* There is no GPU, or none that this process is meant to see. */
#include "rules/checks/checks.h"

#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/advice.h"

static const DeviceNode *node_in_state(const Judge *judge, NodeState state) {
    VEC_EACH (const DeviceNode, node, judge->driver->nodes)
        if (node->state == state) return node;
    return NULL;
}

/* A GPU's own node, as opposed to the control nodes that all GPUs share. */
static bool has_usable_gpu_node(const Judge *judge) {
    VEC_EACH (const DeviceNode, node, judge->driver->nodes)
        if (node->state != NODE_ABSENT && node->state != NODE_DENIED_BY_POLICY &&
            pattern_matches("nvidia\\d+$|dxg$|nvmap$", node->path))
            return true;
    return false;
}

/* The driver got further than "no device", so a GPU is within reach. */
static bool driver_reached_a_gpu(const Judge *judge) {
    const Driver *driver = judge->driver;
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus)
        if (gpu->uuid) return true;
    return driver->unmasked_gpus.value > 0 || init_gave(judge, CUDA_SYSTEM_NOT_READY);
}

void check_container_has_gpu(Judge *judge) {
    const Gpu *gpu = first_used_gpu(judge);
    bool no_library = judge->driver->libcuda.state == LIBRARY_ABSENT, has_node = has_usable_gpu_node(judge);
    if (!judge->host->container || !gpu || (no_library && judge->driver->other_libcudas.len && has_node))
        return;
    if (!no_library && (has_node || driver_reached_a_gpu(judge) || !judge->driver->nodes.len)) return;
    raise_finding(judge, "container.no-gpu", SEVERITY_WARNING,
                  "The host has a GPU, and this container was started without %s.",
                  has_node ? "its CUDA library" : "it");
    add_evidence(judge, "%s is present, and the container has no %s", gpu_title(judge->arena, gpu),
                 has_node     ? "libcuda.so.1"
                 : no_library ? "device files or libcuda.so.1"
                              : "usable device files");
    const char *kind = judge->host->container;
    if (has_node) {
        add_advice(
            judge,
            "Start it with -e NVIDIA_DRIVER_CAPABILITIES=compute,utility, or with --nv under Apptainer.");
    } else if (text_equals(kind, "kubernetes")) {
        add_advice(judge,
                   "That is fine for building. To run kernels, give the pod the limit nvidia.com/gpu: 1.");
    } else {
        add_advice(judge, "That is fine for building. To run kernels, start it like this%s:",
                   text_equals(kind, "apptainer") ? "" : ", on a host with NVIDIA's Container Toolkit");
        add_command(judge, "%s",
                    text_equals(kind, "podman")      ? "podman run --device nvidia.com/gpu=all IMAGE"
                    : text_equals(kind, "apptainer") ? "apptainer shell --nv IMAGE"
                                                     : "docker run --gpus all IMAGE");
    }
}

void check_gpu_allocated(Judge *judge) {
    static const char *const REQUESTS[][2] = {
        {"slurm", "srun --gpus=1 --pty bash"},
        {"pbs", "qsub -I -l select=1:ngpus=1"},
        {"lsf", "bsub -Is -gpu num=1 bash"},
    };
    const char *mask = snapshot_variable(judge->snapshot, "CUDA_VISIBLE_DEVICES"),
               *scheduler = judge->host->scheduler;
    const DeviceNode *denied =
        has_usable_gpu_node(judge) ? NULL : node_in_state(judge, NODE_DENIED_BY_POLICY);
    bool given_some = snapshot_variable(judge->snapshot, "SLURM_JOB_GPUS") ||
                      snapshot_variable(judge->snapshot, "SLURM_STEP_GPUS");
    bool masked =
        scheduler && !given_some && mask && (!*mask || pattern_matches("^(?:NoDevFiles|-1)$", mask));
    if (!first_used_gpu(judge) || (!denied && !masked)) return;
    raise_finding(judge, "gpu.not-allocated", SEVERITY_WARNING,
                  "This machine has a GPU, and this %s was given none.", scheduler ? "job" : "login");
    if (denied)
        add_evidence(judge, "the mode of %s allows access, and a cgroup or security policy forbids it",
                     denied->path);
    if (masked) add_evidence(judge, "inside a %s job, CUDA_VISIBLE_DEVICES is '%s'", scheduler, mask);
    add_advice(judge, "That is fine for building. To run kernels, ask the scheduler for a GPU.");
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++)
        if (text_equals(text_or(scheduler, "slurm"), REQUESTS[i][0]))
            add_command(judge, "%s", REQUESTS[i][1]);
}

/* CUDA reads the list up to its first bad entry, and refuses one that repeats a GPU. NULL when it may show
 * one. */
static const char *why_mask_hides(const Judge *judge, const char *mask, int gpus) {
    Arena *arena = judge->arena;
    TextList entries = text_split(arena, mask, ", "), seen = {0};
    int index = 0;
    if (!entries.len) return "it is empty, which means no GPU";
    if (pattern_matches("^\\s*[\"']", mask)) return "the quotes are part of its value";
    if (text_starts_with(entries.items[0], "-")) return "a negative number means no GPU";
    if (!pattern_matches("^(?:\\+?\\d|GPU-|MIG-)", entries.items[0]))
        return "it takes GPU numbers or UUIDs, not words";
    if (text_to_int(entries.items[0], &index) && gpus && index >= gpus)
        return text_format(arena, "there %s %d GPU%s here, numbered from 0", gpus == 1 ? "is" : "are", gpus,
                           gpus == 1 ? "" : "s");
    for (size_t i = 0;
         i < entries.len && i < REPORT_MAX_ITEMS && text_to_int(entries.items[i], &index) && index < gpus;
         i++) {
        if (text_list_has(seen, entries.items[i])) return "it names a GPU twice";
        VEC_PUSH(arena, seen, entries.items[i]);
    }
    return NULL;
}

void check_gpu_hidden(Judge *judge) {
    const char *mask = snapshot_variable(judge->snapshot, "CUDA_VISIBLE_DEVICES");
    MaybeInt unmasked = judge->driver->unmasked_gpus;
    if (!mask) return;
    const char *why =
        why_mask_hides(judge, mask, unmasked.value > 0 ? unmasked.value : (int)judge->snapshot->gpus.len);
    /* Without a second opinion from the driver, the value must speak for itself, on a machine that looks
     * sound. */
    bool looks_sound = judge->snapshot->driver && judge->driver->libcuda.state != LIBRARY_ABSENT &&
                       judge->snapshot->gpus.len &&
                       (judge->driver->module.loaded != TRUTH_NO || driver_reached_a_gpu(judge));
    bool only_no_device = !judge->driver->cuda_init.status.known || init_gave(judge, CUDA_NO_DEVICE) ||
                          init_gave(judge, CUDA_INVALID_DEVICE);
    if (unmasked.value <= 0 &&
        !(why && looks_sound && only_no_device && (!unmasked.known || driver_reached_a_gpu(judge))))
        return;
    raise_finding(judge, "gpu.hidden", SEVERITY_ERROR,
                  "CUDA_VISIBLE_DEVICES hides every GPU from CUDA, though nvidia-smi still shows them.");
    add_evidence(judge, "CUDA_VISIBLE_DEVICES is '%s': %s", mask, text_or(why, "that names no GPU here"));
    add_init_evidence(judge);
    add_advice(judge, "Unset it, here and wherever it is set:");
    command_set_variable(judge, "CUDA_VISIBLE_DEVICES", NULL);
}

void check_gpu_present(Judge *judge) {
    const Host *host = judge->host;
    const DriverCall *init = &judge->driver->cuda_init;
    /* Any other status comes from a driver that has a GPU to talk to, though PCI may show none. */
    bool driver_objects =
        init->status.known && !init_gave(judge, CUDA_NO_DEVICE) && !init_gave(judge, CUDA_OK) &&
        !(init_gave(judge, CUDA_UNKNOWN_ERROR) && judge->driver->module.loaded == TRUTH_NO &&
          judge->driver->nvml_init.status.value != NVML_OK);
    if (first_used_gpu(judge) || driver_objects || node_in_state(judge, NODE_DENIED_BY_MODE)) return;
    if (host->jetson && !host->container) {
        raise_finding(judge, "driver.missing", SEVERITY_ERROR,
                      "This is a Jetson, and CUDA cannot find its GPU.");
        add_evidence(judge, "Jetson Linux %s is installed", host->jetson);
        add_init_evidence(judge);
        add_advice(judge, "Install the driver's CUDA part:");
        add_command(judge, "sudo apt install --reinstall nvidia-l4t-cuda");
        return;
    }
    raise_finding(judge, "gpu.none", SEVERITY_WARNING,
                  "There is no NVIDIA GPU here, so CUDA programs cannot run.");
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus)
        add_evidence(judge, "%s is bound to %s, which sets it aside for a virtual machine",
                     gpu_title(judge->arena, gpu), text_or(gpu->kernel_driver, "no driver"));
    if (!judge->snapshot->gpus.len)
        add_evidence(judge, "none is on the PCI bus, and %s",
                     judge->snapshot->driver ? "the driver finds none" : "there is no driver to ask");
    if (host->wsl == 1) {
        add_advice(judge, "WSL 1 has no GPU support. In Windows, convert this distribution:");
        add_command(judge, "wsl --set-version DISTRIBUTION 2");
    } else if (host->wsl && !host->container) {
        advise_driver(judge, "If this PC has one, install", 0);
    } else if (host->container) {
        add_advice(judge, "That is fine for building. To run kernels, start the container with --gpus all on "
                          "a host that has one.");
    } else {
        add_advice(judge, "That is fine for building. To run kernels, use a machine that has one%s.",
                   host->scheduler || host->modules.len ? ": ask the cluster's scheduler for a GPU node"
                                                        : "");
    }
}

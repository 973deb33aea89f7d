/* There is no GPU, or none that this process is meant to see. */
#include "rules/checks/checks.h"

#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/remedies.h"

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
    with_gpu(judge, gpu);
    WITH(judge->out, {"has_node", .flag = has_node});
    raise_finding(judge->out, "container.no-gpu/inside", SEVERITY_WARNING);
}

void check_gpu_allocated(Judge *judge) {
    const char *mask = snapshot_variable(judge->snapshot, "CUDA_VISIBLE_DEVICES"),
               *scheduler = judge->host->scheduler;
    const DeviceNode *denied =
        has_usable_gpu_node(judge) ? NULL : node_in_state(judge, NODE_DENIED_BY_POLICY);
    bool given_some = snapshot_variable(judge->snapshot, "SLURM_JOB_GPUS") ||
                      snapshot_variable(judge->snapshot, "SLURM_STEP_GPUS");
    bool masked =
        scheduler && !given_some && mask && (!*mask || pattern_matches("^(?:NoDevFiles|-1)$", mask));
    if (!first_used_gpu(judge) || (!denied && !masked)) return;
    WITH(judge->out, {"denied_node", .text = denied ? denied->path : NULL}, {"masked", .flag = masked});
    raise_finding(judge->out, "gpu.not-allocated/none-given", SEVERITY_WARNING);
}

/* CUDA reads the list up to its first bad entry, and refuses one that repeats a GPU. NULL when it may show
 * one. */
static const char *mask_fault(const Judge *judge, const char *mask, int gpus) {
    Arena *arena = judge->arena;
    TextList entries = text_split(arena, mask, ", "), seen = {0};
    int index = 0;
    if (!entries.len) return "empty";
    if (pattern_matches("^\\s*[\"']", mask)) return "quoted";
    if (text_starts_with(entries.items[0], "-")) return "negative";
    if (!pattern_matches("^(?:\\+?\\d|GPU-|MIG-)", entries.items[0])) return "words";
    if (text_to_int(entries.items[0], &index) && gpus && index >= gpus) return "too-high";
    for (size_t i = 0;
         i < entries.len && i < REPORT_MAX_ITEMS && text_to_int(entries.items[i], &index) && index < gpus;
         i++) {
        if (text_list_has(seen, entries.items[i])) return "repeated";
        VEC_PUSH(arena, seen, entries.items[i]);
    }
    return NULL;
}

void check_gpu_hidden(Judge *judge) {
    const char *mask = snapshot_variable(judge->snapshot, "CUDA_VISIBLE_DEVICES");
    MaybeInt unmasked = judge->driver->unmasked_gpus;
    if (!mask) return;
    int gpus = unmasked.value > 0 ? unmasked.value : (int)judge->snapshot->gpus.len;
    const char *why = mask_fault(judge, mask, gpus);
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
    WITH(judge->out, {"fault", .text = why}, {"count", .number = gpus});
    raise_finding(judge->out, "gpu.hidden/all", SEVERITY_ERROR);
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
        raise_finding(judge->out, "driver.missing/jetson", SEVERITY_ERROR);
        return;
    }
    if (host->wsl > 1 && !host->container) with_driver_to_install(judge, 0);
    WITH(judge->out, {"set_aside", .flag = judge->snapshot->gpus.len},
         {"has_driver", .flag = judge->snapshot->driver},
         {"on_cluster", .flag = host->scheduler || host->modules.len});
    raise_finding(judge->out, "gpu.none/here", SEVERITY_WARNING);
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus)
        add_evidence(judge->out, "%s is bound to %s, which sets it aside for a virtual machine",
                     gpu_title(judge->arena, gpu), text_or(gpu->kernel_driver, "no driver"));
}

/* The state of each GPU. Busy is not broken. */
#include "rules/checks/checks.h"

#include "model/cuda_status.h"
#include "rules/checks/advice.h"

/* A context alone takes about this much. */
enum { CONTEXT_MIB = 300, HOLDERS_SHOWN = 5 };

static void add_holders(Judge *judge, const Gpu *gpu) {
    size_t shown = 0;
    VEC_EACH (const GpuProcess, process, gpu->processes) {
        if (shown++ == HOLDERS_SHOWN) break;
        add_evidence(
            judge, "process %d (%s) is using it%s", process->pid, text_or(process->name, "name unknown"),
            process->memory_mib ? text_format(judge->arena, " and holds %d MiB", process->memory_mib) : "");
    }
}

static bool was_tried(const Judge *judge, const Gpu *gpu) {
    VEC_EACH (const ProbeResult, probe, judge->proof->driver_probes)
        if (gpu->device.known && maybe_int_is(probe->device, gpu->device.value)) return true;
    return gpu->device.known && probes_have(judge->proof->probes, PROBE_PASSED, gpu->device);
}

static const ProbeResult *stopped_by(const Judge *judge, const Gpu *gpu, int status) {
    return gpu->device.known ? proof_find_error(judge->proof, status, gpu->device) : NULL;
}

void check_gpu_lost(Judge *judge) {
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus) {
        if (!gpu->lost) continue;
        raise_finding(judge, "gpu.lost", SEVERITY_ERROR, "A GPU has fallen off the bus or needs a reset.");
        add_evidence(judge, "NVML cannot reach %s%s%s", gpu_title(judge->arena, gpu), gpu->pci ? " at " : "",
                     text_or(gpu->pci, ""));
        add_advice(judge, "Note the Xid that this shows, then power the machine off and on. If it returns, "
                          "check the card's power, seating and cooling.");
        add_command(judge, "sudo dmesg | grep -i xid");
    }
}

void check_mig(Judge *judge) {
    bool others_work = false;
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus)
        others_work = others_work || (gpu->device.known && !maybe_int_is(gpu->mig_instances, 0));
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus) {
        if (!maybe_int_is(gpu->mig_instances, 0) ||
            (gpu->device.known && (probes_have(judge->proof->driver_probes, PROBE_PASSED, gpu->device) ||
                                   probes_have(judge->proof->probes, PROBE_PASSED, gpu->device))))
            continue;
        raise_finding(judge, "gpu.mig-unconfigured", others_work ? SEVERITY_WARNING : SEVERITY_ERROR,
                      "%s is in MIG mode with no instances, so nothing can run on it.", gpu_label(judge, gpu))
            ->device = gpu->device;
        add_evidence(judge, "NVML shows MIG enabled and no MIG device");
        add_advice(judge, "Create an instance (profile 0 is the whole GPU):");
        add_command(judge, "sudo nvidia-smi mig%s -cgi 0 -C", smi_selector(judge, gpu));
        add_advice(judge, "Or turn MIG off:");
        add_command(judge, "sudo nvidia-smi%s -mig 0", smi_selector(judge, gpu));
    }
}

void check_gpu_available(Judge *judge) {
    bool any_allowed = false;
    EACH_USED_GPU (judge, gpu) any_allowed = any_allowed || gpu->compute_mode != COMPUTE_PROHIBITED;
    EACH_USED_GPU (judge, gpu) {
        const ProbeResult *refused = stopped_by(judge, gpu, CUDA_DEVICE_UNAVAILABLE);
        bool taken = !was_tried(judge, gpu) && gpu->compute_mode == COMPUTE_EXCLUSIVE && gpu->processes.len;
        if (gpu->compute_mode == COMPUTE_PROHIBITED) {
            raise_finding(judge, "gpu.unavailable", any_allowed ? SEVERITY_WARNING : SEVERITY_ERROR,
                          "No CUDA program may use %s.", gpu_label(judge, gpu))
                ->device = gpu->device;
            add_evidence(judge, "its compute mode is Prohibited");
            add_advice(judge, "Unless that is meant, allow them:");
            add_command(judge, "sudo nvidia-smi%s -c DEFAULT", smi_selector(judge, gpu));
        } else if (refused || taken) {
            raise_finding(judge, "gpu.unavailable", SEVERITY_WARNING,
                          "%s is busy, so it could not be tested.", gpu_label(judge, gpu))
                ->device = gpu->device;
            if (gpu->compute_mode == COMPUTE_EXCLUSIVE)
                add_evidence(judge, "its compute mode allows one process at a time");
            if (refused && refused->detail) add_evidence(judge, "%s", refused->detail);
            add_holders(judge, gpu);
            add_advice(judge, "Try again when it is free. This shows who has it:");
            add_command(judge, "nvidia-smi%s", smi_selector(judge, gpu));
        }
    }
}

void check_gpu_memory(Judge *judge) {
    EACH_USED_GPU (judge, gpu) {
        const ProbeResult *refused = stopped_by(judge, gpu, CUDA_OUT_OF_MEMORY);
        bool low = gpu->memory_free_mib.known && gpu->memory_free_mib.value < CONTEXT_MIB &&
                   gpu->memory_mib > 4 * CONTEXT_MIB;
        if (!refused && (was_tried(judge, gpu) || !low)) continue;
        raise_finding(judge, "gpu.out-of-memory", SEVERITY_WARNING,
                      "The memory of %s is full, so it could not be tested. The set-up may be fine.",
                      gpu_label(judge, gpu))
            ->device = gpu->device;
        if (gpu->memory_free_mib.known)
            add_evidence(judge, "%d of %d MiB are free", gpu->memory_free_mib.value, gpu->memory_mib);
        if (refused && refused->detail) add_evidence(judge, "%s", refused->detail);
        add_holders(judge, gpu);
        add_advice(judge, "Try again once some is free. This shows who holds it:");
        add_command(judge, "nvidia-smi%s", smi_selector(judge, gpu));
    }
}

/* A reset cures the lesser faults, and the GPU works meanwhile. After a failed remap, bad memory stays in use
 * for good, and a small probe is unlikely to touch it. */
static void report_memory_health(Judge *judge, const Gpu *gpu) {
    static const struct {
        const char *summary, *evidence;
    } WORDS[] = {
        [MEMORY_HAD_ERRORS] = {"has met memory errors that it could not correct",
                               "uncorrected ECC errors since the driver loaded"},
        [MEMORY_RESET_PENDING] = {"has failing memory, which stays in use until a reset",
                                  "a row remap or a page retirement that is pending"},
        [MEMORY_REMAP_FAILED] = {"has failing memory that it can no longer set aside",
                                 "a row remap that failed"},
    };
    bool unfit = gpu->memory_health == MEMORY_REMAP_FAILED && snapshot_uses_gpu(judge->snapshot, gpu);
    raise_finding(judge, "gpu.ecc", unfit ? SEVERITY_ERROR : SEVERITY_WARNING, "%s %s.",
                  gpu_label(judge, gpu), WORDS[gpu->memory_health].summary)
        ->device = gpu->device;
    add_evidence(judge, "NVML shows %s", WORDS[gpu->memory_health].evidence);
    if (gpu->memory_health == MEMORY_REMAP_FAILED) {
        add_advice(judge, "Have the card replaced. Its vendor will ask for this:");
        add_command(judge, "nvidia-smi%s -q -d ECC,ROW_REMAPPER", smi_selector(judge, gpu));
        return;
    }
    add_advice(judge, "Once its work has ended, reset it. If the errors return, replace it.");
    add_command(judge, "sudo nvidia-smi%s --gpu-reset", smi_selector(judge, gpu));
}

void check_ecc(Judge *judge) {
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus) {
        const ProbeResult *failed = stopped_by(judge, gpu, CUDA_ECC_UNCORRECTABLE);
        if (gpu->memory_health == MEMORY_REMAP_FAILED) {
            report_memory_health(judge, gpu);
            continue;
        }
        if (!failed && gpu->memory_health > MEMORY_SOUND && snapshot_uses_gpu(judge->snapshot, gpu))
            report_memory_health(judge, gpu);
        if (!failed) continue;
        raise_finding(judge, "gpu.ecc", SEVERITY_ERROR, "%s has uncorrectable memory errors.",
                      gpu_label(judge, gpu))
            ->device = gpu->device;
        add_evidence(judge, "%s", text_or(failed->detail, "a probe gave error 214"));
        add_advice(judge, "Reset it, so that it maps the bad memory out. If the errors return, replace it.");
        add_command(judge, "sudo nvidia-smi%s --gpu-reset", smi_selector(judge, gpu));
    }
}

/* When that stops CUDA from starting, check_fabric_manager has said so. */
void check_fabric_joined(Judge *judge) {
    EACH_USED_GPU (judge, gpu) {
        if (gpu->fabric != FABRIC_FAILED) continue;
        raise_finding(judge, "driver.fabric-manager", SEVERITY_WARNING,
                      "%s runs programs, but cannot reach other GPUs over NVSwitch.", gpu_label(judge, gpu))
            ->device = gpu->device;
        add_evidence(judge, "NVML shows that it failed to join the fabric");
        add_advice(judge, "The fabric manager's log says why:");
        add_command(judge, "sudo journalctl -u nvidia-fabricmanager");
    }
}

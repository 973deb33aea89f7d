/* The machine that works, and is slow. The shares are well below what healthy hardware reaches. */
#include "rules/checks/checks.h"

#include "rules/checks/advice.h"

enum {
    BUSY_PERCENT = 10,
    LEAST_MEMORY_PERCENT = 55,
    /* A narrow link never reaches this. A virtual machine's, or an older slot that NVML misses, may reach
       little more than the next. */
    NARROW_LINK_PERCENT = 50,
    LEAST_LINK_PERCENT = 30,
    THROTTLED_CLOCK_PERCENT = 85,
    LEAST_CLOCK_PERCENT = 50,
};

static bool is_below(const Figure *figure, int percent) {
    return figure && (int64_t)figure->value * 100 < (int64_t)figure->limit * percent;
}

static void add_rate(Judge *judge, const char *what, const Figure *figure) {
    add_evidence(judge, "%s moves %.1f GB/s, where the limit is %.1f", what, figure->value / 1e3,
                 figure->limit / 1e3);
}

static void check_link(Judge *judge, const Gpu *gpu, const GpuLoad *load) {
    const Figure *up = speed_figure(judge->proof->speed, "to-device", gpu->device.value),
                 *down = speed_figure(judge->proof->speed, "to-host", gpu->device.value);
    const Figure *best = up && down && down->value > up->value ? down : up;
    bool narrow = load->link_width && load->link_width < load->max_link_width;
    if (!is_below(best, narrow ? NARROW_LINK_PERCENT : LEAST_LINK_PERCENT)) return;
    /* Laptops, and boards with two cards, have half the lanes by design. */
    bool usual =
        narrow && load->link_width >= load->max_link_width / 2 && !is_below(best, LEAST_LINK_PERCENT);
    raise_finding(judge, "gpu.slow", usual ? SEVERITY_INFO : SEVERITY_WARNING,
                  "Copies to and from %s are slower than its PCIe link could be.", gpu_label(judge, gpu))
        ->device = gpu->device;
    add_rate(judge, "a copy from pinned memory", best);
    if (narrow)
        add_evidence(judge, "the link has %d of the card's %d lanes", load->link_width, load->max_link_width);
    add_advice(judge, "%s",
               narrow ? "If the card can move, give it a slot with all its lanes and no riser. The board's "
                        "manual says which slots share lanes."
                      : "Check the slot's PCIe generation in the firmware, any riser, and that this process "
                        "runs on the GPU's own CPU:");
    if (!narrow) add_command(judge, "nvidia-smi topo -m");
}

static void check_peer(Judge *judge, const Gpu *gpu) {
    const Figure *peer = speed_figure(judge->proof->speed, "to-peer", gpu->device.value),
                 *host = speed_figure(judge->proof->speed, "to-device", gpu->device.value);
    if (!is_below(peer, LEAST_LINK_PERCENT) || !host || peer->value >= host->value / 2) return;
    raise_finding(judge, "gpu.slow", SEVERITY_WARNING,
                  "Direct copies from %s to GPU %d are slower than a way through the host.",
                  gpu_label(judge, gpu), peer->peer.value)
        ->device = gpu->device;
    add_rate(judge, "a peer copy", peer);
    add_advice(
        judge,
        "PCIe access control (ACS) or the IOMMU often causes that. This shows how the GPUs are joined:");
    add_command(judge, "nvidia-smi topo -m");
}

static void advise_against(Judge *judge, const Gpu *gpu, const GpuLoad *load, bool capped) {
    if (text_list_has(load->slowed_by, "heat"))
        add_advice(judge, "It is too hot: check its fans, its airflow and its dust.");
    if (text_list_has(load->slowed_by, "power-supply"))
        add_advice(judge, "The power supply is braking it: check its cables and its rating.");
    if (capped) {
        add_evidence(judge, "its power limit is %d W, and %d W by default", load->power_limit_w,
                     load->default_power_limit_w);
        add_advice(judge, "Unless that limit is meant, restore it:");
        add_command(judge, "sudo nvidia-smi%s --power-limit=%d", smi_selector(judge, gpu),
                    load->default_power_limit_w);
    }
    add_advice(judge, "This shows its clocks, and what holds them back:");
    add_command(judge, "nvidia-smi%s -q -d CLOCK,PERFORMANCE", smi_selector(judge, gpu));
}

static bool check_clock(Judge *judge, const Gpu *gpu, const GpuLoad *load) {
    const Figure *clock = speed_figure(judge->proof->speed, "clock", gpu->device.value);
    bool capped = load->power_limit_w && load->power_limit_w < load->default_power_limit_w;
    /* Small cards meet their own default power limit under any real load. */
    bool at_own_limit = !capped && load->slowed_by.len == 1 && text_list_has(load->slowed_by, "power-limit");
    bool slow =
        !at_own_limit && is_below(clock, load->slowed_by.len ? THROTTLED_CLOCK_PERCENT : LEAST_CLOCK_PERCENT);
    if (!slow && !capped) return false;
    raise_finding(judge, "gpu.slow", slow ? SEVERITY_WARNING : SEVERITY_INFO, "%s %s.", gpu_label(judge, gpu),
                  slow ? "is held well below its clock speed"
                       : "has a lowered power limit, which heavy work will meet")
        ->device = gpu->device;
    if (clock) add_evidence(judge, "under load it runs at %d of %d MHz", clock->value, clock->limit);
    if (load->slowed_by.len)
        add_evidence(judge, "NVML gives as the reason: %s", text_join(judge->arena, load->slowed_by, ", "));
    advise_against(judge, gpu, load, capped);
    return slow;
}

static void check_memory_speed(Judge *judge, const Gpu *gpu) {
    const Figure *copy = speed_figure(judge->proof->speed, "copy", gpu->device.value);
    if (!is_below(copy, LEAST_MEMORY_PERCENT)) return;
    raise_finding(judge, "gpu.slow", SEVERITY_WARNING, "The memory of %s is slower than it should be.",
                  gpu_label(judge, gpu))
        ->device = gpu->device;
    add_rate(judge, "a copy within it", copy);
    advise_against(judge, gpu, &(GpuLoad){0}, false);
}

static void report_wrong_result(Judge *judge, const Speed *speed) {
    raise_finding(judge, "probe.failed", SEVERITY_ERROR,
                  "A GPU gave a wrong result while its speed was measured.")
        ->device = speed->device;
    add_evidence(judge, "%s", text_or(speed->problem, "no reason was recorded"));
    add_advice(judge, "Data lost between GPUs points to the IOMMU or PCIe access control, and any other "
                      "wrong result to faulty hardware. Look for the driver's own complaint:");
    add_command(judge, "sudo dmesg | grep -iE 'NVRM|Xid'");
}

void check_speed(Judge *judge) {
    const Speed *speed = judge->proof->speed;
    if (!speed) return;
    if (speed->wrong) report_wrong_result(judge, speed);
    EACH_USED_GPU (judge, gpu) {
        const GpuLoad *load = gpu->device.known ? speed_load(speed, gpu->device.value) : NULL;
        /* Without NVML, nothing tells a slow GPU from a shared one. */
        if (!load) continue;
        if (load->busy_percent > BUSY_PERCENT || gpu->mig_instances.known) {
            raise_finding(judge, "gpu.unavailable", SEVERITY_INFO,
                          "%s is shared, so its speed is not judged.", gpu_label(judge, gpu))
                ->device = gpu->device;
            if (gpu->mig_instances.known) add_evidence(judge, "it is in MIG mode");
            else add_evidence(judge, "it was %d%% busy beforehand", load->busy_percent);
            add_advice(judge, "Measure it again when it is all yours.");
            continue;
        }
        if (!check_clock(judge, gpu, load)) check_memory_speed(judge, gpu);
        check_link(judge, gpu, load);
        check_peer(judge, gpu);
    }
}

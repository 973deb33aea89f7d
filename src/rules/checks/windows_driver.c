/* What Device Manager and the graphics driver's settings say of a GPU. */
#include "rules/checks/windows.h"

#include "rules/checks/remedies.h"

/* Device Manager's codes, as cfg.h numbers them. */
enum { NOT_CONFIGURED = 1, NEEDS_RESTART = 14, DISABLED = 22, NO_DRIVER = 28 };

void check_windows_device(Judge *judge) {
    const Gpu *gpu = on_windows(judge) ? first_used_gpu(judge) : NULL;
    if (!gpu || gpu->uuid) return;
    int code = gpu->device_problem;
    bool foreign = gpu->kernel_driver && !text_equals_nocase(gpu->kernel_driver, NVIDIA_WINDOWS_SERVICE);
    if (code == NO_DRIVER || code == NOT_CONFIGURED || (foreign && code != DISABLED)) {
        with_gpu(judge, gpu);
        WITH(judge->out, {"foreign", .flag = foreign});
        with_driver_to_install(judge, 0);
        raise_finding(judge->out, "driver.missing/device-manager", SEVERITY_ERROR);
    } else if (code) {
        with_gpu(judge, gpu);
        WITH(judge->out, {"disabled", .flag = code == DISABLED},
             {"needs_restart", .flag = code == NEEDS_RESTART});
        if (code != DISABLED && code != NEEDS_RESTART) with_driver_to_install(judge, 0);
        raise_finding(judge->out, "driver.not-loaded/device-manager", SEVERITY_ERROR);
    }
}

void check_watchdog(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    if (!facts || facts->watchdog_seconds.value <= 0 || !judge->toolkit) return;
    EACH_USED_GPU (judge, gpu) {
        if (!gpu->device.known || !text_equals(gpu->driver_model, "WDDM")) continue;
        with_gpu(judge, gpu);
        raise_finding(judge->out, "run.watchdog/wddm", SEVERITY_INFO);
        return;
    }
}

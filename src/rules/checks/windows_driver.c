/* What Device Manager and the graphics driver's settings say of a GPU. */
#include "rules/checks/windows.h"

#include "rules/checks/advice.h"

/* Device Manager's codes, as cfg.h numbers them. */
enum { NOT_CONFIGURED = 1, NEEDS_RESTART = 14, DISABLED = 22, NO_DRIVER = 28 };

void check_windows_device(Judge *judge) {
    const Gpu *gpu = on_windows(judge) ? first_used_gpu(judge) : NULL;
    if (!gpu || gpu->uuid) return;
    const char *title = gpu_title(judge->arena, gpu);
    int code = gpu->device_problem;
    bool foreign = gpu->kernel_driver && !text_equals_nocase(gpu->kernel_driver, NVIDIA_WINDOWS_SERVICE);
    if (code == NO_DRIVER || code == NOT_CONFIGURED || (foreign && code != DISABLED)) {
        raise_finding(judge, "driver.missing", SEVERITY_ERROR,
                      "There is an NVIDIA GPU, but its driver is not installed.");
        add_evidence(judge, "Device Manager shows %s with %s", title,
                     foreign ? text_format(judge->arena, "another driver, %s", gpu->kernel_driver)
                             : "no driver");
        advise_driver(judge, "Install", 0);
    } else if (code) {
        raise_finding(judge, "driver.not-loaded", SEVERITY_ERROR, "%s is %s.", title,
                      code == DISABLED ? "disabled" : "not running: Windows has stopped it");
        add_evidence(judge, "Device Manager shows code %d for it", code);
        if (code == DISABLED) {
            add_advice(
                judge,
                "Under \"Display adapters\" in Device Manager, right-click it and choose \"Enable device\":");
            add_command(judge, "devmgmt.msc");
            needs_admin(judge);
            return;
        }
        add_advice(judge, "Restart the machine.");
        if (code != NEEDS_RESTART) advise_driver(judge, "If that does not help, reinstall", 0);
    }
}

void check_watchdog(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    if (!facts || facts->watchdog_seconds.value <= 0 || !judge->toolkit) return;
    EACH_USED_GPU (judge, gpu) {
        if (!gpu->device.known || !text_equals(gpu->driver_model, "WDDM")) continue;
        raise_finding(judge, "run.watchdog", SEVERITY_INFO,
                      "Windows may stop a kernel that holds the GPU for more than %d s, with error 702.",
                      facts->watchdog_seconds.value);
        add_evidence(judge, "%s runs under WDDM, the display driver model, which has this limit (TDR)",
                     gpu_label(judge, gpu));
        add_advice(judge, "Nothing, unless you meet that error: then split the work into shorter kernels.");
        return;
    }
}

/* Faults of the driver's libraries. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/advice.h"

#define WSL_DRIVER_FOLDER "/usr/lib/wsl/"

static void add_library_evidence(Judge *judge, const SharedLibrary *library) {
    if (!library->path) return;
    bool linked = library->file && !text_equals(library->path, library->file);
    add_evidence(judge, "the loader picks %s%s%s%s%s", library->path, linked ? " -> " : "",
                 linked ? library->file : "",
                 library->via && !text_equals(library->via, "system") ? ", through " : "",
                 text_equals(library->via, "system") ? "" : text_or(library->via, ""));
}

/* A sound copy that the loader would reach once the one that it picks were gone. */
static const SharedLibrary *copy_behind(const Judge *judge, Version wanted) {
    VEC_EACH (const SharedLibrary, copy, judge->driver->other_libcudas)
        if (copy->via && copy->state == LIBRARY_PRESENT &&
            (!version_known(wanted) || version_matches(copy->version, wanted)))
            return copy;
    return NULL;
}

/* In some containers and on NixOS, LD_LIBRARY_PATH is how the true driver is found. */
static bool is_on_users_path(const SharedLibrary *library) {
    return text_equals(library->via, "LD_LIBRARY_PATH") &&
           !pattern_matches("^/(?:usr/local/nvidia|usr/lib64-nvidia|\\.singularity\\.d|run/opengl-driver)/",
                            library->path);
}

void check_driver_answers(Judge *judge) {
    const char *failure = judge->driver->cuda_init.failure;
    /* A damaged file can crash the loader, and is the better answer. */
    if (!failure || judge->driver->libcuda.state == LIBRARY_BROKEN) return;
    raise_finding(judge, "driver.unreadable", SEVERITY_ERROR, "The NVIDIA driver gives no usable answer.");
    add_evidence(judge, "%s", failure);
    add_library_evidence(judge, &judge->driver->libcuda);
    if (is_on_users_path(&judge->driver->libcuda) && copy_behind(judge, (Version){0}))
        advise_bypassing_library(judge, &judge->driver->libcuda);
    add_advice(judge, "Look for the driver's own complaint, and restart the machine if it is stuck:");
    add_command(judge, "sudo dmesg | grep -iE 'NVRM|Xid'");
    if (text_contains(failure, "did not finish"))
        add_advice(judge, "If this machine is only slow, allow more time with --timeout SECONDS.");
}

void check_stub(Judge *judge) {
    const SharedLibrary *library = &judge->driver->libcuda;
    if (library->state != LIBRARY_STUB && !init_gave(judge, CUDA_STUB_LIBRARY)) return;
    raise_finding(
        judge, "driver.stub-loaded", SEVERITY_ERROR,
        "Programs load the toolkit's stub in place of the driver. A stub is for linking, and runs nothing.");
    add_library_evidence(judge, library);
    add_init_evidence(judge);
    advise_bypassing_library(judge, library);
}

void check_library_whole(Judge *judge) {
    const SharedLibrary *library = &judge->driver->libcuda;
    if (library->state != LIBRARY_BROKEN) return;
    raise_finding(judge, "driver.library-broken", SEVERITY_ERROR,
                  "The driver library that programs would load is damaged.");
    add_library_evidence(judge, library);
    if (library->problem) add_evidence(judge, "%s", library->problem);
    if (is_on_users_path(library) || copy_behind(judge, (Version){0})) {
        advise_bypassing_library(judge, library);
    } else if (judge->host->container || judge->host->image) {
        add_advice(
            judge,
            "An image that was saved with a GPU attached keeps empty copies. Remove them from the image:");
        add_command(
            judge,
            "sudo find /usr/lib* \\( -name 'libcuda.so*' -o -name 'libnvidia-*.so*' \\) -empty -delete");
    } else {
        advise_driver(judge, "Reinstall", 0);
    }
}

void check_wsl_driver(Judge *judge) {
    const SharedLibrary *intruder = &judge->driver->libcuda;
    bool has_windows_copy = text_starts_with(intruder->file, WSL_DRIVER_FOLDER), picked = !has_windows_copy;
    VEC_EACH (const SharedLibrary, copy, judge->driver->other_libcudas) {
        if (text_starts_with(copy->file, WSL_DRIVER_FOLDER)) has_windows_copy = true;
        else if (!picked && copy->state == LIBRARY_PRESENT && !copy->compat) intruder = copy;
    }
    if (!judge->host->wsl || !has_windows_copy || !version_known(intruder->version) ||
        text_starts_with(intruder->file, WSL_DRIVER_FOLDER))
        return;
    bool works = !picked || snapshot_device_count(judge->snapshot) > 0;
    /* While it works, a later fault in the chain is the one to name. */
    if (works && !snapshot_device_count(judge->snapshot) && judge->driver->cuda_init.status.known) return;
    raise_finding(judge, "wsl.linux-driver", works ? SEVERITY_WARNING : SEVERITY_ERROR,
                  "A Linux driver is installed inside WSL, where it %s the one that Windows provides.",
                  works ? "can hide" : "hides");
    add_evidence(judge, "%s lies beside " WSL_DRIVER_FOLDER "lib/libcuda.so.1",
                 intruder->file ? intruder->file : "its libcuda");
    add_init_evidence(judge);
    if (picked && text_equals(intruder->via, "LD_LIBRARY_PATH")) {
        advise_bypassing_library(judge, intruder);
        return;
    }
    add_advice(
        judge,
        "Remove its packages; in WSL the driver is Windows' own. Until then, put Windows' copy first:");
    command_prepend_path(judge, "LD_LIBRARY_PATH", WSL_DRIVER_FOLDER "lib");
    if (has_task(judge, "remove-driver"))
        add_advice(judge, "To remove them (read the list first: a distribution's toolkit may go with them):");
    command_for_task(judge, "remove-driver", NULL);
}

static bool any_gpu_refuses_compat(const Judge *judge) {
    EACH_USED_GPU (judge, gpu)
        if (gpu_allows_compat(judge->arena, judge->manifests, gpu) == TRUTH_NO) return true;
    return false;
}

void check_compat_library(Judge *judge) {
    const Driver *driver = judge->driver;
    bool ahead = driver->libcuda.compat && version_before(driver->module.version, driver->libcuda.version);
    /* An upgrade without a restart gives 804 as well, from the driver's own newer library. */
    bool own_library = !driver->libcuda.compat && version_known(driver->libcuda.version) &&
                       version_known(driver->module.version) &&
                       !version_matches(driver->libcuda.version, driver->module.version);
    bool predicted = !driver->cuda_init.status.known && ahead && any_gpu_refuses_compat(judge);
    if (!predicted && (!init_gave(judge, CUDA_COMPAT_UNSUPPORTED) || own_library)) return;
    raise_finding(judge, "driver.compat-unsupported", SEVERITY_ERROR,
                  "Programs load NVIDIA's forward-compatibility libraries, which this GPU may not use.");
    add_library_evidence(judge, &driver->libcuda);
    add_init_evidence(judge);
    advise_bypassing_library(judge, &driver->libcuda);
}

void check_versions_agree(Judge *judge) {
    const Driver *driver = judge->driver;
    const SharedLibrary *library = &driver->libcuda;
    Version running = driver->module.version;
    bool differ = version_known(running) && version_known(library->version) &&
                  !version_matches(running, library->version);
    bool legitimate = library->compat && version_before(running, library->version);
    bool refused = init_gave(judge, CUDA_DRIVER_MISMATCH) || init_gave(judge, CUDA_COMPAT_UNSUPPORTED);
    if (!refused && !(differ && !legitimate)) return;
    bool stray = library->compat || is_on_users_path(library) ||
                 (version_known(running) && copy_behind(judge, running));
    raise_finding(
        judge, "driver.version-mismatch", SEVERITY_ERROR, "%s",
        stray ? "Programs load a stray copy of the driver library, which does not match the running driver."
              : "The driver's libraries do not match its running kernel module, as after an upgrade.");
    if (differ)
        add_evidence(judge, "the kernel module is %s, and libcuda is %s", running.text,
                     library->version.text);
    add_library_evidence(judge, library);
    add_init_evidence(judge);
    if (stray) {
        advise_bypassing_library(judge, library);
    } else if (judge->host->container) {
        add_advice(judge, "Remove the driver packages from the image: a container gets its driver from the "
                          "host. If it has none, restart the host.");
    } else {
        add_advice(judge, "Restart the machine:");
        add_command(judge, "sudo reboot");
        if (has_task(judge, "initramfs"))
            add_advice(judge, "If that does not help, the boot image still holds the old module. Rebuild it "
                              "and restart again:");
        command_for_task(judge, "initramfs", NULL);
    }
}

void check_driver_installed(Judge *judge) {
    const Driver *driver = judge->driver;
    const Gpu *gpu = first_used_gpu(judge);
    if (!gpu || driver->libcuda.state != LIBRARY_ABSENT) return;
    bool running = driver->module.loaded == TRUTH_YES || maybe_int_is(driver->nvml_init.status, NVML_OK);
    raise_finding(judge, "driver.missing", SEVERITY_ERROR, "%s",
                  running ? "The NVIDIA driver is running, but programs cannot find its CUDA library."
                          : "There is an NVIDIA GPU, but its driver is not installed.");
    add_evidence(judge, "%s%s%s", gpu_title(judge->arena, gpu), gpu->pci ? " is on PCI at " : "",
                 text_or(gpu->pci, ""));
    add_evidence(judge, "the loader finds no CUDA driver library");
    VEC_EACH (const SharedLibrary, copy, driver->other_libcudas) {
        if (copy->state != LIBRARY_PRESENT || !copy->path) continue;
        add_advice(judge, "There is one in a folder that the loader does not search. Add it:");
        const char *folder = path_parent(judge->arena, copy->path);
        command_prepend_path(judge, "LD_LIBRARY_PATH", folder);
        if (running && !copy->compat)
            add_repair(judge, (Repair){REPAIR_PREPEND, "LD_LIBRARY_PATH", .value = folder});
        advise_making_it_last(judge);
        return;
    }
    if (running && has_task(judge, "libcuda") && version_known(driver->version)) {
        add_advice(judge, "Install the driver's CUDA part:");
        command_for_task(judge, "libcuda",
                         (const char *[]){"{branch}", version_prefix(driver->version, 1).text, NULL});
    } else {
        advise_driver(judge, "Install", 0);
    }
}

/* CUDA works by now, and does not need NVML. nvidia-smi, NCCL and monitoring do. */
void check_nvml(Judge *judge) {
    const Driver *driver = judge->driver;
    const SharedLibrary *library = &driver->nvml;
    bool mismatch = maybe_int_is(driver->nvml_init.status, NVML_VERSION_MISMATCH);
    const char *id = library->state == LIBRARY_STUB     ? "driver.stub-loaded"
                     : library->state == LIBRARY_BROKEN ? "driver.library-broken"
                     : mismatch                         ? "driver.version-mismatch"
                     : driver->nvml_init.failure        ? "driver.unreadable"
                                                        : NULL;
    if (!id || driver->cuda_init.failure) return;
    raise_finding(judge, id, SEVERITY_WARNING, "CUDA starts, but NVML %s, so nvidia-smi and NCCL will fail.",
                  library->state == LIBRARY_STUB ? "is the toolkit's stub"
                  : mismatch                     ? "does not match the running driver"
                                                 : "does not work");
    add_library_evidence(judge, library);
    const char *said =
        text_or(library->problem, text_or(driver->nvml_init.failure, driver->nvml_init.status_text));
    if (said) add_evidence(judge, "NVML: %s", said);
    if (library->state == LIBRARY_STUB || is_on_users_path(library)) advise_bypassing_library(judge, library);
    else add_advice(judge, "Restart the machine, and reinstall the driver if that does not help.");
}

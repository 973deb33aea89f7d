/* Faults of the driver's libraries. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "base/pattern.h"
#include "model/cuda_status.h"
#include "rules/checks/remedies.h"

#define WSL_DRIVER_FOLDER "/usr/lib/wsl/"

/* With `bypass`, the fix is to keep the loader from picking this copy. */
static void raise_about_library(Judge *judge, const char *cause, Severity severity,
                                const SharedLibrary *library, bool bypass) {
    const char *folder = library->path ? path_parent(judge->arena, library->path) : NULL;
    WITH(judge->out, {"loaded", .record = {&library_type, library}}, {"bypass", .flag = bypass},
         {"is_link", .flag = !text_equals(library->path, library->file)});
    /* Under its own name with a suffix, ldconfig would find it again. */
    if (folder)
        WITH(judge->out, {"folder", .text = folder},
             {"set_aside",
              .text = text_format(judge->arena, "%s/disabled-%s", folder, path_name(library->path))},
             {"folder_is_extra", .flag = library->compat || text_equals(path_name(folder), "stubs")});
    raise_finding(judge->out, cause, severity);
    /* Programs may start only through the toolkit's own folder. */
    if (bypass && folder && text_equals(library->via, "LD_LIBRARY_PATH") &&
        (!judge->toolkit || !path_equals(judge->arena, folder, judge->toolkit->lib)))
        add_repair(judge, (Repair){REPAIR_DROP, "LD_LIBRARY_PATH", .wrong = folder});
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
    const SharedLibrary *library = &judge->driver->libcuda;
    /* A damaged file can crash the loader, and is the better answer. */
    if (!judge->driver->cuda_init.failure || library->state == LIBRARY_BROKEN) return;
    raise_about_library(judge, "driver.unreadable/no-answer", SEVERITY_ERROR, library,
                        is_on_users_path(library) && copy_behind(judge, (Version){0}));
}

void check_stub(Judge *judge) {
    const SharedLibrary *library = &judge->driver->libcuda;
    if (library->state != LIBRARY_STUB && !init_gave(judge, CUDA_STUB_LIBRARY)) return;
    raise_about_library(judge, "driver.stub-loaded/libcuda", SEVERITY_ERROR, library, true);
}

void check_library_whole(Judge *judge) {
    const SharedLibrary *library = &judge->driver->libcuda;
    if (library->state != LIBRARY_BROKEN) return;
    bool bypass = is_on_users_path(library) || copy_behind(judge, (Version){0});
    bool in_image = judge->host->container || judge->host->image;
    WITH(judge->out, {"in_image", .flag = in_image});
    if (!bypass && !in_image) with_driver_to_install(judge, 0);
    raise_about_library(judge, "driver.library-broken/libcuda", SEVERITY_ERROR, library, bypass);
}

void check_wsl_driver(Judge *judge) {
    const SharedLibrary *linux_copy = &judge->driver->libcuda;
    bool has_windows_copy = text_starts_with(linux_copy->file, WSL_DRIVER_FOLDER), picked = !has_windows_copy;
    VEC_EACH (const SharedLibrary, copy, judge->driver->other_libcudas) {
        if (text_starts_with(copy->file, WSL_DRIVER_FOLDER)) has_windows_copy = true;
        else if (!picked && copy->state == LIBRARY_PRESENT && !copy->compat) linux_copy = copy;
    }
    if (!judge->host->wsl || !has_windows_copy || !version_known(linux_copy->version) ||
        text_starts_with(linux_copy->file, WSL_DRIVER_FOLDER))
        return;
    bool works = !picked || snapshot_device_count(judge->snapshot) > 0;
    /* While it works, a later fault in the chain is the one to name. */
    if (works && !snapshot_device_count(judge->snapshot) && judge->driver->cuda_init.status.known) return;
    WITH(judge->out, {"works", .flag = works});
    raise_about_library(judge, "wsl.linux-driver/installed", works ? SEVERITY_WARNING : SEVERITY_ERROR,
                        linux_copy, picked && text_equals(linux_copy->via, "LD_LIBRARY_PATH"));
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
    raise_about_library(judge, "driver.compat-unsupported/loaded", SEVERITY_ERROR, &driver->libcuda, true);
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
    WITH(judge->out, {"differ", .flag = differ});
    raise_about_library(judge, "driver.version-mismatch/libcuda", SEVERITY_ERROR, library, stray);
}

void check_driver_installed(Judge *judge) {
    const Driver *driver = judge->driver;
    const Gpu *gpu = first_used_gpu(judge);
    if (!gpu || driver->libcuda.state != LIBRARY_ABSENT) return;
    bool running = driver->module.loaded == TRUTH_YES || maybe_int_is(driver->nvml_init.status, NVML_OK);
    const SharedLibrary *unsearched = NULL;
    VEC_EACH (const SharedLibrary, copy, driver->other_libcudas)
        if (!unsearched && copy->state == LIBRARY_PRESENT && copy->path) unsearched = copy;
    const char *folder = unsearched ? path_parent(judge->arena, unsearched->path) : NULL;
    with_gpu(judge, gpu);
    WITH(judge->out, {"running", .flag = running}, {"folder", .text = folder});
    if (running && distribution_task(&judge->out->user, "libcuda") && version_known(driver->version))
        WITH(judge->out, {"branch", .version = version_prefix(driver->version, 1)});
    else if (!unsearched) with_driver_to_install(judge, 0);
    raise_finding(judge->out, "driver.missing/libcuda", SEVERITY_ERROR);
    if (unsearched && running && !unsearched->compat)
        add_repair(judge, (Repair){REPAIR_PREPEND, "LD_LIBRARY_PATH", .value = folder});
}

/* CUDA works by now, and does not need NVML. nvidia-smi, NCCL and monitoring do. */
void check_nvml(Judge *judge) {
    const Driver *driver = judge->driver;
    const SharedLibrary *library = &driver->nvml;
    bool mismatch = maybe_int_is(driver->nvml_init.status, NVML_VERSION_MISMATCH);
    const char *cause = library->state == LIBRARY_STUB     ? "driver.stub-loaded/nvml"
                        : library->state == LIBRARY_BROKEN ? "driver.library-broken/nvml"
                        : mismatch                         ? "driver.version-mismatch/nvml"
                        : driver->nvml_init.failure        ? "driver.unreadable/nvml"
                                                           : NULL;
    if (cause && !driver->cuda_init.failure)
        raise_about_library(judge, cause, SEVERITY_WARNING, library,
                            library->state == LIBRARY_STUB || is_on_users_path(library));
}

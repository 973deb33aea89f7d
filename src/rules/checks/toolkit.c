/* Faults of the toolkit itself. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

void check_toolkit_present(Judge *judge) {
    const Snapshot *snapshot = judge->snapshot;
    if (snapshot->toolkits.len || judge->host->modules.len) return;
    raise_finding(judge, "toolkit.missing", SEVERITY_WARNING,
                  "No CUDA toolkit is installed. You need one to compile CUDA code, but not to run PyTorch "
                  "or other built programs.");
    add_evidence(judge, "there is no nvcc on PATH or in the usual places");
    if (judge->host->image && !judge->host->distribution.id)
        add_evidence(judge, "%s has no os-release file either: is the image mounted?", judge->host->image);
    /* It must suit the driver that an earlier step installs. */
    Snapshot afterwards = *snapshot;
    Driver advised = {.version = version_make(judge->advised_branch, 999)};
    if (judge->advised_branch) afterwards.driver = &advised;
    if (snapshot->runtimes.len)
        add_evidence(judge, "%s has CUDA's libraries, and no nvcc", snapshot->runtimes.items[0].path);
    if (version_known(judge->driver->cuda))
        add_evidence(judge,
                     "\"CUDA Version: %s\" in nvidia-smi is the newest that the driver can run, not an "
                     "installed toolkit",
                     judge->driver->cuda.text);
    const Release *release = best_release_with_any_gcc(judge->manifests, &afterwards);
    advise_toolkit(judge, "To compile, install", release);
    advise_msvc_first(judge, release);
}

static const char *package_for(const Judge *judge, const char *part, bool conda) {
    VEC_EACH (const ToolkitPart, row, judge->manifests->parts)
        if (text_equals(row->file, part)) return conda ? row->conda : row->pip;
    return NULL;
}

/* `parts` may be empty, for the toolkit as a whole. */
static void advise_repair(Judge *judge, TextList parts) {
    const Toolkit *toolkit = judge->toolkit;
    const char *release = judge->traits.release.text;
    bool conda = text_equals(toolkit->origin, "conda"), pip = text_equals(toolkit->origin, "pip");
    TextList packages = {0};
    VEC_EACH (const Text, part, parts) {
        const char *package = package_for(judge, *part, conda);
        if (package)
            text_list_add_new(judge->arena, &packages,
                              conda ? package : text_format(judge->arena, "'%s==%s.*'", package, release));
    }
    if ((conda || pip) && packages.len && *release) {
        add_advice(judge, "Install these packages, all of release %s:", release);
        if (pip)
            add_command(judge, "python -m pip install --force-reinstall --no-deps %s",
                        text_join(judge->arena, packages, " "));
        else
            add_command(judge, "conda install -p %s -c conda-forge cuda-version=%s %s",
                        conda_prefix(judge, toolkit), release, text_join(judge->arena, packages, " "));
    } else if (is_own(toolkit) && version_known(toolkit->label)) {
        add_advice(judge, "Install it again:");
        command_reach_cudaenv(judge);
        add_command(judge, "cudaenv uninstall %s", shell_word(judge, toolkit->path));
        command_install(judge, toolkit->label, false);
    } else if (text_equals(toolkit->origin, "distribution") && has_task(judge, "repair-toolkit")) {
        add_advice(judge, "Install your distribution's toolkit again:");
        command_for_task(judge, "repair-toolkit", NULL);
    } else {
        add_advice(judge, "Install CUDA %s%sagain, whole, the way that %s got there%s.", release,
                   *release ? " " : "", toolkit->path,
                   on_windows(judge) ? "" : " (NVIDIA's package is cuda-toolkit)");
    }
}

static TextList all_parts(const Judge *judge) {
    TextList parts = {0};
    VEC_EACH (const ToolkitPart, row, judge->manifests->parts) VEC_PUSH(judge->arena, parts, row->file);
    return parts;
}

void check_toolkit_trusted(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    if (!toolkit || !toolkit->untrusted) return;
    raise_finding(judge, "toolkit.untrusted", SEVERITY_WARNING,
                  "The toolkit was not tried, since this is root and another user can change it.");
    add_evidence(judge, "another user owns %s, or may write to it", toolkit->untrusted);
    add_evidence(judge, "all that is said of %s was read from its files", toolkit->path);
    add_advice(judge, "Run cudaenv as an ordinary user. Or, if you trust all who can write there, name it:");
    add_command(judge, "cudaenv doctor --toolkit %s", shell_word(judge, toolkit->path));
}

void check_toolkit_undamaged(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    if (!toolkit || !toolkit->damage) return;
    /* People delete static libraries and documents to save space. */
    bool matters =
        toolkit->damage_is_vital || (toolkit->missing.len && judge->proof->build.status != BUILD_SUCCEEDED);
    raise_finding(judge, "toolkit.damaged", matters ? SEVERITY_ERROR : SEVERITY_WARNING,
                  "The toolkit is damaged: it %s.", toolkit->damage);
    add_evidence(judge, "cudaenv-files.json in %s lists what was installed", toolkit->path);
    add_advice(judge, "Repair it, which keeps your own files:");
    command_reach_cudaenv(judge);
    add_command(judge, "cudaenv install %s --prefix %s", toolkit->label.text,
                shell_word(judge, toolkit->path));
}

void check_nvcc_works(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    const Build *build = &judge->proof->build;
    if (!toolkit) return;
    const char *nvcc = text_or(toolkit->nvcc, "nvcc");
    if (toolkit->problem || build->status == BUILD_DIED) {
        /* nvcc waits for its host compiler, and shares its fate. */
        if (!toolkit->problem && judge->compiler && judge->compiler->problem) return;
        raise_finding(judge, "toolkit.broken", SEVERITY_ERROR, "nvcc does not work.");
        if (toolkit->problem) add_evidence(judge, "%s --version %s", nvcc, toolkit->problem);
        else add_evidence(judge, "building the probes, %s", text_or(build->error, "nvcc died"));
        if (!toolkit->problem) advise_trying_without_flags(judge);
        advise_repair(judge, all_parts(judge));
        if (text_contains(text_or(toolkit->problem, build->error), "did not finish"))
            add_advice(judge, "If this machine is only slow, allow more time with --timeout SECONDS.");
    } else if (toolkit->stray_link && toolkit->bin) {
        predict_build_failure(judge, "toolkit.broken",
                              "nvcc is started through a link, and cannot find its toolkit that way.");
        add_evidence(judge, "%s links into %s, and nvcc looks for nvcc.profile beside the link", nvcc,
                     toolkit->bin);
        add_advice(judge, "Put the toolkit's own folder first on PATH:");
        command_prepend_path(judge, "PATH", toolkit->bin);
        advise_making_it_last(judge);
        repair_by_using(judge, toolkit);
    }
}

void check_toolkit_whole(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    /* Parts can reach the compiler by ways that we do not follow, and then nothing is amiss. */
    if (!toolkit || !toolkit->missing.len || judge->proof->build.status == BUILD_SUCCEEDED) return;
    raise_finding(judge, "toolkit.incomplete", SEVERITY_ERROR,
                  "The toolkit is incomplete: it has nvcc, but no %s.",
                  text_join(judge->arena, toolkit->missing, ", "));
    add_evidence(judge, "nvcc would look in %s", toolkit->path);
    if (text_list_has(toolkit->missing, "lib64")) {
        add_advice(judge, "The libraries are in lib, and nvcc links from lib64. Join the two:");
        add_command(judge, "ln -s lib %s",
                    shell_word(judge, path_join(judge->arena, toolkit->path, "lib64")));
        if (toolkit->missing.len == 1) return;
    }
    advise_repair(judge, toolkit->missing);
}

static bool other_release(const Judge *judge, Version part) {
    return version_known(part) && version_known(judge->traits.release) &&
           !version_matches(version_prefix(part, 2), judge->traits.release);
}

void check_toolkit_unmixed(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    if (!toolkit) return;
    bool headers = other_release(judge, toolkit->header_version),
         ptxas = other_release(judge, toolkit->ptxas_version);
    if (!headers && !ptxas) return;
    /* A plain kernel can survive the mixture, and code that uses CUB or Thrust will not. */
    raise_finding(judge, "toolkit.mixed",
                  judge->proof->build.status == BUILD_SUCCEEDED ? SEVERITY_WARNING : SEVERITY_ERROR,
                  "The toolkit mixes releases: nvcc is %s, and its %s %s.", judge->traits.release.text,
                  headers ? "headers are" : "ptxas is",
                  version_prefix(headers ? toolkit->header_version : toolkit->ptxas_version, 2).text);
    if (headers)
        add_evidence(judge, "the headers in %s are from %s", text_or(toolkit->include, toolkit->path),
                     toolkit->header_version.text);
    if (ptxas) add_evidence(judge, "%s is %s", text_or(toolkit->ptxas, "ptxas"), toolkit->ptxas_version.text);
    if (judge->proof->build.status == BUILD_SUCCEEDED)
        add_evidence(judge, "the probes compiled all the same");
    if (headers && toolkit->include && !path_is_within(judge->arena, toolkit->include, toolkit->path) &&
        !text_equals(toolkit->origin, "distribution"))
        add_advice(judge, "Those headers are another toolkit's: take their folder out of NVCC_PREPEND_FLAGS, "
                          "NVCC_APPEND_FLAGS and CPATH.");
    else if (headers && text_equals(toolkit->include, "/usr/local/include"))
        add_advice(judge, "The compiler looks in /usr/local/include first. Remove the CUDA headers there, or "
                          "use the toolkit that they belong to.");
    else advise_repair(judge, all_parts(judge));
}

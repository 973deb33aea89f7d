/* Failed library probes: one finding for each cause, however many libraries and GPUs it stops. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

typedef struct {
    const ProbeResult *probe;
    const LibraryTrial *trial;
    const ProbedLibrary *library;
} Failure;

/* NVIDIA's wheels are laid out for Python, which finds their libraries by itself. */
static Severity severity_of_search(const Judge *judge) {
    return text_equals(judge->toolkit->origin, "pip") ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static const char *said(const Judge *judge, const Failure *failure) {
    return text_printable(judge->arena,
                          text_format(judge->arena, "%s: %s", failure->library->name,
                                      text_or(failure->probe->detail, "no reason was recorded")));
}

/* Adds the failure to an earlier finding that has this id and this line of evidence. */
static bool joins(Judge *judge, const Failure *failure, const char *id, const char *line) {
    VEC_EACH (Finding, finding, judge->findings) {
        if (!text_equals(finding->id, id) ||
            !text_list_has(finding->evidence, text_printable(judge->arena, line)))
            continue;
        text_list_add_new(judge->arena, &finding->evidence, said(judge, failure));
        return true;
    }
    return false;
}

/* What a probe has proved replaces what was predicted under the same id. */
static void drop_prediction(Judge *judge, const char *id) {
    size_t kept = 0;
    VEC_EACH (const Finding, finding, judge->findings)
        if (!text_equals(finding->id, id) || finding->severity == SEVERITY_ERROR ||
            finding->severity == severity_of_search(judge))
            judge->findings.items[kept++] = *finding;
    judge->findings.len = kept;
}

static void report_not_found(Judge *judge, const Failure *failure) {
    Arena *arena = judge->arena;
    const LibraryTrial *trial = failure->trial;
    const char *folder = path_parent(arena, trial->nearby),
               *line = text_format(arena, "the files are in %s", folder);
    bool linking = trial->step == LIBRARY_STEP_BUILD && !text_contains(trial->lacks, ".so.");
    bool unnamed = !text_equals(path_name(trial->nearby), trial->lacks);
    const char *id = linking ? "library.not-linkable" : "env.library-path";
    if (!unnamed && joins(judge, failure, id, line)) return;
    if (!linking) drop_prediction(judge, id);
    if (unnamed)
        raise_finding(judge, id, severity_of_search(judge),
                      "%s is installed without %s, so -l%s does not link.", failure->library->title,
                      trial->lacks, failure->library->name);
    else
        raise_finding(judge, id, severity_of_search(judge),
                      "Programs that use CUDA's libraries do not %s, since the %s does not find them.",
                      linking ? "link" : "start", linking ? "linker" : "loader");
    add_evidence(judge, "%s", line);
    add_evidence(judge, "%s", said(judge, failure));
    if (unnamed) {
        add_advice(judge, "Link with -l:%s, or add the missing name:", path_name(trial->nearby));
        add_command(judge, "ln -s %s %s", shell_word(judge, path_name(trial->nearby)),
                    shell_word(judge, path_join(arena, folder, trial->lacks)));
        return;
    }
    if (on_windows(judge)) {
        add_advice(judge, "Add their folder:");
        command_prepend_path(judge, linking ? "LIB" : "PATH", folder);
    } else {
        /* LD_LIBRARY_PATH would also replace the libraries of Python's wheels. */
        const char *flags = text_or(snapshot_variable(judge->snapshot, "NVCC_APPEND_FLAGS"), "");
        add_advice(judge,
                   "Have nvcc record their folder in the programs that it links, and build yours again:");
        command_set_variable(judge, "NVCC_APPEND_FLAGS",
                             text_format(arena, "%s%s-L\"%s\" -Xlinker --disable-new-dtags,-rpath,\"%s\"",
                                         flags, *flags ? " " : "", folder, folder));
    }
    advise_making_it_last(judge);
}

static void report_shadowed(Judge *judge, const Failure *failure) {
    const char *folder = path_parent(judge->arena, failure->trial->file),
               *line = text_format(judge->arena, "the loader takes them from %s", folder);
    if (joins(judge, failure, "env.library-shadowed", line)) return;
    drop_prediction(judge, "env.library-shadowed");
    raise_finding(judge, "env.library-shadowed", SEVERITY_ERROR,
                  "Programs load other libraries than the toolkit's own, and fail with them.");
    add_evidence(judge, "%s", line);
    add_evidence(judge, "the toolkit has %s", failure->trial->shadows);
    add_evidence(judge, "%s", said(judge, failure));
    TextList path = text_split(judge->arena, snapshot_variable(judge->snapshot, "LD_LIBRARY_PATH"), ":");
    VEC_EACH (const Text, entry, path) {
        if (!path_equals(judge->arena, *entry, folder)) continue;
        add_advice(judge,
                   "Take that folder off LD_LIBRARY_PATH, in the profile that sets it. For this terminal:");
        command_drop_from_path(judge, "LD_LIBRARY_PATH", *entry);
        add_suspect(judge, "LD_LIBRARY_PATH", *entry);
        return;
    }
    add_advice(judge, "Remove that copy, or link with -Xlinker -rpath,%s.",
               path_parent(judge->arena, failure->trial->shadows));
}

static void advise_reinstalling(Judge *judge, const Failure *failure) {
    const Toolkit *toolkit = judge->toolkit;
    const char *header = failure->trial->header;
    if (is_own(toolkit) && version_known(toolkit->label) &&
        (!header || path_is_within(judge->arena, header, toolkit->path))) {
        add_advice(judge, "Put back whatever is missing or damaged:");
        command_reach_cudaenv(judge);
        add_command(judge, "cudaenv install %s --with %s", toolkit->label.text, failure->library->name);
        return;
    }
    add_advice(judge, "Install %s again, whole and for CUDA %s, the way that %s got there.",
               failure->library->title, text_or(judge->traits.release.text, "of this release"),
               text_or(header, toolkit->path));
}

static void report_broken(Judge *judge, const Failure *failure) {
    static const char *const FAULTS[] = {"a program that uses it does not build",
                                         "a program that uses it does not start",
                                         "a call into it fails on the GPU"};
    const LibraryTrial *trial = failure->trial;
    const ProbeResult *probe = failure->probe;
    const Gpu *gpu = probe->device.known ? snapshot_device(judge->snapshot, probe->device.value) : NULL;
    const char *line =
        text_format(judge->arena, "it was built with: %s", text_or(trial->command, failure->library->name));
    if (joins(judge, failure, "library.broken", line)) return;
    raise_finding(judge, "library.broken", SEVERITY_ERROR, "%s%s%s is installed, but %s.",
                  failure->library->title, version_known(trial->version) ? " " : "", trial->version.text,
                  FAULTS[trial->step]);
    add_evidence(judge, "%s", said(judge, failure));
    if (gpu)
        add_evidence(judge, "that was on %s, sm_%d, where plain kernels run", gpu_label(judge, gpu), gpu->sm);
    if (trial->lacks) add_evidence(judge, "it needs %s, which was not found", trial->lacks);
    if (trial->file) add_evidence(judge, "the loader gave %s", trial->file);
    add_evidence(judge, "%s", line);
    if (trial->needs) {
        bool glibc = text_starts_with(trial->needs, "GLIBC_");
        add_advice(judge, "It needs %s, from a newer %s than this one. Install an older build of %s.",
                   trial->needs, glibc ? "glibc" : "libstdc++", failure->library->title);
        if (!glibc) advise_companion_gcc(judge, "Or add");
    } else {
        advise_reinstalling(judge, failure);
        if (gpu && !trial->lacks)
            add_advice(judge,
                       "If its files are whole, it needs a release that supports sm_%d and this driver.",
                       gpu->sm);
    }
    add_advice(judge, "To build and run the program yourself:");
    command_reach_cudaenv(judge);
    add_command(judge, "cudaenv probe %s --keep cuda-probes", failure->library->name);
}

void check_libraries(Judge *judge) {
    VEC_EACH (const ProbeResult, probe, judge->proof->probes) {
        Failure failure = {probe, probe->library, probed_library(probe->name)};
        if (probe->status != PROBE_FAILED || !failure.trial || !failure.library || !judge->toolkit) continue;
        if (failure.trial->lacks && failure.trial->nearby) report_not_found(judge, &failure);
        else if (failure.trial->file && failure.trial->shadows) report_shadowed(judge, &failure);
        else report_broken(judge, &failure);
    }
}

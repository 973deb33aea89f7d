/* Lists each toolkit once, and picks the one that this shell would build with. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/toolkit.h"
#include "knowledge/fit.h"

typedef struct {
    const Machine *machine;
    Snapshot *snapshot;
    const char *wrapper; /* a file that was asked, and stands for the first toolkit */
} ToolkitSearch;

/* The pointer holds until the next one is added. */
static Toolkit *add_nvcc(const ToolkitSearch *search, const char *nvcc) {
    Toolkit found = toolkit_of_nvcc(search->machine, &search->snapshot->host, nvcc);
    if (text_equals(found.nvcc, search->wrapper)) return search->snapshot->toolkits.items;
    VEC_EACH (Toolkit, toolkit, search->snapshot->toolkits)
        if (path_equals(search->machine->arena, toolkit->path, found.path)) return toolkit;
    VEC_EACH (const OwnToolkit, own, search->machine->own_toolkits)
        if (path_equals(search->machine->arena, own->path, found.path)) {
            found.origin = "cudaenv";
            found.label = own->label;
        }
    found.on_path = search->machine->root ? TRUTH_UNKNOWN : TRUTH_NO;
    VEC_PUSH(search->machine->arena, search->snapshot->toolkits, found);
    return &search->snapshot->toolkits.items[search->snapshot->toolkits.len - 1];
}

static Toolkit *add_folder(const ToolkitSearch *search, const char *folder) {
    /* A relative folder in a variable stands for whatever the working folder holds. */
    if (!folder || !path_is_absolute(folder)) return NULL;
    const char *nvcc = toolkit_nvcc_in(search->machine, folder);
    Runtime runtime;
    if (nvcc) return add_nvcc(search, nvcc);
    if (!runtime_in(search->machine, &search->snapshot->host, folder, &runtime)) return NULL;
    VEC_EACH (const Runtime, earlier, search->snapshot->runtimes)
        if (text_equals(earlier->path, runtime.path)) return NULL;
    VEC_PUSH(search->machine->arena, search->snapshot->runtimes, runtime);
    return NULL;
}

static bool is_real_nvcc(const Machine *machine, const Toolkit *toolkit) {
    return machine_has_in(machine, toolkit->bin, "nvcc.profile");
}

/* ccache, the HPC SDK and version managers start an nvcc that only they can name. nvcc says where it lives.
 */
static const char *nvcc_behind_wrapper(const Machine *machine, const char *wrapper) {
    ProcResult run =
        machine_answer(machine, (const char *[]){wrapper, "--dryrun", "-E", "-x", "cu", "-", NULL});
    const char *here = pattern_capture(machine->arena, "^#\\$ _HERE_=(.+)$", run.output);
    return here ? machine_resolve(machine, path_join(machine->arena, here, "nvcc")) : NULL;
}

/* Only the first nvcc on PATH may be run: it is the one that the user would run. */
static void add_from_path(ToolkitSearch *search, const char **first) {
    const Machine *machine = search->machine;
    TextList path = machine_path(machine);
    VEC_EACH (Text, folder, path) {
        const char *nvcc = machine_find_program(machine, text_list_of(folder), "nvcc");
        if (!nvcc) continue;
        Toolkit seen = toolkit_of_nvcc(machine, &search->snapshot->host, nvcc);
        const char *behind = NULL;
        if (!is_real_nvcc(machine, &seen) && !*first && !machine->root)
            behind = nvcc_behind_wrapper(machine, nvcc);
        if (!is_real_nvcc(machine, &seen) && *first) continue;
        Toolkit *toolkit = add_nvcc(search, text_or(behind, nvcc));
        if (!machine->root) toolkit->on_path = TRUTH_YES;
        if (behind) search->wrapper = seen.nvcc;
        if (!*first) *first = nvcc;
    }
}

static bool is_questioned(const Machine *machine, const Toolkit *toolkit) {
    return toolkit->active && !machine->root && !toolkit->untrusted;
}

void detect_toolkit_versions(const Machine *machine, Snapshot *snapshot) {
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits)
        if (!version_known(toolkit->version) && !is_questioned(machine, toolkit))
            toolkit->version = toolkit_recorded_version(machine, toolkit);
}

/* Ours come first, so that `use 12` means what `install 12` gave; only they have a label. Among equals the
 * first found stays, and that is the one on PATH. */
static bool is_better(const Toolkit *toolkit, const Toolkit *other) {
    if (!toolkit->untrusted != !other->untrusted) return !toolkit->untrusted;
    int order = version_compare(toolkit->label, other->label);
    return (order ? order : version_compare(toolkit->version, other->version)) > 0;
}

/* Of them all, when `wanted` is NULL. */
static Toolkit *newest_matching(const ToolkitSearch *search, const Version *wanted) {
    Toolkit *best = NULL;
    detect_toolkit_versions(search->machine, search->snapshot);
    VEC_EACH (Toolkit, toolkit, search->snapshot->toolkits)
        if ((!wanted || toolkit_is_version(search->machine->manifests, toolkit, *wanted)) &&
            (!best || is_better(toolkit, best)))
            best = toolkit;
    return best;
}

/* The user named this very folder. */
static Toolkit *vouched_for(Toolkit *toolkit) {
    if (toolkit) toolkit->untrusted = NULL;
    return toolkit;
}

static Toolkit *named_toolkit(const ToolkitSearch *search, const char *wanted, Error *err) {
    const Machine *machine = search->machine;
    Arena *arena = machine->arena;
    Toolkit *toolkit = NULL;
    Version version = version_parse(wanted);
    if (version_known(version)) {
        toolkit = newest_matching(search, &version);
        error_set(err, ERR_USAGE, "CUDA %s is not installed", wanted);
    } else if (text_equals_nocase(wanted, "latest")) {
        toolkit = newest_matching(search, NULL);
        error_set(err, ERR_USAGE, "no toolkit is installed");
    } else if (*wanted) {
        const char *path = machine_absolute(machine, wanted);
        if (machine_info(machine, path).kind == FILE_REGULAR && text_starts_with(path_name(path), "nvcc"))
            toolkit = add_nvcc(search, path);
        else
            toolkit =
                add_folder(search, text_equals(path_name(path), "bin") ? path_parent(arena, path) : path);
        toolkit = vouched_for(toolkit);
        error_set(err, ERR_USAGE, "'%s' is neither a version nor a folder with bin/nvcc", wanted);
    } else {
        error_set(err, ERR_USAGE, "it needs a folder or a version");
    }
    if (toolkit) return toolkit;
    TextList installed = {0};
    detect_toolkit_versions(machine, search->snapshot);
    VEC_EACH (const Toolkit, other, search->snapshot->toolkits)
        text_list_add_new(arena, &installed,
                          text_or(other->label.text, text_or(other->version.text, other->path)));
    error_context(err, "--toolkit");
    error_remedy(err, "installed here: %s", text_or(text_join(arena, installed, ", "), "none"));
    return NULL;
}

static bool activate(Toolkit *toolkit, const char *selected_by) {
    if (!toolkit) return false;
    toolkit->active = true;
    toolkit->selected_by = selected_by;
    return true;
}

static void activate_by_surroundings(const ToolkitSearch *search, TextList defaults) {
    const Pin *pin = search->snapshot->pin;
    if (activate(add_folder(search, machine_variable(search->machine, "CUDA_PATH")), "CUDA_PATH") ||
        activate(add_folder(search, machine_variable(search->machine, "CUDA_HOME")), "CUDA_HOME") ||
        (pin && activate(newest_matching(search, &pin->version), "pin")) ||
        activate(add_folder(search, search->machine->use_default), "use") ||
        activate(vouched_for(add_folder(search, search->machine->system_default)), "use"))
        return;
    VEC_EACH (const Text, place, defaults)
        if (activate(add_folder(search, *place), "default")) return;
}

static void question_nvcc(const Machine *machine, Toolkit *toolkit) {
    Arena *arena = machine->arena;
    /* The user's flags belong to builds, and a wrong one would spoil these answers too. */
    Environment env = machine_tool_environment(machine);
    env = environment_with(arena, &env, "NVCC_PREPEND_FLAGS", NULL);
    env = environment_with(arena, &env, "NVCC_APPEND_FLAGS", NULL);
    Proc *listing = machine_ask(machine, &env, (const char *[]){toolkit->nvcc, "--list-gpu-code", NULL});
    ProcResult banner =
        proc_wait(machine_ask(machine, &env, (const char *[]){toolkit->nvcc, "--version", NULL}));
    TextList codes = pattern_capture_all(arena, "^sm_(\\d{2,3})$", proc_wait(listing).output);
    if (proc_succeeded(&banner)) toolkit->version = toolkit_banner_version(arena, banner.output);
    if (!version_known(toolkit->version)) {
        const char *said = pattern_capture(arena, "\\S.{0,160}", banner.output);
        toolkit->problem = text_format(
            arena, "%s%s%s", proc_succeeded(&banner) ? "printed no version" : proc_describe(arena, &banner),
            said ? ": " : "", text_or(said, ""));
        toolkit->timed_out = banner.end == PROC_TIMED_OUT;
        toolkit->version = toolkit_recorded_version(machine, toolkit);
        return;
    }
    VEC_EACH (const Text, code, codes)
        int_list_insert(arena, &toolkit->architectures, version_parse(*code).parts[0]);
}

bool detect_toolkits(const Machine *machine, const char *wanted, Snapshot *snapshot, Error *err) {
    ToolkitSearch search = {machine, snapshot, NULL};
    const char *first_on_path = NULL;
    add_from_path(&search, &first_on_path);
    add_folder(&search, machine_variable(machine, "CUDA_PATH"));
    add_folder(&search, machine_variable(machine, "CUDA_HOME"));
    VEC_EACH (const OwnToolkit, own, machine->own_toolkits) add_folder(&search, own->path);
    Toolkit *preferred = add_folder(&search, machine->use_default);
    if (preferred) preferred->use_default = true;
    TextList defaults = toolkit_default_places(machine), others = toolkit_other_places(machine);
    VEC_EACH (const Text, place, defaults) {
        Toolkit *toolkit = add_folder(&search, *place);
        if (toolkit && text_equals(path_name(*place), "cuda")) toolkit->is_default = true;
    }
    VEC_EACH (const Text, place, others) add_folder(&search, *place);
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits)
        if (toolkit->on_path == TRUTH_NO && !toolkit->use_default && snapshot->host.is_admin == TRUTH_YES)
            toolkit->untrusted = toolkit_unsafe_for_root(machine, toolkit);

    if (wanted && !activate(named_toolkit(&search, wanted, err), "--toolkit")) return false;
    if (!wanted && first_on_path) {
        activate(snapshot->toolkits.items, "PATH");
        snapshot->toolkits.items[0].nvcc = first_on_path;
    } else if (!wanted) {
        activate_by_surroundings(&search, defaults);
    }
    VEC_EACH (Toolkit, toolkit, snapshot->toolkits)
        if (is_questioned(machine, toolkit)) question_nvcc(machine, toolkit);
    return true;
}

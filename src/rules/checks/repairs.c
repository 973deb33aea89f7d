/* What `cudaenv fix` can do by itself, for the faults that several checks share. */
#include "rules/checks/remedies.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "model/choice.h"

/* As opposed to activated. */
static bool is_on_path_by_hand(const Judge *judge, const Toolkit *toolkit) {
    return toolkit == judge->toolkit && text_equals(toolkit->origin, "conda") &&
           text_equals(toolkit->selected_by, "PATH") && !snapshot_variable(judge->snapshot, "CONDA_PREFIX") &&
           !on_windows(judge);
}

static bool comes_with_an_environment(const Toolkit *toolkit) {
    return !toolkit->use_default &&
           (text_equals(toolkit->origin, "conda") || text_equals(toolkit->origin, "pip"));
}

bool chosen_for_this_shell(const Judge *judge) {
    const Toolkit *active = judge->toolkit;
    /* Nobody chose conda's base environment, and a profile that puts one on PATH does so for every shell. */
    bool activated =
        text_equals(active->origin, "conda") && !is_on_path_by_hand(judge, active) &&
        (on_windows(judge) || !text_equals(snapshot_variable(judge->snapshot, "CONDA_DEFAULT_ENV"), "base"));
    return path_equals(judge->arena, snapshot_variable(judge->snapshot, HELD_VARIABLE), active->path) ||
           activated || text_equals(active->origin, "pip") ||
           pattern_matches(CUDA_MODULE_PATTERN, snapshot_variable(judge->snapshot, "LOADEDMODULES"));
}

bool repair_by_using(Judge *judge, const Toolkit *toolkit) {
    const Pin *pin = judge->snapshot->pin;
    bool pinned = pin && version_known(pin->version);
    if (!toolkit || !toolkit->bin || toolkit->problem || toolkit->untrusted) return false;
    /* What was chosen for one shell is not meant for all of them. */
    bool for_one_shell = toolkit == judge->toolkit && !toolkit->use_default &&
                         (chosen_for_this_shell(judge) || text_equals(toolkit->selected_by, "--toolkit"));
    if ((for_one_shell || comes_with_an_environment(toolkit)) && !is_on_path_by_hand(judge, toolkit))
        return false;
    /* One project's pin must not become every folder's default, and Windows' saved variables know no pins. */
    bool for_pin = pinned && judge->toolkit && toolkit != judge->toolkit &&
                   toolkit_is_version(judge->manifests, toolkit, pin->version);
    if (for_pin && on_windows(judge)) return false;
    add_repair(judge, (Repair){REPAIR_TOOLKIT, .value = for_pin ? NULL : toolkit->path,
                               .shared = machine_path_has_other_nvcc(judge->arena, judge->snapshot->windows,
                                                                     toolkit->bin)});
    return true;
}

void repair_variable(Judge *judge, const char *name, const char *value) {
    const WindowsFacts *facts = judge->snapshot->windows;
    /* A user's variable hides the machine's, but cannot unset it. */
    bool shared = facts && !value && environment_get(&(Environment){facts->machine_variables, true}, name);
    add_repair(judge,
               (Repair){REPAIR_REPLACE, name, snapshot_variable(judge->snapshot, name), value, shared});
}

void repair_named_compiler(Judge *judge) {
    const char *name = compiler_variable(judge);
    if (text_equals(name, "NVCC_CCBIN")) repair_variable(judge, name, NULL);
    if (!pattern_matches("\\ANVCC_\\w+_FLAGS\\z", name)) return;
    TextList flags =
        pattern_capture_all(judge->arena, CCBIN_FLAG_PATTERN, snapshot_variable(judge->snapshot, name));
    VEC_EACH (const Text, flag, flags) add_repair(judge, (Repair){REPAIR_DROP, name, .wrong = *flag});
}

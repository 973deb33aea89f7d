/* Variables and search paths that lead astray. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "base/pattern.h"
#include "model/choice.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

static const char *release_of(const Judge *judge, const Toolkit *toolkit) {
    return text_copy(judge->arena, text_or(version_prefix(toolkit->version, 2).text, "of unknown version"));
}

static const Toolkit *toolkit_at(const Judge *judge, const char *path) {
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (path_equals(judge->arena, toolkit->path, path)) return toolkit;
    return NULL;
}

static void advise_putting_first(Judge *judge, const Toolkit *toolkit) {
    add_advice(judge, "Switch to CUDA %s:", release_of(judge, toolkit));
    command_switch_to(judge, toolkit);
    repair_by_using(judge, toolkit);
    if (judge->toolkit && judge->toolkit != toolkit && judge->toolkit->nvcc)
        add_suspect(judge, "PATH", path_parent(judge->arena, judge->toolkit->nvcc));
    if (on_windows(judge) || is_own(toolkit) || !toolkit->bin || text_equals(toolkit->origin, "conda"))
        return;
    add_advice(judge, "Or, for this terminal alone:");
    command_prepend_path(judge, "PATH", toolkit->bin);
}

void check_temp_folder(Judge *judge) {
    const TempFolder *temp = &judge->host->temp;
    if (!temp->problem || !judge->toolkit || on_windows(judge)) return;
    bool from_variable = text_or(snapshot_variable(judge->snapshot, "TMPDIR"), NULL);
    raise_finding(judge, "env.temp-unusable", SEVERITY_ERROR,
                  "nvcc cannot use the temporary folder, so every build fails.");
    add_evidence(judge, "%s%s %s", text_or(temp->path, "it"), from_variable ? ", from TMPDIR," : "",
                 temp->problem);
    if (judge->proof->build.status == BUILD_SUCCEEDED)
        add_evidence(judge, "the probes were built in another folder");
    add_advice(judge, "%s nvcc another:",
               text_contains(temp->problem, "full") ? "Free some space there, or give" : "Give");
    command_set_variable(judge, "TMPDIR", text_equals(temp->path, "/tmp") ? "/var/tmp" : "/tmp");
}

void check_nvcc_on_path(Judge *judge) {
    const Snapshot *snapshot = judge->snapshot;
    const Toolkit *best = judge->toolkit;
    const TextList *modules = &judge->host->modules;
    if (best && (best->on_path != TRUTH_NO || best->untrusted || text_equals(best->selected_by, "--toolkit")))
        return;
    VEC_EACH (const Toolkit, toolkit, snapshot->toolkits) {
        if (toolkit->on_path != TRUTH_NO) return;
        if (!judge->toolkit && (!best || version_before(best->version, toolkit->version))) best = toolkit;
    }
    if ((!best && !modules->len) || saved_path_explains_nvcc(judge)) return;
    /* Frameworks pull in nvcc's wheel for themselves, and do not want it on PATH. */
    bool only_a_wheel = !judge->toolkit && best && text_equals(best->origin, "pip") && !modules->len;
    raise_finding(judge, "env.nvcc-not-on-path", only_a_wheel ? SEVERITY_INFO : SEVERITY_WARNING,
                  "A CUDA toolkit is installed, but its nvcc is not on PATH.");
    if (best)
        add_evidence(judge, "CUDA %s is in %s, and PATH leads to no nvcc", release_of(judge, best),
                     best->path);
    if (pattern_matches("(?:^|:)~/", snapshot_variable(snapshot, "PATH")))
        add_evidence(judge,
                     "PATH holds a ~ that was not expanded: bash forgives that, and make and CMake do not");
    if (modules->len) {
        add_evidence(judge, "these modules can be loaded: %s", text_join(judge->arena, *modules, ", "));
        add_advice(judge, "Load one:");
        add_command(judge, "module load %s", shell_word(judge, modules->items[0]));
    } else {
        advise_putting_first(judge, best);
    }
}

static bool choice_was_meant(const Judge *judge) {
    const Toolkit *active = judge->toolkit;
    const Pin *pin = judge->snapshot->pin;
    VEC_EACH (const HomeVariable, home, judge->snapshot->homes)
        if (home->state == HOME_TOOLKIT && path_equals(judge->arena, home->toolkit, active->path))
            return true;
    return (pin && toolkit_is_version(judge->manifests, active, pin->version)) || active->use_default ||
           text_equals(active->origin, "conda") || chosen_for_this_shell(judge);
}

void check_shadowing(Judge *judge) {
    const Toolkit *active = judge->toolkit;
    if (!active || !text_equals(active->selected_by, "PATH") || choice_was_meant(judge)) return;
    VEC_EACH (const Toolkit, hidden, judge->snapshot->toolkits) {
        /* Someone who put one toolkit's own folder on PATH, and not the default's, chose it. */
        bool by_accident = text_equals(active->origin, "distribution") || hidden->on_path == TRUTH_YES;
        if (!hidden->is_default || !by_accident ||
            !version_before(version_prefix(active->version, 2), hidden->version))
            continue;
        raise_finding(judge, "env.shadowed", SEVERITY_WARNING,
                      "An older nvcc, from CUDA %s, hides your default toolkit, CUDA %s.",
                      release_of(judge, active), release_of(judge, hidden));
        add_evidence(judge, "PATH leads first to %s, and the default is %s",
                     text_or(active->nvcc, active->path), hidden->path);
        advise_putting_first(judge, hidden);
        return;
    }
}

static void advise_home(Judge *judge, const HomeVariable *home, const char *toolkit) {
    const char *value = text_equals(toolkit, "/usr/lib/nvidia-cuda-toolkit") ? "/usr" : toolkit;
    command_set_variable(judge, home->variable, value);
    if (on_windows(judge)) {
        if (!judge->toolkit || !chosen_for_this_shell(judge)) repair_variable(judge, home->variable, value);
    } else if (!repair_by_using(judge, toolkit_at(judge, toolkit)) && home->state >= HOME_GONE) {
        repair_variable(judge, home->variable, NULL);
    }
}

static void report_invalid_home(Judge *judge, const HomeVariable *home) {
    static const char *const FAULTS[] = {
        [HOME_GONE] = "that folder does not exist",
        [HOME_BIN] = "it must name the toolkit's folder, not the bin inside it",
        [HOME_LIST] = "it takes one folder, not a list",
        [HOME_QUOTED] = "the quotes are part of its value",
        [HOME_OTHER] = "that folder has no bin/nvcc",
    };
    const char *meant =
        text_or(judge->toolkit && judge->toolkit->on_path == TRUTH_YES ? judge->toolkit->path : home->toolkit,
                judge->toolkit ? judge->toolkit->path : NULL);
    raise_finding(judge, "env.home-invalid", SEVERITY_WARNING,
                  "%s names no toolkit. nvcc ignores it, but build tools such as PyTorch's trust it.",
                  home->variable);
    add_evidence(judge, "%s is '%s': %s", home->variable, home->value, FAULTS[home->state]);
    add_advice(judge, "Correct it, here and wherever it is set:");
    advise_home(judge, home, meant);
}

void check_homes(Judge *judge) {
    const Toolkit *active = judge->toolkit;
    VEC_EACH (const HomeVariable, home, judge->snapshot->homes) {
        if (home->state >= HOME_GONE) report_invalid_home(judge, home);
        const Toolkit *named = home->state == HOME_TOOLKIT ? toolkit_at(judge, home->toolkit) : NULL;
        if (!named || !active || named == active || text_equals(active->selected_by, "--toolkit")) continue;
        /* There the variable is right and PATH wrong, which has its finding. */
        if (named->is_default && findings_find(judge->findings, "env.shadowed")) continue;
        raise_finding(judge, "env.home-mismatch", SEVERITY_WARNING,
                      "%s and %s name different toolkits, so build tools will mix them.", home->variable,
                      text_or(active->selected_by, "PATH"));
        add_evidence(judge, "%s is '%s', which is CUDA %s", home->variable, home->value,
                     release_of(judge, named));
        add_evidence(judge, "%s leads to CUDA %s in %s", text_or(active->selected_by, "PATH"),
                     release_of(judge, active), active->path);
        add_advice(judge, "Make them agree, here and wherever it is set:");
        advise_home(judge, home, active->path);
    }
}

static void check_use_default(Judge *judge) {
    const Toolkit *active = judge->toolkit;
    if (!active || active->use_default || text_equals(active->selected_by, "--toolkit") ||
        chosen_for_this_shell(judge))
        return;
    VEC_EACH (const Toolkit, preferred, judge->snapshot->toolkits) {
        if (!preferred->use_default) continue;
        raise_finding(judge, "env.pin-mismatch", SEVERITY_WARNING,
                      "Your default is CUDA %s, and this shell builds with %s.", release_of(judge, preferred),
                      release_of(judge, active));
        add_evidence(judge, "'cudaenv use' chose %s, and %s leads to %s", preferred->path,
                     text_or(active->selected_by, "PATH"), active->path);
        advise_putting_first(judge, preferred);
    }
}

void check_pin(Judge *judge) {
    const Pin *pin = judge->snapshot->pin;
    const Toolkit *active = judge->toolkit, *pinned = NULL;
    if (!pin) {
        check_use_default(judge);
        return;
    }
    if (pin->problem) {
        raise_finding(judge, "env.pin-mismatch", SEVERITY_WARNING,
                      "This project's pin cannot be read, so it is ignored.");
        add_evidence(judge, "%s %s", pin->file, pin->problem);
        add_advice(judge, "Give it one line with a version, such as 12.4.");
        return;
    }
    if (!active || text_equals(active->selected_by, "--toolkit") || !version_known(active->version) ||
        toolkit_is_version(judge->manifests, active, pin->version))
        return;
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (toolkit_is_version(judge->manifests, toolkit, pin->version)) pinned = toolkit;
    raise_finding(judge, "env.pin-mismatch", SEVERITY_WARNING,
                  "This project pins CUDA %s, and this shell builds with %s.", pin->version.text,
                  active->version.text);
    add_evidence(judge, "the pin is in %s", pin->file);
    if (pinned) {
        advise_putting_first(judge, pinned);
        return;
    }
    bool installable = cudaenv_can_install(judge, pin->version);
    add_advice(judge, "Change the pin, or install CUDA %s%s", pin->version.text, installable ? ":" : ".");
    if (installable) command_install(judge, pin->version, false);
}

void check_stale_entries(Judge *judge) {
    TextList variables = {0};
    VEC_EACH (const StaleEntry, stale, judge->snapshot->stale_entries)
        text_list_add_new(judge->arena, &variables, stale->variable);
    if (!variables.len || on_windows(judge)) return;
    raise_finding(judge, "env.stale-entry", SEVERITY_WARNING, "%s still %s a toolkit that is gone.",
                  text_join(judge->arena, variables, " and "), variables.len > 1 ? "name" : "names");
    VEC_EACH (const StaleEntry, stale, judge->snapshot->stale_entries) {
        add_evidence(judge, "%s has %s, which does not exist", stale->variable, stale->entry);
        add_repair(judge, (Repair){REPAIR_DROP_IF_GONE, stale->variable, .wrong = stale->entry});
    }
    add_advice(judge, "Delete it from the profile that sets it. For this terminal:");
    VEC_EACH (const Text, variable, variables) command_drop_from_path(judge, *variable, NULL);
}

static void report_unknown_libraries(Judge *judge, const Toolkit *toolkit) {
    raise_finding(judge, "env.library-path", SEVERITY_INFO,
                  "The loader does not know the toolkit's shared libraries. Plain nvcc builds work; "
                  "programs that use cuBLAS and the like will not start.");
    add_evidence(judge, "it finds no %s, which is in %s", toolkit->cudart_name, toolkit->lib);
    if (text_equals(toolkit->origin, "distribution")) {
        add_advice(judge, "Its packages tell the loader of them. Refresh its cache:");
        add_command(judge, "sudo ldconfig");
        return;
    }
    add_advice(judge, "If you need them, switch to it, so that what you link from then on finds them:");
    command_switch_to(judge, toolkit);
    repair_by_using(judge, toolkit);
}

static void report_older_libraries(Judge *judge, const Toolkit *toolkit) {
    const SharedLibrary *found = &toolkit->cudart;
    const char *folder = path_parent(judge->arena, found->path);
    raise_finding(judge, "env.library-shadowed", SEVERITY_WARNING,
                  "Programs built with CUDA %s would load the older libraries of CUDA %s.",
                  judge->traits.release.text, version_prefix(found->version, 2).text);
    add_evidence(judge, "LD_LIBRARY_PATH leads first to %s", found->path);
    add_advice(judge, "Take that folder off it, and give it only to the programs that need it:");
    add_suspect(judge, "LD_LIBRARY_PATH", folder);
    command_drop_from_path(judge, "LD_LIBRARY_PATH", folder);
    /* Programs may start only through that folder, unless the loader has another with the same names. */
    if (text_equals(toolkit->origin, "distribution"))
        add_repair(judge, (Repair){REPAIR_DROP, "LD_LIBRARY_PATH", .wrong = folder});
}

void check_runtime_library(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    if (!toolkit || !toolkit->lib || !toolkit->cudart_name || on_windows(judge)) return;
    const SharedLibrary *found = &toolkit->cudart;
    const char *run_path = snapshot_variable(judge->snapshot, RUN_PATH_VARIABLE);
    /* Conda's compilers, wheels and a switch record where the libraries are in what they build. */
    bool finds_its_own = text_equals(toolkit->origin, "conda") || text_equals(toolkit->origin, "pip") ||
                         (run_path && path_is_within(judge->arena, run_path, toolkit->path));
    if (found->state == LIBRARY_ABSENT && !finds_its_own) report_unknown_libraries(judge, toolkit);
    else if (text_equals(found->via, "LD_LIBRARY_PATH") && found->path &&
             version_before(found->version, judge->traits.release))
        report_older_libraries(judge, toolkit);
}

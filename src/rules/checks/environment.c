/* Variables and search paths that lead astray. */
#include "rules/checks/checks.h"

#include "base/path.h"
#include "base/pattern.h"
#include "model/choice.h"
#include "rules/checks/remedies.h"
#include "rules/checks/windows.h"

static const Toolkit *toolkit_at(const Judge *judge, const char *path) {
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (path_equals(judge->arena, toolkit->path, path)) return toolkit;
    return NULL;
}

/* For a finding whose fix has the advice put-first. */
static void raise_for_switch(Judge *judge, const char *cause, Severity severity, const Toolkit *toolkit) {
    const Toolkit *active = judge->toolkit;
    with_toolkit_to_use(judge, toolkit);
    Finding *finding = raise_finding(judge->out, cause, severity);
    repair_by_using(judge, toolkit);
    if (active && active != toolkit && active->nvcc)
        add_suspect(judge->arena, finding, "PATH", path_parent(judge->arena, active->nvcc));
}

void check_temp_folder(Judge *judge) {
    if (judge->host->temp.problem && judge->toolkit && !on_windows(judge))
        raise_finding(judge->out, "env.temp-unusable/linux", SEVERITY_ERROR);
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
    WITH(judge->out,
         {"has_tilde", .flag = pattern_matches("(?:^|:)~/", snapshot_variable(snapshot, "PATH"))});
    if (!modules->len) {
        raise_for_switch(judge, "env.nvcc-not-on-path/installed",
                         only_a_wheel ? SEVERITY_INFO : SEVERITY_WARNING, best);
        return;
    }
    if (best) with_toolkit_to_use(judge, best);
    WITH(judge->out, {"newest_module", .text = modules->items[0]});
    raise_finding(judge->out, "env.nvcc-not-on-path/installed", SEVERITY_WARNING);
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
        raise_for_switch(judge, "env.shadowed/default", SEVERITY_WARNING, hidden);
        return;
    }
}

/* `toolkit` is the one that the variable should name, or NULL. */
static void report_home(Judge *judge, const char *cause, const HomeVariable *home, const char *toolkit) {
    const char *value = text_equals(toolkit, "/usr/lib/nvidia-cuda-toolkit") ? "/usr" : toolkit;
    WITH(judge->out, {"home", .record = {&home_type, home}}, {"right_value", .text = value});
    raise_finding(judge->out, cause, SEVERITY_WARNING);
    if (on_windows(judge)) {
        if (!judge->toolkit || !chosen_for_this_shell(judge)) repair_variable(judge, home->variable, value);
    } else if (!repair_by_using(judge, toolkit_at(judge, toolkit)) && home->state >= HOME_GONE) {
        repair_variable(judge, home->variable, NULL);
    }
}

static void report_invalid_home(Judge *judge, const HomeVariable *home) {
    const char *meant =
        text_or(judge->toolkit && judge->toolkit->on_path == TRUTH_YES ? judge->toolkit->path : home->toolkit,
                judge->toolkit ? judge->toolkit->path : NULL);
    report_home(judge, "env.home-invalid/set", home, meant);
}

void check_homes(Judge *judge) {
    const Toolkit *active = judge->toolkit;
    VEC_EACH (const HomeVariable, home, judge->snapshot->homes) {
        if (home->state >= HOME_GONE) report_invalid_home(judge, home);
        const Toolkit *named = home->state == HOME_TOOLKIT ? toolkit_at(judge, home->toolkit) : NULL;
        if (!named || !active || named == active || text_equals(active->selected_by, "--toolkit")) continue;
        /* There the variable is right and PATH wrong, which has its finding. */
        if (named->is_default && found_so_far(judge, "env.shadowed")) continue;
        WITH(judge->out, {"home_cuda", .version = version_prefix(named->version, 2)});
        report_home(judge, "env.home-mismatch/set", home, active->path);
    }
}

static void check_use_default(Judge *judge) {
    const Toolkit *active = judge->toolkit;
    if (!active || active->use_default || text_equals(active->selected_by, "--toolkit") ||
        chosen_for_this_shell(judge))
        return;
    VEC_EACH (const Toolkit, preferred, judge->snapshot->toolkits)
        if (preferred->use_default)
            raise_for_switch(judge, "env.pin-mismatch/default", SEVERITY_WARNING, preferred);
}

void check_pin(Judge *judge) {
    const Pin *pin = judge->snapshot->pin;
    const Toolkit *active = judge->toolkit, *pinned = NULL;
    if (!pin) {
        check_use_default(judge);
        return;
    }
    if (pin->problem) {
        raise_finding(judge->out, "env.pin-mismatch/unreadable", SEVERITY_WARNING);
        return;
    }
    if (!active || text_equals(active->selected_by, "--toolkit") || !version_known(active->version) ||
        toolkit_is_version(judge->manifests, active, pin->version))
        return;
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (toolkit_is_version(judge->manifests, toolkit, pin->version)) pinned = toolkit;
    WITH(judge->out, {"installable", .flag = cudaenv_can_install(judge, pin->version)});
    if (pinned) raise_for_switch(judge, "env.pin-mismatch/pin", SEVERITY_WARNING, pinned);
    else raise_finding(judge->out, "env.pin-mismatch/pin", SEVERITY_WARNING);
}

void check_stale_entries(Judge *judge) {
    TextList variables = {0};
    VEC_EACH (const StaleEntry, stale, judge->snapshot->stale_entries)
        text_list_add_new(judge->arena, &variables, stale->variable);
    if (!variables.len || on_windows(judge)) return;
    WITH(judge->out, {"first", .text = variables.items[0]},
         {"second", .text = variables.len > 1 ? variables.items[1] : NULL});
    raise_finding(judge->out, "env.stale-entry/linux", SEVERITY_WARNING);
    VEC_EACH (const StaleEntry, stale, judge->snapshot->stale_entries) {
        add_evidence(judge->out, "%s has %s, which does not exist", stale->variable, stale->entry);
        add_repair(judge, (Repair){REPAIR_DROP_IF_GONE, stale->variable, .wrong = stale->entry});
    }
}

static void report_unknown_libraries(Judge *judge, const Toolkit *toolkit) {
    with_toolkit_to_use(judge, toolkit);
    raise_finding(judge->out, "env.library-path/toolkit", SEVERITY_INFO);
    if (!text_equals(toolkit->origin, "distribution")) repair_by_using(judge, toolkit);
}

static void report_older_libraries(Judge *judge, const Toolkit *toolkit) {
    const SharedLibrary *found = &toolkit->cudart;
    const char *folder = path_parent(judge->arena, found->path);
    WITH(judge->out, {"folder", .text = folder},
         {"older_cuda", .version = version_prefix(found->version, 2)});
    Finding *finding = raise_finding(judge->out, "env.library-shadowed/toolkit", SEVERITY_WARNING);
    add_suspect(judge->arena, finding, "LD_LIBRARY_PATH", folder);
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

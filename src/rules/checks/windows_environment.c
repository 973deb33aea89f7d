/* Windows' two environments, the saved and the live, and folders that nvcc cannot spell. */
#include "rules/checks/windows.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "rules/checks/advice.h"

#include <string.h>

/* cmd's lines end at 8,191 characters, and vcvarsall.bat adds well over a thousand to Path. */
enum { LONGEST_PATH_FOR_VCVARS = 7000 };

#define VARIABLE_IN_PATH "%[^%;\\\\]+%"

void check_windows_temp(Judge *judge) {
    const TempFolder *temp = &judge->host->temp;
    if (!on_windows(judge) || !temp->problem || !judge->toolkit ||
        findings_find(judge->findings, "env.temp-unusable"))
        return;
    /* Where the system's two code pages agree on those letters, nvcc gets by. */
    if (text_contains(temp->problem, "ASCII"))
        raise_finding(
            judge, "env.temp-unusable", SEVERITY_WARNING,
            "Your own nvcc builds are likely to fail, because of the name of your temporary folder.");
    else
        raise_finding(judge, "env.temp-unusable", SEVERITY_ERROR,
                      "nvcc cannot use the temporary folder, so every build fails.");
    add_evidence(judge, "%s, from TEMP, %s", text_or(temp->path, "it"), temp->problem);
    if (judge->proof->build.status == BUILD_SUCCEEDED)
        add_evidence(judge, "the probes were built in another folder");
    add_advice(judge, "%s another, and keep your projects in a folder with a plain name too:",
               text_contains(temp->problem, "full") ? "Free some space there, or use" : "Use");
    add_command(judge, "New-Item -Force -ItemType Directory 'C:\\Temp'");
    windows_set_variable(judge, "TEMP", "C:\\Temp");
}

void check_toolkit_path(Judge *judge) {
    if (!on_windows(judge) || !judge->toolkit || windows_is_plain(judge->toolkit->path)) return;
    /* The probes use its short name. Where the volume keeps none, they fail as any build would. */
    bool failed =
        judge->proof->build.status == BUILD_FAILED && !windows_is_plain(judge->proof->build.command);
    raise_finding(judge, "toolkit.path-unusable", failed ? SEVERITY_ERROR : SEVERITY_WARNING,
                  "Your own nvcc builds are likely to fail, because of the name of the toolkit's folder.");
    add_evidence(judge, "%s has letters outside ASCII, and nvcc then loses the way to its own parts",
                 judge->toolkit->path);
    if (judge->proof->build.status == BUILD_SUCCEEDED)
        add_evidence(judge, "the probes were built through the folder's short 8.3 name, where it has one");
    add_advice(judge, "Install the toolkit, or the environment that holds it, in a folder with a plain name, "
                      "such as C:\\cuda.");
}

static bool is_unexpandable(const SavedPath *path) {
    return !path->expandable && pattern_matches(VARIABLE_IN_PATH, path->value);
}

static bool is_nvcc_lost(const Judge *judge) {
    return judge->toolkit && judge->toolkit->bin && judge->toolkit->on_path == TRUTH_NO &&
           !judge->snapshot->windows->new_terminal_bin;
}

static bool hides_nvcc(const SavedPath *path) {
    return path->cut_entry || (is_unexpandable(path) && pattern_matches("(?i)%CUDA", path->value));
}

bool saved_path_explains_nvcc(const Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    return facts && is_nvcc_lost(judge) &&
           (hides_nvcc(&facts->machine_path) || hides_nvcc(&facts->user_path));
}

static void check_saved_path(Judge *judge, const SavedPath *path, const char *whose) {
    Arena *arena = judge->arena;
    bool shared = path == &judge->snapshot->windows->machine_path;
    if (is_unexpandable(path)) {
        raise_finding(
            judge, "env.path-not-expandable", SEVERITY_WARNING,
            "%s saved Path holds %%VARIABLES%% that Windows does not expand, so those entries lead nowhere.",
            whose);
        add_evidence(judge, "it has %s and is stored as REG_SZ, not REG_EXPAND_SZ",
                     pattern_capture(arena, "(?:^|;)([^;]*?" VARIABLE_IN_PATH "[^;]*)", path->value));
        add_advice(judge, "Store it with the right type, then sign out and in again:");
        command_edit_saved_path(judge, path, "$path");
        add_repair(judge, (Repair){REPAIR_EXPANDABLE, "Path", .shared = shared});
    }
    if (!path->cut_entry) return;
    Text cut = path->cut_entry;
    const char *expression = path_without(judge, "$path", (TextList){&cut, 1, 1});
    raise_finding(judge, "env.path-truncated", SEVERITY_WARNING,
                  "%s saved Path was cut short at 1,024 characters, which is what setx does.", whose);
    add_evidence(judge, "at that length it breaks off with '%s'", cut);
    if (is_nvcc_lost(judge)) add_evidence(judge, "it no longer leads to nvcc");
    add_advice(
        judge,
        "Remove the fragment. Then add back what your other programs have lost, and never use setx on Path:");
    command_edit_saved_path(judge, path, expression);
    add_repair(judge, (Repair){REPAIR_DROP, "Path", cut, .shared = shared});
    if (!is_nvcc_lost(judge)) return;
    add_advice(judge, "Put CUDA back:");
    windows_prepend_path(judge, judge->toolkit->bin);
    repair_by_using(judge, judge->toolkit);
}

void check_saved_paths(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    if (!facts) return;
    check_saved_path(judge, &facts->machine_path, "The machine's");
    check_saved_path(judge, &facts->user_path, "Your");
}

/* cmd's own complaints come in the system's language, so these go by Path itself. */
static bool has_quotes(const char *path) {
    return text_contains(path, "\"");
}

static bool lacks_system_folder(const char *path) {
    return path && !pattern_matches("(?i):\\\\[^;]*\\\\system32[\\\\\"]*(?:;|$)", path);
}

static bool is_overlong(const char *path) {
    return path && strlen(path) > LONGEST_PATH_FOR_VCVARS;
}

const char *path_fault_for_vcvars(const Judge *judge) {
    const char *path = snapshot_variable(judge->snapshot, "PATH");
    if (is_overlong(path) || text_contains(judge->proof->build.error, "line is too long"))
        return "Path is so long that vcvarsall.bat takes it past the 8,191 characters that cmd allows";
    if (lacks_system_folder(path))
        return "Path lacks Windows' System32, whose reg.exe vcvarsall.bat needs to find the Windows SDK";
    return has_quotes(path) ? "Path has quotation marks in it, which vcvarsall.bat can trip over" : NULL;
}

void advise_path_for_vcvars(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    const SavedPath *saved[] = {&facts->machine_path, &facts->user_path};
    const char *path = snapshot_variable(judge->snapshot, "PATH");
    if (is_overlong(path) || text_contains(judge->proof->build.error, "line is too long")) {
        add_advice(judge, "Remove the entries of Path that you no longer need, then open a new terminal:");
        add_command(judge, "rundll32 sysdm.cpl,EditEnvironmentVariables");
    } else if (lacks_system_folder(path)) {
        add_advice(judge, "Put it back:");
        add_command(judge, "$env:Path += \";$env:SystemRoot\\System32\"");
        if (!lacks_system_folder(environment_get(&(Environment){facts->new_terminal, true}, "Path"))) return;
        add_advice(judge, "And in the saved Path, then sign out and in again:");
        command_edit_saved_path(judge, &facts->machine_path, "'%SystemRoot%\\System32;' + $path");
    } else {
        add_advice(judge, "Take them out, since Windows needs none there:");
        add_command(judge, "$env:Path = $env:Path -replace '\"'");
        for (size_t i = 0; i < COUNT_OF(saved); i++) {
            if (!has_quotes(saved[i]->value)) continue;
            add_advice(judge, "And out of the saved Path, then sign out and in again:");
            command_edit_saved_path(judge, saved[i], "$path -replace '\"'");
        }
    }
}

static bool lists(const Judge *judge, TextList variables, const char *folder) {
    TextList entries = environment_list(judge->arena, &(Environment){variables, true}, "Path");
    VEC_EACH (const Text, entry, entries)
        if (path_equals(judge->arena, *entry, folder)) return true;
    return false;
}

/* Someone who switches toolkits on purpose adds to Path, and leaves the saved entry in it. */
void check_stale_terminal(Judge *judge) {
    const Snapshot *snapshot = judge->snapshot;
    const WindowsFacts *facts = snapshot->windows;
    if (!facts || !facts->new_terminal_bin || lists(judge, snapshot->variables, facts->new_terminal_bin))
        return;
    const char *saved_home = environment_get(&(Environment){facts->new_terminal, true}, "CUDA_PATH");
    /* A build tool may hand its children a Path of its own, with another toolkit; it has seen the rest. */
    bool knows_the_rest = path_equals(judge->arena, saved_home, snapshot_variable(snapshot, "CUDA_PATH"));
    if (knows_the_rest && judge->toolkit && judge->toolkit->on_path == TRUTH_YES) return;
    raise_finding(
        judge, "env.stale-terminal", SEVERITY_WARNING,
        "This terminal was opened before CUDA was installed or changed, and still has the old settings.");
    add_evidence(judge, "the saved Path has %s, and this terminal's does not", facts->new_terminal_bin);
    if (saved_home && !knows_the_rest)
        add_evidence(judge, "CUDA_PATH is saved as '%s', and here it is %s", saved_home,
                     text_or(snapshot_variable(snapshot, "CUDA_PATH"), "not set"));
    add_advice(judge, "Close it, and the editor that it runs in if any, and open a new one. If that does not "
                      "help, sign out and in again.");
}

static void advise_dropping_saved(Judge *judge, const SavedPath *path, TextList gone) {
    TextList saved = {0};
    VEC_EACH (const Text, entry, gone) {
        if (text_contains(path->value, *entry)) VEC_PUSH(judge->arena, saved, *entry);
        if (saved_path_has(judge, path, *entry))
            add_repair(judge, (Repair){REPAIR_DROP_IF_GONE, "Path", *entry,
                                       .shared = path == &judge->snapshot->windows->machine_path});
    }
    if (!saved.len) return;
    add_advice(judge, "And from the saved Path, then sign out and in again:");
    command_edit_saved_path(judge, path, path_without(judge, "$path", saved));
}

void check_windows_stale_entries(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    TextList gone = {0};
    if (!on_windows(judge)) return;
    VEC_EACH (const StaleEntry, stale, judge->snapshot->stale_entries) {
        bool cut = facts && (text_equals(facts->machine_path.cut_entry, stale->entry) ||
                             text_equals(facts->user_path.cut_entry, stale->entry));
        if (!cut) VEC_PUSH(judge->arena, gone, stale->entry);
    }
    if (!gone.len) return;
    raise_finding(judge, "env.stale-entry", SEVERITY_WARNING, "Path still names a toolkit that is gone.");
    VEC_EACH (const Text, entry, gone) add_evidence(judge, "it has %s, which does not exist", *entry);
    add_advice(judge, "Take it out in this terminal:");
    add_command(judge, "$env:Path = %s", path_without(judge, "$env:Path", gone));
    if (!facts) return;
    advise_dropping_saved(judge, &facts->machine_path, gone);
    advise_dropping_saved(judge, &facts->user_path, gone);
}

void check_runtime_dlls(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    const WindowsFacts *facts = judge->snapshot->windows;
    /* Putting nvcc on Path has a finding of its own, whose fix covers the DLLs. */
    if (!facts || !facts->runtime_folder || !toolkit || toolkit->on_path != TRUTH_YES ||
        !toolkit->cudart_name || toolkit->cudart.state != LIBRARY_ABSENT)
        return;
    raise_finding(judge, "env.library-path",
                  text_equals(toolkit->origin, "pip") ? SEVERITY_INFO : SEVERITY_WARNING,
                  "CUDA's DLLs are not on Path. Plain nvcc builds work; programs that use cuBLAS and the "
                  "like will not start.");
    add_evidence(judge, "%s is in %s, and Path has only the folder of nvcc", toolkit->cudart_name,
                 facts->runtime_folder);
    add_advice(judge, "Add that folder too:");
    windows_prepend_path(judge, facts->runtime_folder);
    if (!chosen_for_this_shell(judge))
        add_repair(judge, (Repair){REPAIR_PREPEND, "Path", .value = facts->runtime_folder});
}

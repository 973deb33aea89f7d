/* Windows' two environments, the saved and the live, and folders that nvcc cannot spell. */
#include "rules/checks/windows.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "rules/checks/remedies.h"

#include <string.h>

/* cmd's lines end at 8,191 characters, and vcvarsall.bat adds well over a thousand to Path. */
enum { LONGEST_PATH_FOR_VCVARS = 7000 };

#define VARIABLE_IN_PATH "%[^%;\\\\]+%"

void check_windows_temp(Judge *judge) {
    const TempFolder *temp = &judge->host->temp;
    if (!on_windows(judge) || !temp->problem || !judge->toolkit || found_so_far(judge, "env.temp-unusable"))
        return;
    /* Where the system's two code pages agree on those letters, nvcc gets by. */
    raise_finding(judge->out, "env.temp-unusable/windows",
                  temp->fault == TEMP_NOT_ASCII ? SEVERITY_WARNING : SEVERITY_ERROR);
}

void check_toolkit_path(Judge *judge) {
    if (!on_windows(judge) || !judge->toolkit || windows_is_plain(judge->toolkit->path)) return;
    /* The probes use its short name. Where the volume keeps none, they fail as any build would. */
    bool failed =
        judge->proof->build.status == BUILD_FAILED && !windows_is_plain(judge->proof->build.command);
    raise_finding(judge->out, "toolkit.path-unusable/active", failed ? SEVERITY_ERROR : SEVERITY_WARNING);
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

static void check_saved_path(Judge *judge, const SavedPath *path) {
    Arena *arena = judge->arena;
    bool shared = path == &judge->snapshot->windows->machine_path;
    Value scope = {"scope", .text = shared ? "machine" : "user"};
    if (is_unexpandable(path)) {
        WITH(judge->out, scope,
             {"entry",
              .text = pattern_capture(arena, "(?:^|;)([^;]*?" VARIABLE_IN_PATH "[^;]*)", path->value)});
        raise_finding(judge->out, "env.path-not-expandable/saved", SEVERITY_WARNING);
        add_repair(judge, (Repair){REPAIR_EXPANDABLE, "Path", .shared = shared});
    }
    if (!path->cut_entry) return;
    WITH(judge->out, scope, {"entry", .text = path->cut_entry},
         {"quoted_entry", .code = quote_powershell(arena, path->cut_entry)},
         {"nvcc_is_lost", .flag = is_nvcc_lost(judge)});
    raise_finding(judge->out, "env.path-truncated/saved", SEVERITY_WARNING);
    add_repair(judge, (Repair){REPAIR_DROP, "Path", path->cut_entry, .shared = shared});
    if (is_nvcc_lost(judge)) repair_by_using(judge, judge->toolkit);
}

void check_saved_paths(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    if (!facts) return;
    check_saved_path(judge, &facts->machine_path);
    check_saved_path(judge, &facts->user_path);
}

/* cmd's own complaints come in the system's language, so these go by Path itself. */
static bool has_quotes(const char *path) {
    return text_contains(path, "\"");
}

static bool lacks_system_folder(const char *path) {
    return path && !pattern_matches("(?i):\\\\[^;]*\\\\system32[\\\\\"]*(?:;|$)", path);
}

bool with_path_fault(Judge *judge) {
    const WindowsFacts *facts = judge->snapshot->windows;
    const char *path = snapshot_variable(judge->snapshot, "PATH");
    /* An English cmd says so too. */
    bool overlong = (path && strlen(path) > LONGEST_PATH_FOR_VCVARS) ||
                    text_contains(judge->proof->build.error, "line is too long");
    const char *fault = overlong                    ? "overlong"
                        : lacks_system_folder(path) ? "no-system32"
                        : has_quotes(path)          ? "quotes"
                                                    : NULL;
    if (!fault) return false;
    const char *saved = environment_get(&(Environment){facts->new_terminal, true}, "Path");
    WITH(judge->out, {"path_fault", .text = fault},
         {"saved_lacks_system32", .flag = lacks_system_folder(saved)},
         {"machine_has_quotes", .flag = has_quotes(facts->machine_path.value)},
         {"user_has_quotes", .flag = has_quotes(facts->user_path.value)});
    return true;
}

/* Someone who switches toolkits on purpose adds to Path, and leaves the saved entry in it. */
void check_stale_terminal(Judge *judge) {
    const Snapshot *snapshot = judge->snapshot;
    const WindowsFacts *facts = snapshot->windows;
    if (!facts || !facts->new_terminal_bin) return;
    TextList live = environment_list(judge->arena, &(Environment){snapshot->variables, true}, "Path");
    if (path_list_has(judge->arena, live, facts->new_terminal_bin)) return;
    const char *saved_home = environment_get(&(Environment){facts->new_terminal, true}, "CUDA_PATH");
    /* A build tool may hand its children a Path of its own, with another toolkit; it has seen the rest. */
    bool knows_the_rest = path_equals(judge->arena, saved_home, snapshot_variable(snapshot, "CUDA_PATH"));
    if (knows_the_rest && judge->toolkit && judge->toolkit->on_path == TRUTH_YES) return;
    WITH(judge->out, {"saved_home", .text = knows_the_rest ? NULL : saved_home});
    raise_finding(judge->out, "env.stale-terminal/here", SEVERITY_WARNING);
}

/* As a PowerShell list. With `path`, only the entries that it holds. */
static const char *quoted_entries(const Judge *judge, TextList entries, const SavedPath *path) {
    TextList words = {0};
    VEC_EACH (const Text, entry, entries)
        if (!path || text_contains(path->value, *entry))
            text_list_add_new(judge->arena, &words, quote_powershell(judge->arena, *entry));
    return text_join(judge->arena, words, ", ");
}

static void repair_saved_path(Judge *judge, const SavedPath *path, TextList gone) {
    const WindowsFacts *facts = judge->snapshot->windows;
    VEC_EACH (const Text, entry, gone)
        if (saved_path_has(judge->arena, facts, path, *entry))
            add_repair(judge,
                       (Repair){REPAIR_DROP_IF_GONE, "Path", *entry, .shared = path == &facts->machine_path});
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
    WITH(judge->out, {"gone", .code = quoted_entries(judge, gone, NULL)});
    if (facts)
        WITH(judge->out, {"gone_from_machine", .code = quoted_entries(judge, gone, &facts->machine_path)},
             {"gone_from_user", .code = quoted_entries(judge, gone, &facts->user_path)});
    raise_finding(judge->out, "env.stale-entry/windows", SEVERITY_WARNING);
    VEC_EACH (const Text, entry, gone) add_evidence(judge->out, "it has %s, which does not exist", *entry);
    if (!facts) return;
    repair_saved_path(judge, &facts->machine_path, gone);
    repair_saved_path(judge, &facts->user_path, gone);
}

void check_runtime_dlls(Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    const WindowsFacts *facts = judge->snapshot->windows;
    /* Putting nvcc on Path has a finding of its own, whose fix covers the DLLs. */
    if (!facts || !facts->runtime_folder || !toolkit || toolkit->on_path != TRUTH_YES ||
        !toolkit->cudart_name || toolkit->cudart.state != LIBRARY_ABSENT)
        return;
    raise_finding(judge->out, "env.library-path/dlls",
                  text_equals(toolkit->origin, "pip") ? SEVERITY_INFO : SEVERITY_WARNING);
    if (!chosen_for_this_shell(judge))
        add_repair(judge, (Repair){REPAIR_PREPEND, "Path", .value = facts->runtime_folder});
}

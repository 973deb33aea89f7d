/* Fixes to variables, in PowerShell. */
#include "rules/checks/windows.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "knowledge/msvc_fit.h"

enum { FIRST_WITH_BIN_X64 = 13 };

bool on_windows(const Judge *judge) {
    return judge->host->os == OS_WINDOWS;
}

void needs_admin(Judge *judge) {
    judge->findings.items[judge->findings.len - 1].needs_admin = true;
}

static const char *shell_note(const Finding *finding) {
    static const char ONLY_POWERSHELL[] = "^" FIX_COMMAND_INDENT "(?:[$\\[&]|[A-Z]\\w+-[A-Z]|.*')";
    if (finding->needs_admin && text_contains(finding->fix, "\n" FIX_COMMAND_INDENT))
        return "Paste the commands into PowerShell, opened with a right-click and \"Run as administrator\".";
    return pattern_matches(ONLY_POWERSHELL, finding->fix)
               ? "Paste the commands into PowerShell, not the Command Prompt."
               : NULL;
}

void add_admin_notes(Judge *judge) {
    if (!on_windows(judge)) return;
    VEC_EACH (Finding, finding, judge->findings) {
        const char *note = shell_note(finding);
        if (note) finding->fix = text_format(judge->arena, "%s\n%s", finding->fix, note);
    }
}

const char *windows_equivalent(const char *command) {
    if (text_starts_with(command, "dmesg "))
        return "Get-WinEvent -FilterHashtable @{LogName='System'; ProviderName='" NVIDIA_WINDOWS_SERVICE
               "'} -MaxEvents 20";
    return text_equals(command, "reboot") ? "Restart-Computer" : command;
}

static const char *value_in(TextList variables, const char *name) {
    return environment_get(&(Environment){variables, true}, name);
}

static void set_variable(Judge *judge, const char *name, const char *value, bool always_save) {
    const WindowsFacts *facts = judge->snapshot->windows;
    const char *word = value ? quote_powershell(judge->arena, value) : "$null";
    add_command(judge, "$env:%s = %s", name, word);
    if (!facts) return;
    const char *live = snapshot_variable(judge->snapshot, name), *saved = value_in(facts->new_terminal, name);
    if (!always_save && !text_equals(text_or(live, ""), text_or(saved, ""))) return;
    bool shared = saved && !value_in(facts->user_variables, name);
    /* $null would reach .NET as an empty string, which its later releases save. */
    add_command(judge, "[Environment]::SetEnvironmentVariable('%s', %s, '%s')", name,
                value ? word : "[NullString]::Value", shared ? "Machine" : "User");
    if (shared) needs_admin(judge);
}

void windows_set_variable(Judge *judge, const char *name, const char *value) {
    set_variable(judge, name, value, false);
}

void windows_save_variable(Judge *judge, const char *name, const char *value) {
    set_variable(judge, name, value, true);
}

void command_edit_saved_path(Judge *judge, const SavedPath *path, const char *expression) {
    bool shared = path == &judge->snapshot->windows->machine_path;
    /* Never setx, which cuts the value, nor SetEnvironmentVariable, which would make it a REG_SZ. */
    add_command(judge, "$key = '%s'",
                shared ? "HKLM:\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment"
                       : "HKCU:\\Environment");
    add_command(judge, "$path = (Get-Item $key).GetValue('Path', '', 'DoNotExpandEnvironmentNames')");
    add_command(judge, "Set-ItemProperty $key Path (%s) -Type ExpandString", expression);
    if (shared) needs_admin(judge);
}

const char *path_without(const Judge *judge, const char *list, TextList entries) {
    TextList words = {0};
    VEC_EACH (const Text, entry, entries)
        text_list_add_new(judge->arena, &words, quote_powershell(judge->arena, *entry));
    return text_format(judge->arena, "(%s -split ';' | Where-Object { $_.Trim('\"') -notin %s }) -join ';'",
                       list, text_join(judge->arena, words, ", "));
}

static const char *runtime_folder_name(const Toolkit *toolkit) {
    const char *target = msvc_target_of(toolkit);
    return text_equals(toolkit->origin, "pip") && text_equals(target, "x64") ? "x86_64" : target;
}

/* A toolkit's bin is not enough once its DLLs are in a folder of their own. */
static const char *with_runtime_folder(const Judge *judge, const char *folder) {
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (path_equals(judge->arena, toolkit->bin, folder) &&
            toolkit->version.parts[0] >= FIRST_WITH_BIN_X64)
            return text_format(judge->arena, "%s;%s",
                               path_join(judge->arena, folder, runtime_folder_name(toolkit)), folder);
    return folder;
}

void windows_prepend_path(Judge *judge, const char *folder) {
    const WindowsFacts *facts = judge->snapshot->windows;
    const char *head =
        quote_powershell(judge->arena, text_format(judge->arena, "%s;", with_runtime_folder(judge, folder)));
    add_command(judge, "$env:Path = %s + $env:Path", head);
    if (!facts || path_equals(judge->arena, facts->new_terminal_bin, folder)) return;
    bool rival = machine_path_has_rival(judge, folder);
    add_advice(judge, "To keep it, save it too, then sign out and in again:");
    command_edit_saved_path(judge, rival ? &facts->machine_path : &facts->user_path,
                            text_format(judge->arena, "%s + $path", head));
}

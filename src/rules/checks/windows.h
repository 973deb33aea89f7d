/* The checks that only Windows needs, and Windows' wording of the fixes that other checks share.
 * Each check does nothing for a snapshot of another system. Commands are for PowerShell. */
#pragma once

#include "rules/checks/check.h"

/* windows_driver.c */
void check_windows_device(Judge *judge);
void check_watchdog(Judge *judge);

/* windows_compiler.c */
void check_msvc_present(Judge *judge);
void check_msvc_target(Judge *judge);
void check_msvc_library(Judge *judge);
void check_msvc_environment(Judge *judge);
void check_plain_prompt(Judge *judge);

/* windows_projects.c: what Visual Studio's projects need. */
void check_customizations(Judge *judge);
void check_toolkit_dir(Judge *judge);
void check_visual_assist(Judge *judge);

/* windows_environment.c */
void check_windows_temp(Judge *judge);
void check_toolkit_path(Judge *judge);
void check_saved_paths(Judge *judge);
void check_stale_terminal(Judge *judge);
void check_windows_stale_entries(Judge *judge);
void check_runtime_dlls(Judge *judge);
/* What in this terminal's Path would trip vcvarsall.bat; NULL when nothing would. */
const char *path_fault_for_vcvars(const Judge *judge);
void advise_path_for_vcvars(Judge *judge);
/* Whether a finding about the saved Path already says why nvcc is not on it. */
bool saved_path_explains_nvcc(const Judge *judge);

/* repairs.c */
bool saved_path_has(const Judge *judge, const SavedPath *path, const char *folder);
/* The machine's Path comes first, so only a change there can beat another toolkit on it. */
bool machine_path_has_rival(const Judge *judge, const char *bin);

/* windows_advice.c */
bool on_windows(const Judge *judge);
void needs_admin(Judge *judge);
/* Says which fixes need PowerShell, and which an administrator: there is no sudo. */
void add_admin_notes(Judge *judge);
/* What does the job of a command that was written for Linux, less its "sudo". */
const char *windows_equivalent(const char *command);
/* These change the terminal and, where that is the source of the value, the saved variable. */
void windows_set_variable(Judge *judge, const char *name, const char *value);
void windows_prepend_path(Judge *judge, const char *folder);
/* For a variable that programs started from the Start menu need. */
void windows_save_variable(Judge *judge, const char *name, const char *value);
/* Rewrites a saved Path as `expression`, in which $path is its present value. */
void command_edit_saved_path(Judge *judge, const SavedPath *path, const char *expression);
/* An expression for `list` without these entries. */
const char *path_without(const Judge *judge, const char *list, TextList entries);

/* windows_compiler_advice.c */
/* "Visual Studio 2022 Community, toolset 14.39.33519" */
const char *msvc_label(const Judge *judge, const Compiler *compiler);
void command_open_prompt(Judge *judge, const Compiler *compiler);
void command_modify_studio(Judge *judge, const VisualStudio *studio, const char *component);
/* Adds the C++ workload, with the Windows SDK that it recommends. */
void command_add_workload(Judge *judge, const VisualStudio *studio);
/* Points to an installed toolset that suits the active toolkit, or installs one. */
void advise_msvc(Judge *judge);
/* For a machine with no toolkit yet: the compiler to install before this release. */
void advise_msvc_first(Judge *judge, const Release *release);

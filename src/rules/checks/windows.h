/* The checks that only Windows needs. Each does nothing for a snapshot of another system. */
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
/* Gives the next finding what in this terminal's Path would trip vcvarsall.bat. False when nothing would. */
bool with_path_fault(Judge *judge);
/* Whether a finding about the saved Path already says why nvcc is not on it. */
bool saved_path_explains_nvcc(const Judge *judge);

/* windows_remedies.c */
/* Says which fixes need PowerShell, and which an administrator: there is no sudo. */
void add_powershell_notes(Judge *judge);
/* "toolset 14.39.33519 of Visual Studio 2022 Community" */
const char *msvc_label(const Judge *judge, const Compiler *compiler);
/* Opens a developer prompt with that compiler. */
const char *prompt_command(const Judge *judge, const Compiler *compiler);
/* For the advice msvc: an installed toolset that the toolkit accepts, or one to install. */
void with_msvc_to_use(Judge *judge, const ToolkitTraits *toolkit);

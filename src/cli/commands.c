#include "cli/cli.h"

const Command *const COMMANDS[] = {
    &doctor_command,   &setup_command,       &fix_command,   &undo_command,
    &explain_command,  &build_command,       &check_command, &inspect_command,
    &install_command,  &list_command,        &use_command,   &env_command,
    &exec_command,     &uninstall_command,   &ide_command,   &new_command,
    &mirror_command,   &cache_command,       &apply_command, &report_command,
    &diff_command,     &detect_command,      &probe_command, &compat_command,
    &manifest_command, &completions_command, NULL,
};

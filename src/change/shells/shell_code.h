/* Writes changes to the environment in each shell's language. */
#pragma once

#include "change/shells/switch.h"

typedef enum {
    SHELL_SH,
    SHELL_FISH,
    SHELL_CSH,
    SHELL_POWERSHELL,
    SHELL_CMD,
    SHELL_GITHUB,
    SHELL_MODULEFILE,
} ShellKind;

/* By its own name, or by that of a shell that speaks it, such as zsh. */
bool shell_named(Arena *arena, const char *name, ShellKind *shell, Error *err);

/* For every kind but a modulefile. Fails for a value that the shell cannot hold. */
const char *shell_assignments(Arena *arena, ShellKind shell, Assignments changes, Error *err);
/* A modulefile holds edits instead, since the module system takes them back itself. NULL on failure. */
const char *shell_modulefile(Arena *arena, const Choice *choice, VariableEdits edits, Error *err);
/* Code that switches again whenever the working folder changes, or NULL for a kind that has no way to. */
const char *shell_hook(Arena *arena, ShellKind shell, const char *program);

/* The embedded integration/shell/NAME, with the shell's word for `program` in place of @PROGRAM@. */
const char *shell_template(Arena *arena, ShellKind shell, const char *name, const char *program);
const char *shell_quote(Arena *arena, ShellKind shell, const char *text);

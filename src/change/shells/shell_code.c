#include "change/shells/shell_code.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"

#include <string.h>

/* Statements end in a semicolon where a command substitution may join the lines. */
static const struct {
    const char *names; /* its own first */
    const char *(*quote)(Arena *arena, const char *text);
    const char *set, *unset; /* with {name} and {value} */
    const char *hook;
} SHELLS[] = {
    [SHELL_SH] = {"sh bash zsh dash ksh", quote_sh, "export {name}={value};\n", "unset {name};\n", "hook.sh"},
    [SHELL_FISH] = {"fish", quote_fish, "set -gx {name} {value};\n",
                    "if set -qU {name}; set -gx {name}; else; set -e -g {name}; end;\n", "hook.fish"},
    [SHELL_CSH] = {"csh tcsh", quote_csh, "setenv {name} {value};\n", "unsetenv {name};\n", "hook.csh"},
    [SHELL_POWERSHELL] = {"powershell pwsh", quote_powershell_ascii, "$env:{name} = {value}\n",
                          "$env:{name} = $null\n", "hook.ps1"},
    [SHELL_CMD] = {.names = "cmd", .quote = quote_batch},
    [SHELL_GITHUB] = {.names = "github"},
    [SHELL_MODULEFILE] = {.names = "modulefile", .quote = quote_tcl},
};

bool shell_named(Arena *arena, const char *name, ShellKind *shell, Error *err) {
    TextList own_names = {0};
    for (*shell = SHELL_SH; *shell <= SHELL_MODULEFILE; (*shell)++) {
        TextList names = text_split(arena, SHELLS[*shell].names, " ");
        if (text_list_has(names, text_lower(arena, name))) return true;
        VEC_PUSH(arena, own_names, names.items[0]);
    }
    return error_unknown(arena, "shell", name, own_names, err);
}

const char *shell_quote(Arena *arena, ShellKind shell, const char *text) {
    return SHELLS[shell].quote(arena, text);
}

static const char *statement(Arena *arena, ShellKind shell, const Assignment *change) {
    const char *plain = text_format(arena, "%s=%s", change->name, text_or(change->value, ""));
    if (shell == SHELL_GITHUB) return text_format(arena, "%s\n", plain);
    if (shell == SHELL_CMD) return text_format(arena, "@set %s\r\n", quote_batch(arena, plain));
    const char *named =
        text_replace(arena, change->value ? SHELLS[shell].set : SHELLS[shell].unset, "{name}", change->name);
    return text_replace(arena, named, "{value}", shell_quote(arena, shell, text_or(change->value, "")));
}

/* cmd reads a batch file in the console's code page. */
static const char *in_utf8_code_page(Arena *arena, const char *batch) {
    if (!pattern_matches("[\\x80-\\xFF]", batch)) return batch;
    return text_format(
        arena,
        "@for /f \"tokens=2 delims=:.\" %%%%p in ('chcp') do @set \"CUDAENV_CODE_PAGE=%%%%p\"\r\n"
        "@chcp 65001 >nul\r\n%s@chcp %%CUDAENV_CODE_PAGE%% >nul\r\n@set \"CUDAENV_CODE_PAGE=\"\r\n",
        batch);
}

const char *shell_assignments(Arena *arena, ShellKind shell, Assignments changes, Error *err) {
    Buffer code = {.arena = arena};
    bool by_lines = shell == SHELL_CSH || shell == SHELL_CMD || shell == SHELL_GITHUB;
    VEC_EACH (const Assignment, change, changes) {
        if (by_lines && change->value && strpbrk(change->value, "\r\n")) {
            error_set(err, ERR_FAILED, "%s holds a line end, which this shell cannot be given", change->name);
            error_remedy(err, "take it out of that variable");
            return NULL;
        }
        buffer_add(&code, statement(arena, shell, change));
    }
    return shell == SHELL_CMD ? in_utf8_code_page(arena, buffer_text(&code)) : buffer_text(&code);
}

static const char *module_command(Arena *arena, const VariableEdit *edit) {
    const char *name = edit->name, *value = quote_tcl(arena, edit->value);
    if (edit->kind == EDIT_SET) return text_format(arena, "setenv %s %s", name, value);
    return text_format(arena, "prepend-path %s%s %s", edit->kind == EDIT_PREPEND_WORD ? "--delim \" \" " : "",
                       name, value);
}

const char *shell_modulefile(Arena *arena, const Choice *choice, VariableEdits edits, Error *err) {
    Buffer code = {.arena = arena};
    /* Lmod 8.6 copies prepend-path's value into a Lua string unescaped, and cannot take a pushenv of PATH
     * back. */
    if (!path_is_windows(choice->path) && strpbrk(choice->path, "\"\\")) {
        error_set(err, ERR_FAILED, "Lmod cannot put a folder with \" or \\ in its name on PATH");
        error_remedy(err, "move the toolkit, or install it elsewhere with --prefix");
        error_context(err, "%s", choice->path);
        return NULL;
    }
    buffer_format(&code, "#%%Module1.0\nmodule-whatis \"CUDA %s\"\n", choice->name.text);
    VEC_EACH (const VariableEdit, edit, edits) buffer_format(&code, "%s\n", module_command(arena, edit));
    return buffer_text(&code);
}

const char *shell_template(Arena *arena, ShellKind shell, const char *name, const char *program) {
    const char *template = embedded_file(text_format(arena, "integration/shell/%s", name)).data;
    return text_replace(arena, template, "@PROGRAM@", shell_quote(arena, shell, program));
}

const char *shell_hook(Arena *arena, ShellKind shell, const char *program) {
    if (!SHELLS[shell].hook) return NULL;
    const char *code = shell_template(arena, shell, SHELLS[shell].hook, program);
    /* Invoke-Expression runs each line of a pipe by itself. */
    return shell == SHELL_POWERSHELL ? text_format(arena, "%s\n", text_replace(arena, code, "\n", " "))
                                     : code;
}

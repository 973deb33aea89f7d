#include "cli/completion_table.h"

#include "base/quote.h"

/* A row of the table is written as before_key KEY before_words WORD between WORD... end. */
typedef struct {
    const char *name, *script;
    const char *(*quote)(Arena *arena, const char *text);
    const char *before_key, *before_words, *between, *end;
} Shell;

static const Shell SHELLS[] = {
    {"bash", "integration/completions/cudaenv.bash", quote_sh, "    ", ") row=(", " ", ") ;;\n"},
    {"zsh", "integration/completions/cudaenv.zsh", quote_sh, "    ", ") row=(", " ", ") ;;\n"},
    {"fish", "integration/completions/cudaenv.fish", quote_fish, "        case ", "; printf '%s\\n' ", " ",
     "\n"},
    {"powershell", "integration/completions/cudaenv.ps1", quote_powershell_ascii, "        ", " = @(", ", ",
     ")\n"},
};

static const char *script_for(const Invocation *call, const Shell *shell) {
    Arena *arena = call->arena;
    Buffer rows = {.arena = arena};
    CompletionTable table = completion_table(call);
    VEC_EACH (const CompletionRow, row, table) {
        buffer_format(&rows, "%s%s%s%s", shell->before_key, shell->quote(arena, row->key),
                      shell->before_words, shell->quote(arena, row->also));
        VEC_EACH (const Text, word, row->words)
            buffer_format(&rows, "%s%s", shell->between, shell->quote(arena, *word));
        buffer_add(&rows, shell->end);
    }
    return text_replace(arena, embedded_file(shell->script).data, "{{rows}}\n", buffer_text(&rows));
}

static int run(Invocation *call) {
    Error err;
    const char *name = call->operands.len == 1 ? call->operands.items[0] : NULL;
    if (text_equals_nocase(name, "pwsh")) name = "powershell";
    for (size_t i = 0; i < COUNT_OF(SHELLS); i++)
        if (text_equals_nocase(name, SHELLS[i].name))
            return print_exact(script_for(call, &SHELLS[i]), STATUS_OK);
    if (name)
        error_set(&err, ERR_USAGE, "there are no completions for '%s'", text_shorten(call->arena, name, 80));
    else error_set(&err, ERR_USAGE, "completions needs the name of one shell");
    error_remedy(&err, "choose bash, zsh, fish or powershell");
    return print_error(call->arena, &err);
}

const Command completions_command = {
    .name = "completions",
    .operands = "bash|zsh|fish|powershell",
    .summary = "Print the script that lets a shell complete cudaenv's commands",
    .details = "The Linux packages install it already. Otherwise add its line to the shell's profile:\n"
               "  bash        eval \"$(cudaenv completions bash)\"\n"
               "  zsh         eval \"$(cudaenv completions zsh)\"    (after compinit)\n"
               "  fish        cudaenv completions fish | source\n"
               "  PowerShell  cudaenv completions powershell | Out-String | Invoke-Expression",
    .run = run,
    .flags = NEEDS_MANIFESTS,
};

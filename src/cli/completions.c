/* Each shell's script looks up a table, which is worked out from that of the commands. */
#include "cli/cli.h"

#include "base/pattern.h"
#include "base/quote.h"
#include "change/editors/editors.h"
#include "model/proof.h"

/* What may be typed next. The keys are "cudaenv" for the command, "NAME --" for its options, "NAME --OPTION"
 * for the value of one that has a value, "NAME" for the first operand, and "NAME FIRST" or else "NAME ..."
 * for later ones. */
typedef struct {
    const char *key;
    const char *also; /* what the shell adds itself: files, folders, programs or nothing */
    TextList words;   /* each a word, or word:description */
} CompletionRow;
typedef VEC(CompletionRow) CompletionTable;

/* A placeholder that is neither of these gets file names, as it would with no completion at all. */
#define FOLDER_PLACEHOLDER "^(DIR|PATH)$"
#define TYPED_PLACEHOLDER "^(CODE|FORMAT|HEX|ID|LIST|N|NAME|SECONDS|TIME|URL|VERSION|sm_XY|-)$"

/* The values that a command's help only calls NAME or ID. */
static TextList names_for(const Invocation *call, const char *command) {
    Arena *arena = call->arena;
    TextList names = {0};
    EditorManifest manifest = {0};
    if (text_equals(command, "manifest")) return manifests_names(arena);
    if (text_equals(command, "probe")) return probe_names(arena);
    if (text_equals(command, "fix")) return cause_ids(&call->manifests);
    if (text_equals(command, "ide") && editors_load(arena, &manifest, NULL))
        VEC_EACH (const Editor, editor, manifest.editors)
            text_list_format(arena, &names, "%s:%s", editor->name, editor->title);
    return names;
}

/* `usage` is one word of the help, such as VERSION|latest|auto or [NAME...]. */
static CompletionRow row_for(Arena *arena, const char *key, const char *usage, TextList names) {
    CompletionRow row = {.key = key, .also = "nothing"};
    TextList choices = text_split(arena, usage, "|[].=");
    VEC_EACH (const Text, choice, choices) {
        if (pattern_matches("^[a-z][a-z-]*$", *choice)) VEC_PUSH(arena, row.words, *choice);
        else if (pattern_matches("^(NAME|ID)$", *choice)) row.words = names;
        else if (text_equals(*choice, "COMMAND")) row.also = "programs";
        else if (pattern_matches(FOLDER_PLACEHOLDER, *choice)) {
            if (!text_equals(row.also, "files")) row.also = "folders";
        } else if (!pattern_matches(TYPED_PLACEHOLDER, *choice)) row.also = "files";
    }
    return row;
}

static void add_options(Arena *arena, const Command *command, CompletionTable *table) {
    CompletionRow names = {.key = text_format(arena, "%s --", command->name), .also = "nothing"};
    for (const Option *option = options_of(arena, command); option->name; option++) {
        text_list_format(arena, &names.words, "--%s:%s", option->name, option->help);
        if (!option->argument) continue;
        /* Help that is only a list, as in "text, json or html", names the choices. */
        TextList listed = {0};
        if (pattern_matches("^([a-z]+, )*[a-z]+ or [a-z]+$", option->help))
            listed = text_split(arena, text_replace(arena, option->help, " or ", " "), ", ");
        CompletionRow value = row_for(arena, text_format(arena, "%s --%s", command->name, option->name),
                                      option->argument, listed);
        if (listed.len) value.words = listed;
        VEC_PUSH(arena, *table, value);
    }
    VEC_PUSH(arena, *table, names);
}

/* Operands are written as "A B...", or as forms that each start with an action: "show [NAME] | reset". */
static void add_operands(const Invocation *call, const Command *command, CompletionTable *table) {
    Arena *arena = call->arena;
    TextList names = names_for(call, command->name), firsts = {0};
    const char *usage = text_replace(arena, text_replace(arena, command->operands, "-- ", ""), " | ", "\n");
    TextList forms = text_split(arena, usage, "\n");
    VEC_EACH (const Text, form, forms) {
        TextList words = text_split(arena, *form, " ");
        const char *first = words.items[0], *later = words.items[words.len - 1];
        VEC_PUSH(arena, firsts, first);
        if (words.len == 1 && !text_contains(first, "...")) continue;
        const char *key = text_format(arena, "%s %s", command->name, forms.len > 1 ? first : "...");
        VEC_PUSH(arena, *table,
                 row_for(arena, key, text_starts_with(later, "COMMAND") ? "FILE" : later, names));
    }
    VEC_PUSH(arena, *table, row_for(arena, command->name, text_join(arena, firsts, "|"), names));
}

static CompletionTable completion_table(const Invocation *call) {
    Arena *arena = call->arena;
    CompletionTable table = {0};
    TextList commands = {0};
    for (const Command *const *command = call->commands; *command; command++) {
        text_list_format(arena, &commands, "%s:%s", (*command)->name, (*command)->summary);
        add_options(arena, *command, &table);
        if ((*command)->operands) add_operands(call, *command, &table);
    }
    VEC_PUSH(arena, table, ((CompletionRow){"help", "nothing", commands}));
    VEC_PUSH(arena, commands, "help:Show a command's options");
    VEC_PUSH(arena, table, ((CompletionRow){"cudaenv", "nothing", commands}));
    return table;
}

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
    const char *name = call->operands.len == 1 ? call->operands.items[0] : NULL;
    if (text_equals_nocase(name, "pwsh")) name = "powershell";
    for (size_t i = 0; i < COUNT_OF(SHELLS); i++)
        if (text_equals_nocase(name, SHELLS[i].name))
            return print_exact(script_for(call, &SHELLS[i]), STATUS_OK);
    const char *fault = name ? text_format(call->arena, "there are no completions for '%s'",
                                           text_shorten(call->arena, name, 80))
                             : "completions needs the name of one shell";
    return print_usage_error(call, "%s; choose bash, zsh, fish or powershell", fault);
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

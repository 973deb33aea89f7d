#include "cli/completion_table.h"

#include "base/pattern.h"
#include "change/editors/editors.h"
#include "model/proof.h"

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
            VEC_PUSH(arena, names, text_format(arena, "%s:%s", editor->name, editor->title));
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
        VEC_PUSH(arena, names.words, text_format(arena, "--%s:%s", option->name, option->help));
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

CompletionTable completion_table(const Invocation *call) {
    Arena *arena = call->arena;
    CompletionTable table = {0};
    TextList commands = {0};
    for (const Command *const *command = call->commands; *command; command++) {
        VEC_PUSH(arena, commands, text_format(arena, "%s:%s", (*command)->name, (*command)->summary));
        add_options(arena, *command, &table);
        if ((*command)->operands) add_operands(call, *command, &table);
    }
    VEC_PUSH(arena, table, ((CompletionRow){"help", "nothing", commands}));
    VEC_PUSH(arena, commands, "help:Show a command's options");
    VEC_PUSH(arena, table, ((CompletionRow){"cudaenv", "nothing", commands}));
    return table;
}

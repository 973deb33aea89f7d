#include "cli/cli.h"

#include <string.h>

static const char *const FORMAT_NAMES[] = {"text", "json", "markdown", "html", "junit", "prometheus", "csv"};

static size_t format_count(const Command *command) {
    return 1U + (command->flags & TABULATES   ? FORMAT_CSV
                 : command->flags & PUBLISHES ? FORMAT_PROMETHEUS
                                              : FORMAT_JSON);
}

static const char *format_choices(Arena *arena, const Command *command) {
    size_t last = format_count(command) - 1;
    return text_format(arena, "%s or %s",
                       text_join(arena, (TextList){(Text *)FORMAT_NAMES, last, last}, ", "),
                       FORMAT_NAMES[last]);
}

const Option *options_of(Arena *arena, const Command *command) {
    VEC(Option) all = {0};
    for (const Option *option = command->options; option && option->name; option++)
        VEC_PUSH(arena, all, *option);
    if (command->flags & CHANGES) {
        VEC_PUSH(arena, all, ((Option){"dry-run", NULL, "show what would change, and change nothing"}));
        VEC_PUSH(arena, all, ((Option){"yes", NULL, "ask no questions"}));
    }
    if (command->flags & REPORTS) {
        VEC_PUSH(arena, all, ((Option){"format", "FORMAT", format_choices(arena, command)}));
        VEC_PUSH(arena, all, ((Option){"json", NULL, "short for --format json"}));
    }
    VEC_PUSH(arena, all, ((Option){"help", NULL, "show this help"}));
    VEC_PUSH(arena, all, (Option){0});
    return all.items;
}

/* `word` is as typed, and `name` without its value. */
static bool no_such_option(const Command *command, const Invocation *call, const char *word, const char *name,
                           Error *err) {
    Arena *arena = call->arena;
    TextList names = {0};
    for (const Option *option = options_of(arena, command); option->name; option++)
        text_list_format(arena, &names, "--%s", option->name);
    const char *near = text_nearest(name, names);
    error_set(err, ERR_USAGE, "%s has no option '%s'", command->name, text_shorten(arena, name, 80));
    if (call->operands.len && text_starts_with(command->operands, "-- "))
        return error_remedy(err, "put -- before the command, as in 'cudaenv %s -- %s %s'", command->name,
                            text_shorten(arena, call->operands.items[0], 80), text_shorten(arena, word, 80));
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "see 'cudaenv %s --help'", command->name);
}

static const Option *option_named(const Option *options, const char *name) {
    while (options->name && !text_equals(options->name, name)) options++;
    return options->name ? options : NULL;
}

/* Not with getopt_long, which takes abbreviations that a later release's new flag could make ambiguous. */
static bool read_words(const Command *command, const Option *options, TextList words, Invocation *call,
                       Error *err) {
    Arena *arena = call->arena;
    bool only_operands = false;
    for (size_t i = 0; i < words.len; i++) {
        const char *word = words.items[i];
        if (only_operands || word[0] != '-' || !word[1] ||
            (command->flags & TAKES_DEFINITIONS && word[1] == 'D')) {
            call->after_dashes += only_operands;
            VEC_PUSH(arena, call->operands, word);
            continue;
        }
        only_operands = text_equals(word, "--");
        if (only_operands) continue;
        if (text_equals(word, "-h")) word = "--help";
        const char *name = slice_copy(arena, (Slice){word, strcspn(word, "=")}),
                   *value = word[strlen(name)] ? word + strlen(name) + 1 : NULL;
        const Option *option = name[1] == '-' ? option_named(options, name + 2) : NULL;
        if (!option) return no_such_option(command, call, word, name, err);
        if (!option->argument && value) return error_set(err, ERR_USAGE, "%s takes no value", name);
        if (option->argument && !value) {
            if (++i == words.len || text_starts_with(words.items[i], "--"))
                return error_set(err, ERR_USAGE, "%s needs a value, as in %s %s", name, name,
                                 option->argument);
            value = words.items[i];
        }
        VEC_PUSH(arena, call->options, ((GivenOption){option->name, text_or(value, "")}));
    }
    return true;
}

static bool read_format(const Command *command, Invocation *call, Error *err) {
    VEC_EACH (const GivenOption, given, call->options) {
        if (text_equals(given->name, "json")) call->format = FORMAT_JSON;
        if (!text_equals(given->name, "format")) continue;
        size_t format = 0;
        while (format < format_count(command) && !text_equals_nocase(given->value, FORMAT_NAMES[format]))
            format++;
        call->format = (Format)format;
        if (format < format_count(command)) continue;
        error_set(err, ERR_USAGE, "%s has no format '%s'", command->name, given->value);
        return error_remedy(err, "choose %s", format_choices(call->arena, command));
    }
    call->json = call->format == FORMAT_JSON;
    return true;
}

/* A command with no --timeout passes over a CUDAENV_TIMEOUT that is wrong. */
static bool read_timeout(const Option *options, Invocation *call, Error *err) {
    enum { DEFAULT_S = 30, LONGEST_S = 3600 };
    const char *given =
        text_or(option_value(call, "timeout"), text_or(environment_get(&call->env, "CUDAENV_TIMEOUT"), NULL));
    if (text_to_int(given, &call->timeout_s) && call->timeout_s >= 1 && call->timeout_s <= LONGEST_S)
        return true;
    call->timeout_s = DEFAULT_S;
    if (!given || !option_named(options, "timeout")) return true;
    error_set(err, ERR_USAGE, "'%s' is no number of seconds from 1 to %d", given, LONGEST_S);
    return error_context(err, "%s", option_value(call, "timeout") ? "--timeout" : "CUDAENV_TIMEOUT");
}

bool arguments_parse(const Command *command, TextList words, Invocation *call, Error *err) {
    const Option *options = options_of(call->arena, command);
    if (!read_words(command, options, words, call, err)) return false;
    if (call->operands.len && !command->operands) {
        error_set(err, ERR_USAGE, "%s takes no argument '%s'", command->name, call->operands.items[0]);
        return error_remedy(err, "see 'cudaenv %s --help'", command->name);
    }
    return read_format(command, call, err) && read_timeout(options, call, err);
}

const char *option_value(const Invocation *call, const char *name) {
    const char *value = NULL;
    VEC_EACH (const GivenOption, given, call->options)
        if (text_equals(given->name, name)) value = given->value;
    return value;
}

TextList option_values(const Invocation *call, const char *name) {
    TextList values = {0};
    VEC_EACH (const GivenOption, given, call->options)
        if (text_equals(given->name, name)) text_list_add_new(call->arena, &values, given->value);
    return values;
}

bool options_exclude(const Invocation *call, const char *one, const char *other, Error *err) {
    if (!option_value(call, one) || !option_value(call, other)) return true;
    error_set(err, ERR_USAGE, "--%s and --%s do not go together", one, other);
    return error_remedy(err, "leave one out");
}

/* CMake's variables, and the commands that only set them. */
#include "facts/project/cmake.h"

#include "base/path.h"

#include <string.h>

const char *cmake_get(const Scope *scope, const char *name) {
    for (; scope; scope = scope->parent) {
        const char *value = map_get(&scope->variables, name);
        if (value) return value;
    }
    return NULL;
}

const char *cmake_copy(Cmake *cmake, const char *name) {
    const char *value = cmake_get(cmake->scope, name);
    return value && project_spend(cmake->project, strlen(value)) ? text_copy(cmake->arena, value) : NULL;
}

/* Lists that are rebuilt under conditions double each time, and of what is uncertain in them
 * only CUDA sources are of use. */
static const char *without_uncertain_items(Cmake *cmake, const char *list) {
    enum { LONGEST_UNCERTAIN_LIST = 2048 };
    if (is_certain(list) || strlen(list) < LONGEST_UNCERTAIN_LIST) return list;
    TextList items = text_split(cmake->arena, list, ";"), kept = {0};
    project_spend(cmake->project, 48 * items.len);
    Map seen = {.arena = cmake->arena};
    VEC_EACH (const Text, item, items)
        if (is_certain(*item) || (text_ends_with(*item, ".cu") && map_add(&seen, *item)))
            VEC_PUSH(cmake->arena, kept, *item);
    map_free(&seen);
    VEC_PUSH(cmake->arena, kept, UNKNOWN);
    return text_join(cmake->arena, kept, ";");
}

static void cmake_set(Cmake *cmake, Scope *scope, const char *name, const char *value) {
    Arena *arena = cmake->arena;
    if (cmake->undecided_conditions > scope->undecided_conditions || text_contains(name, MAYBE)) {
        name = without_maybe(arena, name);
        value = either_value(arena, text_or(cmake_get(scope, name), ""), value,
                             text_contains(name, "CMAKE_") && text_contains(name, "FLAGS") ? " " : ";");
        if (!*value) value = MAYBE;
    }
    if (project_spend(cmake->project, 2 * strlen(value)))
        map_set(&scope->variables, name, without_uncertain_items(cmake, value));
}

/* Expands up to the end or, inside a reference, its "}". */
static const char *expand_until(Cmake *cmake, const char **at, int depth) {
    Buffer result = {.arena = cmake->arena};
    const char *text = *at;
    while (*text && (!depth || *text != '}')) {
        size_t opening = text_starts_with(text, "${") ? 2 : text_starts_with(text, "$ENV{") ? 5 : 0;
        if (opening && depth < PROJECT_MAX_NESTING) {
            text += opening;
            const char *name = expand_until(cmake, &text, depth + 1);
            const char *value = opening == 2 ? cmake_get(cmake->scope, name) : NULL;
            buffer_add(&result, value && project_spend(cmake->project, 2 * strlen(value)) ? value : UNKNOWN);
            text += *text != 0;
        } else if (*text == '\\' && text[1]) {
            buffer_add_slice(&result, strchr("nt\n\r", text[1]) ? slice_of(" ") : (Slice){text + 1, 1});
            text += 2;
        } else {
            size_t len = 1 + strcspn(text + 1, "$\\}");
            buffer_add_slice(&result, (Slice){text, len});
            text += len;
        }
    }
    *at = text;
    return buffer_text(&result);
}

const char *cmake_expand(Cmake *cmake, const char *text) {
    if (!project_spend(cmake->project, strlen(text))) return UNKNOWN;
    return strpbrk(text, "$\\") ? expand_until(cmake, &text, 0) : text;
}

TextList cmake_arguments(Cmake *cmake, const Call *call) {
    TextList all = {0};
    VEC_EACH (const Argument, argument, call->arguments) {
        const char *value = argument->raw ? argument->text : cmake_expand(cmake, argument->text);
        if (argument->quoted) {
            VEC_PUSH(cmake->arena, all, value);
            continue;
        }
        TextList items = text_split(cmake->arena, value, ";");
        if (project_spend(cmake->project, 48 * items.len)) text_list_add_all(cmake->arena, &all, items);
    }
    return all;
}

const char *cmake_list(Arena *arena, TextList arguments, size_t first) {
    return first < arguments.len
               ? text_join(arena, (TextList){arguments.items + first, arguments.len - first, 0}, ";")
               : "";
}

static void set_variable(Cmake *cmake, TextList arguments) {
    const char *name = arguments.items[0];
    Scope *scope = cmake->scope;
    size_t end = 1;
    while (end < arguments.len && !is_one_of(arguments.items[end], "CACHE PARENT_SCOPE")) end++;
    const char *value = cmake_list(cmake->arena, (TextList){arguments.items, end, 0}, 1);
    options_note_mention(cmake->project, name, value, cmake->place);
    if (end < arguments.len && *arguments.items[end] == 'P') {
        if (!scope->parent) return;
        /* The scope in hand keeps the value that it had. */
        map_set(&scope->variables, name, text_or(cmake_get(scope, name), MAYBE));
        scope = scope->parent;
    } else if (end < arguments.len) {
        /* The user's -D beats it, and so does the value that enabling a language has cached. */
        const char *before = cmake_copy(cmake, name);
        while (scope->parent) scope = scope->parent;
        if (!text_list_has(arguments, "FORCE"))
            value = before && *before ? before
                                      : text_format(cmake->arena, "%s%s", *value ? "" : UNKNOWN,
                                                    as_maybe(cmake->arena, value));
    }
    cmake_set(cmake, scope, name, value);
}

static void append(Cmake *cmake, const char *name, const char *separator, const char *more) {
    Arena *arena = cmake->arena;
    Scope *scope = cmake->scope;
    const char *before = text_or(cmake_get(scope, name), "");
    bool uncertain = cmake->undecided_conditions > scope->undecided_conditions;
    options_note_mention(cmake->project, name, more, cmake->place);
    /* A list that a loop builds grows in place, and is set anew only when it has doubled. */
    Buffer *grown = map_get(&scope->grown, name);
    const char *tail = text_format(arena, "%s%s", *before ? separator : "", more),
               *marked = uncertain ? as_maybe(arena, tail) : tail;
    if (grown && before == grown->data && grown->len + strlen(marked) < grown->cap &&
        (!uncertain || *separator)) {
        if (project_spend(cmake->project, 4 * strlen(marked))) buffer_add(grown, marked);
        return;
    }
    cmake_set(cmake, scope, name, text_format(arena, "%s%s", before, tail));
    const char *after = map_get(&scope->variables, name);
    if (!after || !project_spend(cmake->project, 2 * strlen(after))) return;
    grown = ARENA_NEW(arena, Buffer);
    grown->arena = arena;
    buffer_add(grown, after);
    map_set(&scope->grown, name, grown);
    map_set(&scope->variables, name, grown->data);
}

void cmake_define(Cmake *cmake, const char *name, const char *value) {
    map_set(&cmake->scope->variables, name, value);
}

static void change_list(Cmake *cmake, TextList arguments) {
    const char *how = arguments.items[0], *name = arguments.items[1];
    if (is_one_of(how, "APPEND PREPEND")) append(cmake, name, ";", cmake_list(cmake->arena, arguments, 2));
    else if (is_one_of(how, "REMOVE_ITEM REMOVE_AT FILTER"))
        cmake_set(cmake, cmake->scope, name,
                  as_maybe(cmake->arena, text_or(cmake_get(cmake->scope, name), "")));
    else if (is_one_of(how, "LENGTH GET FIND JOIN SUBLIST"))
        cmake_define(cmake, arguments.items[arguments.len - 1], UNKNOWN);
    else if (!is_one_of(how, "SORT REVERSE REMOVE_DUPLICATES"))
        VEC_EACH (const Text, argument, arguments)
            if (cmake_get(cmake->scope, *argument)) cmake_define(cmake, *argument, UNKNOWN);
}

static void change_string(Cmake *cmake, TextList arguments) {
    const char *how = arguments.items[0];
    size_t output = is_one_of(how, "PREPEND CONCAT") ? 1
                    : text_equals(how, "JOIN")       ? 2
                    : text_equals(how, "REPLACE")    ? 3
                    : text_equals(how, "REGEX")      ? (text_equals(arguments.items[1], "REPLACE") ? 4 : 3)
                                                     : arguments.len - 1;
    if (text_equals(how, "APPEND"))
        append(cmake, arguments.items[1], "",
               text_join(cmake->arena, (TextList){arguments.items + 2, arguments.len - 2, 0}, ""));
    else if (text_equals(how, "TOLOWER") && arguments.len == 3)
        cmake_set(cmake, cmake->scope, arguments.items[2], text_lower(cmake->arena, arguments.items[1]));
    else if (output < arguments.len) cmake_define(cmake, arguments.items[output], UNKNOWN);
}

static void glob(Cmake *cmake, const char *pattern, bool recursive, TextList *found) {
    Arena *arena = cmake->arena;
    ProjectReader *project = cmake->project;
    const char *path = is_certain(pattern) && !strpbrk(pattern, "?[")
                           ? project_resolve(project, cmake->folder, pattern)
                           : NULL;
    const char *base = path ? path_parent(arena, path) : NULL;
    if (!path || strchr(base, '*') || (recursive && !path_is_within(arena, base, project->result.root))) {
        VEC_PUSH(arena, *found, UNKNOWN);
        return;
    }
    const char *prefix = path_join(arena, base, "");
    TextList folders = {0};
    VEC_PUSH(arena, folders, base);
    if (recursive && project_spend(project, project->folders.len))
        VEC_EACH (const Text, folder, project->folders)
            if (text_starts_with(*folder, prefix)) VEC_PUSH(arena, folders, *folder);
    VEC_EACH (const Text, folder, folders) {
        TextList files;
        if (!project_glob(project, *folder, path_name(path), &files)) {
            VEC_PUSH(arena, *found, UNKNOWN);
            return;
        }
        text_list_add_all(arena, found, files);
    }
}

static void find_files(Cmake *cmake, TextList arguments) {
    TextList found = {0};
    for (size_t i = 2; i < arguments.len; i++) {
        if (is_one_of(arguments.items[i], "RELATIVE LIST_DIRECTORIES")) i++;
        else if (!is_one_of(arguments.items[i], "CONFIGURE_DEPENDS FOLLOW_SYMLINKS"))
            glob(cmake, arguments.items[i], text_equals(arguments.items[0], "GLOB_RECURSE"), &found);
    }
    cmake_set(cmake, cmake->scope, arguments.items[1], cmake_list(cmake->arena, found, 0));
}

static void take_name_part(Cmake *cmake, TextList arguments) {
    Arena *arena = cmake->arena;
    const char *path = arguments.items[1], *part = arguments.items[2], *name = path_name(path);
    const char *value = !is_certain(path)                   ? NULL
                        : text_equals(part, "NAME")         ? name
                        : text_equals(part, "NAME_WE")      ? text_before(arena, name, ".")
                        : is_one_of(part, "DIRECTORY PATH") ? path_parent(arena, path)
                        : is_one_of(part, "ABSOLUTE REALPATH")
                            ? project_resolve(cmake->project, cmake->folder, path)
                            : NULL;
    cmake_set(cmake, cmake->scope, arguments.items[0], text_or(value, UNKNOWN));
}

bool cmake_variable_command(Cmake *cmake, const char *name, TextList arguments) {
    if (is_one_of(name, "set unset")) set_variable(cmake, arguments);
    else if (text_equals(name, "list") && arguments.len > 1) change_list(cmake, arguments);
    else if (text_equals(name, "string") && arguments.len > 1) change_string(cmake, arguments);
    else if (text_equals(name, "get_filename_component") && arguments.len > 2)
        take_name_part(cmake, arguments);
    else if (text_equals(name, "file") && arguments.len > 1 && text_starts_with(arguments.items[0], "GLOB"))
        find_files(cmake, arguments);
    else if (text_equals(name, "aux_source_directory") && arguments.len == 2) {
        TextList files = {0}, sources = {0};
        glob(cmake, path_join(cmake->arena, arguments.items[0], "*.c*"), false, &files);
        VEC_EACH (const Text, file, files)
            if (!is_known(*file) || is_source_name(cmake->arena, *file))
                VEC_PUSH(cmake->arena, sources, *file);
        append(cmake, arguments.items[1], ";", cmake_list(cmake->arena, sources, 0));
    } else return false;
    return true;
}

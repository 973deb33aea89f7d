/* compile_commands.json, by Clang's "JSON Compilation Database Format Specification". It has no link step. */
#include "facts/project/project.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* jansson keeps no line numbers, so each entry's is found by the one key that it must have. */
typedef struct {
    const char *at;
    int line;
} LineCursor;

static int line_of_next_entry(LineCursor *cursor) {
    const char *key = strstr(cursor->at, "\"directory\"");
    for (; key && cursor->at <= key; cursor->at++) cursor->line += *cursor->at == '\n';
    return cursor->line;
}

/* CMake passes nvcc its include folders in a file. */
static TextList with_option_files(ProjectReader *project, TextList words, const char *folder) {
    Arena *arena = project->arena;
    TextList all = {0};
    for (size_t i = 0; i < words.len; i++) {
        bool names_file = text_equals(words.items[i], "--options-file") && i + 1 < words.len;
        const char *path = names_file ? project_file(project, folder, words.items[i + 1], false) : NULL;
        const char *text = path ? machine_text(project->machine, path) : NULL;
        if (!text || !project_spend(project, strlen(text))) {
            VEC_PUSH(arena, all, words.items[i]);
            continue;
        }
        text_list_add_all(arena, &all, text_words(arena, text));
        i++;
    }
    return all;
}

static TextList words_of(Arena *arena, const json_t *entry) {
    const json_t *arguments = json_object_get(entry, "arguments");
    TextList words = {0};
    for (size_t i = 0; i < json_array_size(arguments); i++)
        VEC_PUSH(arena, words,
                 text_copy(arena, text_or(json_string_value(json_array_get(arguments, i)), "")));
    const char *command = text_or(json_string_value(json_object_get(entry, "command")), "");
    return words.len ? words : text_words(arena, text_replace(arena, command, "\\\"", ""));
}

/* Where the project lay when the database was made, as in a container. NULL when it has not moved. */
static const char *former_root(ProjectReader *project, const char *file) {
    if (!file || !path_is_absolute(file) || text_starts_with(file, project->result.root) ||
        project_file(project, project->result.root, file, false))
        return NULL;
    for (const char *slash = file; (slash = strchr(slash + 1, '/')) && project_spend(project, strlen(file));)
        if (slash[1] != '/' && project_file(project, project->result.root, slash + 1, false))
            return text_between(project->arena, file, slash);
    return NULL;
}

static const char *moved(ProjectReader *project, const char *former, const char *word) {
    const char *at = former ? strstr(word, former) : NULL, *rest = at ? at + strlen(former) : NULL;
    return at && (at == word || *word == '-') && (!*rest || *rest == '/')
               ? text_format(project->arena, "%.*s%s%s", (int)(at - word), word, project->result.root, rest)
               : word;
}

static void add_entry(ProjectReader *project, Map *groups, const json_t *entry, Place place) {
    Arena *arena = project->arena;
    const char *former = former_root(project, json_string_value(json_object_get(entry, "file")));
    const char *directory = text_or(json_string_value(json_object_get(entry, "directory")), ".");
    const char *folder =
        project_resolve(project, path_parent(arena, place.file), moved(project, former, directory));
    TextList words = words_of(arena, entry);
    VEC_EACH (Text, word, words) *word = moved(project, former, *word);
    CompilerRun run;
    if (!folder ||
        !compiler_run_read(project, with_option_files(project, words, folder), folder, place, &run))
        return;
    const char *name =
        text_or(pattern_capture(arena, "CMakeFiles[/\\\\]([^/\\\\]+)\\.dir", run.output), path_name(folder));
    const char *key = path_join(arena, folder, name);
    size_t *index = map_get(groups, key);
    if (!index) {
        map_set(groups, key, index = ARENA_NEW(arena, size_t));
        *index = project->result.products.len;
        VEC_PUSH(arena, project->result.products,
                 ((Product){name, .system = SYSTEM_DATABASE, .place = place, .certain = true}));
    }
    VEC_EACH (const Unit, unit, run.units)
        VEC_PUSH(arena, project->result.products.items[*index].units, *unit);
}

bool read_compile_commands(ProjectReader *project, const char *path, const char *text, Error *err) {
    json_t *entries = json_parse(slice_of(text_valid_utf8(project->arena, text)), err);
    if (!entries) return false;
    bool is_list = json_is_array(entries);
    Map groups = {.arena = project->arena};
    LineCursor cursor = {text, 1};
    project->effort += 8 * (int64_t)strlen(text);
    for (size_t i = 0; i < json_array_size(entries) && project_spend(project, 0); i++)
        add_entry(project, &groups, json_array_get(entries, i), (Place){path, line_of_next_entry(&cursor)});
    map_free(&groups);
    json_decref(entries);
    return is_list || error_set(err, ERR_INPUT, "it holds no list of commands");
}

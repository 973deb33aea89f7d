#include "change/shells/startup_lines.h"

#include "base/diff.h"
#include "base/path.h"
#include "base/pattern.h"
#include "change/line_edit.h"

#include <string.h>

enum { MOST_FILES = 200, MOST_LINES = 1000, MOST_REMEMBERED = 64, LONGEST_LINE = 8192 };

#define WORD "(?:\"[^\"]*\"|'[^']*'|[^\\s;&|\"'])+"
#define COMMAND_START "(?:^|[;&|)]|\\b(?:then|do|else|and)\\b)\\s*"

/* NAME= in sh, setenv NAME and set path in csh, set -x NAME in fish, and path=( in zsh. */
static const char ASSIGNMENT[] = "(?:(?<![\\w$-])(?=\\w+\\+?=)|\\bsetenv\\s+|\\bset\\s+(?:-\\S+\\s+)*)([A-Za-"
                                 "z_]\\w*.*?)(?=\\s+\\w+=|;|\\s#|$)";
static const char SOURCED[] = COMMAND_START "\\\\?(?:\\.|source)\\s+(" WORD ")";
static const char LOOP_FOLDER[] = "^\\s*for(?:each)?\\s+\\w+\\s+(?:in\\s+|\\(\\s*)(\\S+)/\\*";
/* conda's own block activates its base environment, and a module may be named anything. */
static const char ACTIVATION[] =
    "\\b(?:conda|mamba|micromamba) +activate\\b|(?:conda|mamba|MAMBA_EXE)\\b.*\\bshell\\b.*\\bhook\\b|"
    "\\bsource +activate\\b|\\b(?:module|spack) +(?:load|add|restore)\\b|^ml +\\w";
/* Stands for the variable of such a line, which may set any. */
static const char ACTIVATED[] = "";
static const char CUDA_VARIABLE[] =
    "\\A(?:PATH|LD_LIBRARY_PATH|TMPDIR|ZDOTDIR|GCC_EXEC_PREFIX|CUDA\\w+|NVCC_\\w+)\\z";

typedef struct {
    Arena *arena;
    const ShellSetup *shells;
    Environment known; /* what earlier lines set */
    TextList files;
    StartupLines lines;
} ProfileReader;

static bool is_search_path(const char *name) {
    return text_equals_nocase(name, "PATH") || text_equals(name, "LD_LIBRARY_PATH");
}

static const char *value_of(const ProfileReader *reader, const char *name) {
    if (is_search_path(name)) return NULL;
    return text_or(environment_get(&reader->known, name), environment_get(reader->shells->env, name));
}

static const char *expanded(const ProfileReader *reader, const char *text) {
    Arena *arena = reader->arena;
    Buffer result = {.arena = arena};
    for (const char *at = text; *at && result.len < LONGEST_LINE; at++) {
        bool braced = at[0] == '$' && at[1] == '{';
        const char *name = *at == '$' ? pattern_capture(arena, "\\A\\$\\{?(\\w+)", at) : NULL;
        const char *value = name && (!braced || at[2 + strlen(name)] == '}') ? value_of(reader, name) : NULL;
        if (value) at += strlen(name) + (braced ? 2 : 0);
        else if (text_starts_with(at, "~/")) value = reader->shells->user_folder;
        if (value) buffer_add(&result, value);
        else if (*at != '"' && *at != '\'') buffer_add_slice(&result, (Slice){at, 1});
    }
    return buffer_text(&result);
}

static void add_line(ProfileReader *reader, const char *file, size_t number, const char *variable,
                     const char *text) {
    if (reader->lines.len < MOST_LINES)
        VEC_PUSH(reader->arena, reader->lines, ((StartupLine){file, number, variable, text}));
}

static void read_assignments(ProfileReader *reader, const char *file, size_t number, const char *line) {
    Arena *arena = reader->arena;
    const char *added = pattern_capture(arena, "\\bfish_add_path\\b(.*)", line);
    if (added)
        add_line(reader, file, number, "PATH", text_format(arena, "%s $PATH", expanded(reader, added)));
    if (pattern_matches(ACTIVATION, line)) add_line(reader, file, number, ACTIVATED, "");
    TextList assignments = pattern_capture_all(arena, ASSIGNMENT, line);
    VEC_EACH (const Text, assignment, assignments) {
        const char *name = pattern_capture(arena, "\\A\\w+", *assignment), *rest = *assignment + strlen(name);
        const char *text = text_trim(arena, expanded(reader, rest + strspn(rest, "+= \t")));
        if (*rest == '+') text = text_format(arena, "$%s:%s", name, text);
        if (text_equals(name, "path") || text_equals(name, "fish_user_paths")) name = "PATH";
        if (pattern_matches(CUDA_VARIABLE, name)) add_line(reader, file, number, name, text);
        if (text_contains(text, "/") && reader->known.entries.len < MOST_REMEMBERED)
            reader->known = environment_with(arena, &reader->known, name, text);
    }
}

static void add_file(ProfileReader *reader, const char *path) {
    if (path_is_absolute(path) && reader->files.len < MOST_FILES &&
        !path_is_within(reader->arena, path, reader->shells->home))
        text_list_add_new(reader->arena, &reader->files, path);
}

static void add_sourced_files(ProfileReader *reader, const char *line) {
    Arena *arena = reader->arena;
    const char *sourced = pattern_capture(arena, SOURCED, line),
               *looped = pattern_capture(arena, LOOP_FOLDER, line);
    if (sourced) add_file(reader, expanded(reader, sourced));
    if (!looped) return;
    const char *folder = expanded(reader, looped);
    TextList names = reader->shells->list(arena, folder);
    VEC_EACH (const Text, name, names) add_file(reader, path_join(arena, folder, *name));
}

static void read_text(ProfileReader *reader, const char *file, const char *text) {
    TextList lines = text_lines(reader->arena, text);
    for (size_t i = 0; i < lines.len; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        /* Scripts such as nvm's run to thousands of lines, and few of those name a folder or one of ours. */
        bool may_matter = strchr(line, '/') || strstr(line, "CUDA") || strstr(line, "NVCC") ||
                          strstr(line, "PATH") || strstr(line, "activate") || strstr(line, "hook") ||
                          strstr(line, "module ") || strstr(line, "spack ") || text_starts_with(line, "ml ");
        if (!may_matter || *line == '#' || strlen(line) > LONGEST_LINE ||
            text_ends_with(line, PROFILE_MARK) || text_starts_with(line, "alias "))
            continue;
        read_assignments(reader, file, i + 1, line);
        add_sourced_files(reader, line);
    }
}

static StartupLines read_files(ProfileReader *reader) {
    for (size_t i = 0; i < reader->files.len; i++) {
        const char *file = reader->files.items[i];
        read_text(reader, file, reader->shells->read(reader->arena, file).text);
    }
    return reader->lines;
}

StartupLines startup_lines_in(Arena *arena, const ShellSetup *shells, TextList files) {
    ProfileReader reader = {arena, shells, .known = {.windows = false}};
    VEC_EACH (const Text, file, files) add_file(&reader, *file);
    return read_files(&reader);
}

StartupLines startup_lines_of(Arena *arena, const ShellSetup *shells, const char *text) {
    ProfileReader reader = {arena, shells, .known = {.windows = false}};
    read_text(&reader, NULL, text);
    return read_files(&reader);
}

bool startup_line_fits(Arena *arena, const StartupLine *line, const char *suspect) {
    const char *name = text_format(arena, "%s=", line->variable);
    if (!text_starts_with(suspect, name)) return false;
    const char *wrong = text_replace(arena, suspect + strlen(name), "\"", "");
    if (!*wrong) return !*line->text;
    for (const char *at = strstr(line->text, wrong); at; at = strstr(at + 1, wrong)) {
        const char *end = at + strlen(wrong);
        /* The terminating NUL counts as a separator too. */
        if ((at == line->text || strchr(": (}", at[-1])) && strchr(": )$", end[*end == '/'])) return true;
    }
    return false;
}

bool startup_line_activates(const StartupLine *line) {
    return line->variable == ACTIVATED;
}

static bool adds_an_nvcc(Arena *arena, const ShellSetup *shells, const StartupLine *line) {
    TextList folders = text_split(arena, text_equals(line->variable, "PATH") ? line->text : NULL, ": ()");
    VEC_EACH (const Text, folder, folders)
        if (path_is_absolute(*folder) && text_list_has(shells->list(arena, *folder), "nvcc")) return true;
    return false;
}

bool startup_line_disturbs(Arena *arena, const ShellSetup *shells, const StartupLine *line) {
    if (startup_line_activates(line) || adds_an_nvcc(arena, shells, line)) return true;
    VEC_EACH (const Text, suspect, shells->suspects)
        if (startup_line_fits(arena, line, *suspect)) return true;
    if (!is_search_path(line->variable))
        return pattern_matches("\\A(?:CUDA_(?:HOME|PATH|ROOT)|CUDACXX|CONDA_PREFIX)\\z", line->variable);
    bool keeps_old_value = pattern_matches("(?i)\\$\\{?(?:LD_LIBRARY_|fish_user_)?PATHS?\\b", line->text);
    return pattern_matches("(?i)cuda(?!env)|nvhpc|hpc_sdk", line->text) ||
           (!keeps_old_value && *line->text == '/');
}

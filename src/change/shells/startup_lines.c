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
    const Wiring *wiring;
    Environment known; /* what earlier lines set */
    TextList files;
    StartupLines lines;
} Reading;

static bool is_search_path(const char *name) {
    return text_equals_nocase(name, "PATH") || text_equals(name, "LD_LIBRARY_PATH");
}

static const char *value_of(const Reading *reading, const char *name) {
    if (is_search_path(name)) return NULL;
    return text_or(environment_get(&reading->known, name), environment_get(reading->wiring->env, name));
}

static const char *expanded(const Reading *reading, const char *text) {
    Arena *arena = reading->arena;
    Buffer result = {.arena = arena};
    for (const char *at = text; *at && result.len < LONGEST_LINE; at++) {
        bool braced = at[0] == '$' && at[1] == '{';
        const char *name = *at == '$' ? pattern_capture(arena, "\\A\\$\\{?(\\w+)", at) : NULL;
        const char *value = name && (!braced || at[2 + strlen(name)] == '}') ? value_of(reading, name) : NULL;
        if (value) at += strlen(name) + (braced ? 2 : 0);
        else if (text_starts_with(at, "~/")) value = reading->wiring->user_folder;
        if (value) buffer_add(&result, value);
        else if (*at != '"' && *at != '\'') buffer_add_slice(&result, (Slice){at, 1});
    }
    return buffer_text(&result);
}

static void add_line(Reading *reading, const char *file, size_t number, const char *variable,
                     const char *text) {
    if (reading->lines.len < MOST_LINES)
        VEC_PUSH(reading->arena, reading->lines, ((StartupLine){file, number, variable, text}));
}

static void read_assignments(Reading *reading, const char *file, size_t number, const char *line) {
    Arena *arena = reading->arena;
    const char *added = pattern_capture(arena, "\\bfish_add_path\\b(.*)", line);
    if (added)
        add_line(reading, file, number, "PATH", text_format(arena, "%s $PATH", expanded(reading, added)));
    if (pattern_matches(ACTIVATION, line)) add_line(reading, file, number, ACTIVATED, "");
    TextList assignments = pattern_capture_all(arena, ASSIGNMENT, line);
    VEC_EACH (const Text, assignment, assignments) {
        const char *name = pattern_capture(arena, "\\A\\w+", *assignment), *rest = *assignment + strlen(name);
        const char *text = text_trim(arena, expanded(reading, rest + strspn(rest, "+= \t")));
        if (*rest == '+') text = text_format(arena, "$%s:%s", name, text);
        if (text_equals(name, "path") || text_equals(name, "fish_user_paths")) name = "PATH";
        if (pattern_matches(CUDA_VARIABLE, name)) add_line(reading, file, number, name, text);
        if (text_contains(text, "/") && reading->known.entries.len < MOST_REMEMBERED)
            reading->known = environment_with(arena, &reading->known, name, text);
    }
}

static void add_file(Reading *reading, const char *path) {
    if (path_is_absolute(path) && reading->files.len < MOST_FILES &&
        !path_is_within(reading->arena, path, reading->wiring->home))
        text_list_add_new(reading->arena, &reading->files, path);
}

static void add_sourced_files(Reading *reading, const char *line) {
    Arena *arena = reading->arena;
    const char *sourced = pattern_capture(arena, SOURCED, line),
               *looped = pattern_capture(arena, LOOP_FOLDER, line);
    if (sourced) add_file(reading, expanded(reading, sourced));
    if (!looped) return;
    const char *folder = expanded(reading, looped);
    TextList names = reading->wiring->list(arena, folder);
    VEC_EACH (const Text, name, names) add_file(reading, path_join(arena, folder, *name));
}

static void read_text(Reading *reading, const char *file, const char *text) {
    TextList lines = text_lines(reading->arena, text);
    for (size_t i = 0; i < lines.len; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        /* Scripts such as nvm's run to thousands of lines, and few of those name a folder or one of ours. */
        bool may_matter = strchr(line, '/') || strstr(line, "CUDA") || strstr(line, "NVCC") ||
                          strstr(line, "PATH") || strstr(line, "activate") || strstr(line, "hook") ||
                          strstr(line, "module ") || strstr(line, "spack ") || text_starts_with(line, "ml ");
        if (!may_matter || *line == '#' || strlen(line) > LONGEST_LINE ||
            text_ends_with(line, PROFILE_MARK) || text_starts_with(line, "alias "))
            continue;
        read_assignments(reading, file, i + 1, line);
        add_sourced_files(reading, line);
    }
}

static StartupLines read_files(Reading *reading) {
    for (size_t i = 0; i < reading->files.len; i++) {
        const char *file = reading->files.items[i];
        read_text(reading, file, reading->wiring->read(reading->arena, file).text);
    }
    return reading->lines;
}

StartupLines startup_lines_in(Arena *arena, const Wiring *wiring, TextList files) {
    Reading reading = {arena, wiring, .known = {.windows = false}};
    VEC_EACH (const Text, file, files) add_file(&reading, *file);
    return read_files(&reading);
}

StartupLines startup_lines_of(Arena *arena, const Wiring *wiring, const char *text) {
    Reading reading = {arena, wiring, .known = {.windows = false}};
    read_text(&reading, NULL, text);
    return read_files(&reading);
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

static bool adds_an_nvcc(Arena *arena, const Wiring *wiring, const StartupLine *line) {
    TextList folders = text_split(arena, text_equals(line->variable, "PATH") ? line->text : NULL, ": ()");
    VEC_EACH (const Text, folder, folders)
        if (path_is_absolute(*folder) && text_list_has(wiring->list(arena, *folder), "nvcc")) return true;
    return false;
}

bool startup_line_disturbs(Arena *arena, const Wiring *wiring, const StartupLine *line) {
    if (startup_line_activates(line) || adds_an_nvcc(arena, wiring, line)) return true;
    VEC_EACH (const Text, suspect, wiring->suspects)
        if (startup_line_fits(arena, line, *suspect)) return true;
    if (!is_search_path(line->variable))
        return pattern_matches("\\A(?:CUDA_(?:HOME|PATH|ROOT)|CUDACXX|CONDA_PREFIX)\\z", line->variable);
    bool keeps_old_value = pattern_matches("(?i)\\$\\{?(?:LD_LIBRARY_|fish_user_)?PATHS?\\b", line->text);
    return pattern_matches("(?i)cuda(?!env)|nvhpc|hpc_sdk", line->text) ||
           (!keeps_old_value && *line->text == '/');
}

/* A project's .clangd, and the headers that let Clang parse a toolkit that it was not made for. */
#include "change/editors/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/editors/clangd_flags.h"
#include "change/editors/template.h"
#include "change/plan.h"
#include "formats/lines.h"
#include "formats/yaml.h"
#include "model/finding.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

/* Each flag is followed by a comma, so that the template can put lists together. */
static void set_flags(Workspace *space, const char *name, TextList flags) {
    Buffer text = {.arena = space->arena};
    size_t line_start = 0;
    VEC_EACH (const Text, flag, flags) {
        const char *quoted = quote_yaml(space->arena, *flag);
        bool wraps = !text.len || text.len - line_start + strlen(quoted) > LINE_WIDTH;
        if (wraps) line_start = text.len;
        buffer_format(&text, "%s%s,", wraps ? "\n    " : " ", quoted);
    }
    workspace_set(space, name, buffer_text(&text));
}

/* Clang includes some headers in every CUDA file, whether or not the toolkit has them. The stand-ins come
 * last in the search, so the real ones win once they are installed. */
static void plan_shared_headers(Workspace *space) {
    Arena *arena = space->arena;
    const char *folder = path_join(arena, space->shared, "clangd"),
               *stand_ins = path_join(arena, folder, "absent");
    workspace_set_path(space, "prelude", path_join(arena, folder, "prelude.h"));
    workspace_set_path(space, "stand_ins", stand_ins);
    put_template(space, path_join(arena, folder, "prelude.h"), "editors/clangd/prelude.h");
    VEC_EACH (const Text, header, space->manifest.stand_in_headers)
        put_template(space, path_join(arena, stand_ins, *header), "editors/clangd/stand-in.h");
}

static const char *ask_clangd(const Machine *machine, const char *clangd, const char *option) {
    Environment env = machine_tool_environment(machine);
    return proc_wait(machine_ask(machine, &env, (const char *[]){clangd, option, NULL})).output;
}

/* clangd reads the settings above whatever file it checks, so it can judge its own YAML. */
static bool clangd_accepts(Workspace *space, const char *clangd, const char *path, Error *why) {
    Arena *arena = space->arena;
    const char *log = ask_clangd(&space->machine, clangd, text_format(arena, "--check=%s", path));
    const char *start = text_format(arena, "config error at %s:", path), *fault = strstr(log, start);
    if (!fault) return true;
    fault += strlen(start);
    return error_set(why, ERR_INPUT, "clangd cannot read line %d (%s)",
                     pattern_int(arena, "\\A(\\d+)", fault, 1),
                     text_or(pattern_capture(arena, "\\A[\\d:]+ ([^\\r\\n]*)", fault), "no reason given"));
}

static void note_version(Workspace *space, const char *clangd) {
    Version version = pattern_version(space->arena, "clangd version (\\d+)",
                                      ask_clangd(&space->machine, clangd, "--version"));
    VEC_EACH (const ClangdFloor, floor, space->manifest.clangd)
        if (version_in_range(space->traits.release, floor->toolkit) && version_before(version, floor->min))
            workspace_note(space,
                           "%s is clangd %s, which shows false errors in some headers of CUDA %s. That needs "
                           "clangd %s or later, and 'pipx install clangd' gets the newest.",
                           clangd, version.text, space->traits.release.text, floor->min.text);
}

/* The user's settings win, and many a .clangd has every file read as C++. */
static void leave_other_language(Workspace *space, const FileState *file) {
    Arena *arena = space->arena;
    json_t *fragments = yaml_parse_all(slice_of(text_or(file->text, "")), NULL), *fragment = NULL;
    size_t index = 0;
    json_array_foreach(fragments, index, fragment) {
        const char *added = text_join(
            arena, yaml_texts(arena, json_object_get(json_object_get(fragment, "CompileFlags"), "Add")), " ");
        const char *flag = pattern_capture(arena, "(?<!\\S)-x ?(c(?:\\+\\+)?(?:-header)?)(?!\\S)", added);
        if (!flag || json_object_get(fragment, "If") || text_contains(added, "cuda")) continue;
        plan_leave(
            arena, space->plan, false,
            text_format(arena,
                        "%s adds -x%s for every file, so clangd does not read .cu files as CUDA. Remove it, "
                        "or put this line above that CompileFlags:",
                        file->path, flag),
            "If: {PathExclude: '.*\\.cuh?'}");
    }
    json_decref(fragments);
}

static void note_missing_commands(Workspace *space) {
    if (space->kinds || clangd_commands(space) || project_has(space, "compile_flags.txt")) return;
    if (project_has(space, "CMakeLists.txt"))
        workspace_note(space, "clangd does not know this project's include folders and macros yet. To tell "
                              "it:\n" FIX_COMMAND_INDENT "cudaenv ide cmake\n" FIX_COMMAND_INDENT
                              "cmake --preset cudaenv\n" FIX_COMMAND_INDENT "cudaenv ide clangd");
    else if (project_has(space, "Makefile"))
        workspace_note(
            space,
            "clangd does not read the Makefile. If that has -I or -D options, add them at the end of "
            ".clangd, as in:\n" FIX_COMMAND_INDENT "---\n" FIX_COMMAND_INDENT
            "CompileFlags: {Add: [%s, -DNAME=1]}",
            quote_yaml(space->arena, text_format(space->arena, "-I%s", project_path(space, "include"))));
}

void plan_clangd(Workspace *space) {
    Arena *arena = space->arena;
    FileState file = project_output(space, ".clangd");
    const char *clangd = machine_find_program(&space->machine, machine_path(&space->machine), "clangd");
    Error why;
    plan_shared_headers(space);
    set_flags(space, "nvcc_flags", clangd_removed_flags(space));
    set_flags(space, "toolkit_flags", clangd_toolkit_flags(space));
    set_flags(space, "library_flags", clangd_library_flags(space));
    set_flags(space, "hidden_flags", clangd_hidden_flags(space));
    const char *block = template_text(arena, "editors/clangd/config.yaml", &space->values);
    const char *text = lines_with_block(arena, file.text, block, &why);
    if (encoding_is_utf16(file.encoding)) {
        error_set(&why, ERR_INPUT, "it is saved as UTF-16, and clangd reads only UTF-8");
        text = NULL;
    }
    if (text && file.text && clangd && !clangd_accepts(space, clangd, file.path, &why)) text = NULL;
    put_edit(space, &file, text, &why);
    leave_other_language(space, &file);
    note_missing_commands(space);
    if (clangd) note_version(space, clangd);
}

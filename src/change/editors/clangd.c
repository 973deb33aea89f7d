/* A project's .clangd, and the headers that let Clang parse a toolkit that it was not made for. */
#include "change/editors/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/editors/template.h"
#include "change/plan.h"
#include "facts/machine/nvcc_profile.h"
#include "formats/lines.h"
#include "formats/yaml.h"
#include "model/finding.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

static const char *ask_tool(const Workspace *space, const char *tool, const char *option) {
    Environment env = machine_tool_environment(&space->machine);
    return proc_wait(machine_ask(&space->machine, &env, (const char *[]){tool, option, NULL})).output;
}

/* Each option of a tool's --help, by its long name and by a short one of more than a letter. */
static void add_options_of(const Workspace *space, const char *tool, TextList *options) {
    Arena *arena = space->arena;
    if (!tool) return;
    TextList headings = pattern_capture_all(arena, "^--\\w.*\\(-\\S+\\)", ask_tool(space, tool, "--help"));
    VEC_EACH (const Text, heading, headings) {
        TextList names = pattern_capture_all(arena, "(?:^|\\()(--?\\w[\\w-]+)", *heading);
        VEC_EACH (const Text, name, names)
            if (!text_list_has(space->manifest.clang_flags, *name)) VEC_PUSH(arena, *options, *name);
    }
}

/* nvcc's options, which Clang would underline in every file of a compile_commands.json. */
static TextList clangd_removed_flags(const Workspace *space) {
    Arena *arena = space->arena;
    TextList options = {0}, flags = {0};
    const char *last = NULL;
    VEC_EACH (const Text, flag, space->manifest.nvcc_flags) VEC_PUSH(arena, flags, *flag);
    add_options_of(space, space->toolkit->nvcc, &options);
    add_options_of(space, space->toolkit->ptxas, &options);
    text_list_sort(options);
    VEC_EACH (const Text, option, options) {
        if (last && text_starts_with(*option, last)) continue;
        last = *option;
        text_list_add_new(arena, &flags, text_format(arena, "%s*", last));
    }
    return flags;
}

static void add_folder(const Workspace *space, TextList *flags, const char *option, const char *folder) {
    text_list_add_new(space->arena, flags, text_format(space->arena, "%s%s", option, folder));
}

/* The toolkit's headers, for all files. */
static TextList clangd_toolkit_flags(const Workspace *space) {
    static const char *const FOLDERS[] = {"include", "cccl"};
    TextList flags = {0};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        const char *folder = workspace_get(space, FOLDERS[i]);
        /* Naming /usr/include would break #include_next, and commands for cl.exe know no -isystem. */
        if (!text_equals(folder, "/usr/include"))
            add_folder(space, &flags, space->machine.env.windows ? "-I" : "-isystem", folder);
    }
    return flags;
}

/* The host compiler's C++ library, for CUDA files. Left to itself Clang takes the newest GCC's C++ library,
 * which may be absent or too new for the toolkit. */
static TextList clangd_library_flags(const Workspace *space) {
    Arena *arena = space->arena;
    const char *compiler = workspace_get(space, "host_compiler");
    TextList flags = {0};
    if (!compiler || space->machine.env.windows) return flags;
    Environment env = machine_tool_environment(&space->machine);
    env = environment_with(arena, &env, "CPATH", NULL);
    env = environment_with(arena, &env, "CPLUS_INCLUDE_PATH", NULL);
    ProcResult answer = proc_wait(machine_ask(
        &space->machine, &env, (const char *[]){compiler, "-xc++", "-E", "-v", "/dev/null", NULL}));
    const char *list =
        pattern_capture(arena, "(?s)<\\.\\.\\.> search starts here:(.*)^End of search", answer.output);
    TextList folders = pattern_capture_all(arena, "^ (/.*)", list);
    VEC_EACH (const Text, listed, folders) {
        const char *folder = text_or(machine_resolve(&space->machine, *listed), *listed);
        if (pattern_matches("/c\\+\\+(/|$)", folder)) add_folder(space, &flags, "-stdlib++-isystem", folder);
        /* A conda compiler brings the C library's headers too, and the system may have none. */
        else if (text_ends_with(folder, "/sysroot/usr/include"))
            add_folder(space, &flags, "-idirafter", folder);
    }
    return flags;
}

static void add_hidden_folders(const Workspace *space, const char *folder, const char *file,
                               TextList *flags) {
    Arena *arena = space->arena;
    TextList words = text_words(arena, machine_text(&space->machine, file));
    static const struct {
        const char *option, *long_name;
    } KINDS[] = {{"-I", "--include-path"}, {"-isystem", "--system-include"}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        TextList values = nvcc_option_values(arena, words, KINDS[i].option, KINDS[i].long_name);
        VEC_EACH (const Text, value, values)
            add_folder(space, flags, KINDS[i].option,
                       path_is_absolute(*value) ? *value : path_join(arena, folder, *value));
    }
}

/* The compile_commands.json that clangd finds by itself, or NULL. */
static const char *clangd_commands(const Workspace *space) {
    static const char *const FILES[] = {"compile_commands.json", "build/compile_commands.json"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (project_has(space, FILES[i])) return project_path(space, FILES[i]);
    return NULL;
}

/* The project's include folders that its compile_commands.json gives in ways that only nvcc reads. */
static TextList clangd_hidden_flags(const Workspace *space) {
    Arena *arena = space->arena;
    const char *path = clangd_commands(space), *text = path ? machine_text(&space->machine, path) : NULL;
    json_t *commands = json_parse(slice_of(text_or(text, "[]")), NULL);
    TextList flags = {0};
    const char *previous = NULL;
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *entry = json_array_get(commands, i);
        const char *folder = json_string_value(json_object_get(entry, "directory")),
                   *command = json_string_value(json_object_get(entry, "command"));
        if (!folder || !text_contains(command, "nvcc")) continue;
        /* CMake up to 3.25 writes this form, in which Clang takes the = for part of the folder's name. */
        TextList joined = pattern_capture_all(arena, " -isystem=(?|\"([^\"]+)\"|(\\S+))", command);
        VEC_EACH (const Text, each, joined) add_folder(space, &flags, "-isystem", *each);
        const char *name = pattern_capture(arena, "--options-file (\\S+\\.rsp)", command);
        const char *file = name ? path_join(arena, folder, name) : NULL;
        /* A target's files stand together, and share one. */
        if (file && !text_equals(file, previous)) add_hidden_folders(space, folder, file, &flags);
        previous = file;
    }
    json_decref(commands);
    return flags;
}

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

/* clangd reads the settings above whatever file it checks, so it can judge its own YAML. */
static bool clangd_accepts(Workspace *space, const char *clangd, const char *path, Error *why) {
    Arena *arena = space->arena;
    const char *log = ask_tool(space, clangd, text_format(arena, "--check=%s", path));
    const char *start = text_format(arena, "config error at %s:", path), *fault = strstr(log, start);
    if (!fault) return true;
    fault += strlen(start);
    return error_set(why, ERR_INPUT, "clangd cannot read line %d (%s)",
                     pattern_int(arena, "\\A(\\d+)", fault, 1),
                     text_or(pattern_capture(arena, "\\A[\\d:]+ ([^\\r\\n]*)", fault), "no reason given"));
}

static void note_version(Workspace *space, const char *clangd) {
    Version version =
        pattern_version(space->arena, "clangd version (\\d+)", ask_tool(space, clangd, "--version"));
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

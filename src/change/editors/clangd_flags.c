#include "change/editors/clangd_flags.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/nvcc_profile.h"

/* Each option of a tool's --help, by its long name and by a short one of more than a letter. */
static void add_options_of(const Workspace *space, const char *tool, TextList *options) {
    Arena *arena = space->arena;
    if (!tool) return;
    Environment env = machine_tool_environment(&space->machine);
    ProcResult help = proc_wait(machine_ask(&space->machine, &env, (const char *[]){tool, "--help", NULL}));
    TextList headings = pattern_capture_all(arena, "^--\\w.*\\(-\\S+\\)", help.output);
    VEC_EACH (const Text, heading, headings) {
        TextList names = pattern_capture_all(arena, "(?:^|\\()(--?\\w[\\w-]+)", *heading);
        VEC_EACH (const Text, name, names)
            if (!text_list_has(space->manifest.clang_flags, *name)) VEC_PUSH(arena, *options, *name);
    }
}

TextList clangd_removed_flags(const Workspace *space) {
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

TextList clangd_toolkit_flags(const Workspace *space) {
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

/* Left to itself Clang takes the newest GCC's C++ library, which may be absent or too new for the toolkit. */
TextList clangd_library_flags(const Workspace *space) {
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
    const struct {
        const char *option, *long_name;
    } KINDS[] = {{"-I", "--include-path"}, {"-isystem", "--system-include"}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        TextList values = nvcc_option_values(arena, words, KINDS[i].option, KINDS[i].long_name);
        VEC_EACH (const Text, value, values)
            add_folder(space, flags, KINDS[i].option,
                       path_is_absolute(*value) ? *value : path_join(arena, folder, *value));
    }
}

const char *clangd_commands(const Workspace *space) {
    static const char *const FILES[] = {"compile_commands.json", "build/compile_commands.json"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (project_has(space, FILES[i])) return project_path(space, FILES[i]);
    return NULL;
}

TextList clangd_hidden_flags(const Workspace *space) {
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

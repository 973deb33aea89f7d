/* What a project's folder holds, before a build and after it. */
#include "workflows/build/parts.h"

#include "base/path.h"
#include "base/pattern.h"

enum { MAX_FILES = 500000, MAX_DEPTH = 32, MAX_SOURCES_READ = 5000 };

static void list_files(const ProjectBuild *build, const char *folder, int depth, TextList *files) {
    TextList names = fs_list(build->arena, folder);
    if (depth > MAX_DEPTH || (depth && text_list_has(names, "pyvenv.cfg"))) return;
    VEC_EACH (const Text, name, names) {
        const char *path = path_join(build->arena, folder, *name);
        if (**name == '.' || is_one_of(*name, "CMakeFiles meson-private") || files->len == MAX_FILES ||
            fs_read_link(build->arena, path))
            continue;
        if (fs_info(path).kind == FILE_FOLDER) list_files(build, path, depth + 1, files);
        else VEC_PUSH(build->arena, *files, path);
    }
}

static BuiltBy system_in(const ProjectBuild *build, const char *root) {
    const Machine *machine = &build->machine;
    bool has_makefile = machine_glob_first(machine, root, MAKEFILES);
    /* A Makefile beside it is then one that only calls it, or that CMake wrote. */
    if (pattern_matches("(?i)cuda|\\.cu\\b|nvcc", machine_text_in(machine, root, "setup.py")))
        return BY_SETUP_PY;
    if (pattern_matches("scikit.build|mesonpy", machine_text_in(machine, root, "pyproject.toml")))
        return BY_PIP;
    if (machine_has_in(machine, root, "CMakeLists.txt")) return BY_CMAKE;
    if (machine_has_in(machine, root, "meson.build")) return BY_MESON;
    if (machine->env.windows && machine_glob_first(machine, root, SOLUTIONS)) return BY_MSBUILD;
    if (has_makefile) return BY_MAKE;
    if (machine_has_in(machine, root, "configure")) return BY_CONFIGURE;
    return machine_has_in(machine, root, "setup.py") ? BY_SETUP_PY : BY_COMMAND;
}

static bool no_build_file(ProjectBuild *build, Error *err) {
    Arena *arena = build->arena;
    const char *root = build->result->root;
    TextList sources = machine_glob(&build->machine, root, "*.cu"),
             inner = machine_glob_each(&build->machine, root,
                                       "*/CMakeLists.txt */Makefile */makefile */setup.py");
    if (sources.len == 1) {
        build->file = sources.items[0];
        build->by = BY_NVCC;
        return true;
    }
    error_set(err, ERR_INPUT, "%s has no CMakeLists.txt, Makefile, configure, meson.build or setup.py", root);
    if (inner.len)
        return error_remedy(err, "name a folder that has one, such as %s",
                            path_parent(arena, inner.items[0]));
    return error_remedy(err, "name one .cu file, or give the command, as in 'cudaenv build -- sh build.sh'");
}

/* nvcc would overwrite a script or data of that name. */
static bool may_write_output(const ProjectBuild *build, Error *err) {
    const char *output = single_output(build);
    Binary binary;
    if (fs_info(output).kind == FILE_ABSENT ||
        (binary_read_file(build->arena, output, &binary, NULL) && binary.kind == BINARY_PROGRAM))
        return true;
    error_set(err, ERR_FAILED, "the program would replace %s, which is no program", output);
    return error_remedy(err, "move that, or build from another folder");
}

bool find_project(ProjectBuild *build, Error *err) {
    Arena *arena = build->arena;
    const char *given = build->options->path, *path = fs_real_path(arena, given);
    bool is_file = fs_info(given).kind == FILE_REGULAR;
    if (!path ||
        (is_file ? !text_equals(path_extension(arena, path), ".cu") : fs_info(path).kind != FILE_FOLDER)) {
        error_set(err, ERR_INPUT, "'%s' is no folder or .cu file", given);
        return error_remedy(err, "name the project's folder, or one .cu file");
    }
    build->result->root = is_file ? path_parent(arena, path) : path;
    build->file = is_file ? path : NULL;
    if (build->options->command.len) return true;
    build->by = is_file ? BY_NVCC : system_in(build, path);
    return (build->by != BY_COMMAND || no_build_file(build, err)) &&
           (build->by != BY_NVCC || may_write_output(build, err));
}

static TextList includes_of(const ProjectBuild *build, const char *file) {
    return pattern_capture_all(build->arena, "^[ \\t]*#[ \\t]*include[ \\t]*[<\"]([^>\"\\s]+)",
                               machine_text(&build->machine, file));
}

/* Beside the file that includes it, or else where a course or a book keeps what its examples share. A name
 * in angle brackets is the system's. */
static const char *own_header(ProjectBuild *build, const char *includer, const char *name) {
    static const char *const PLACES[] = {"include",    "inc",    "common",   "..",
                                         "../include", "../inc", "../common"};
    Arena *arena = build->arena;
    const char *beside = path_clean(arena, path_join(arena, path_parent(arena, includer), name));
    if (machine_has(&build->machine, beside)) return beside;
    if (!text_contains(machine_text(&build->machine, includer), text_format(arena, "\"%s\"", name)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *folder = path_clean(arena, path_join(arena, build->result->root, PLACES[i])),
                   *header = path_clean(arena, path_join(arena, folder, name));
        if (fs_info(header).kind != FILE_REGULAR) continue;
        text_list_add_new(arena, &build->folders, folder);
        return header;
    }
    return NULL;
}

void read_sources(ProjectBuild *build) {
    Arena *arena = build->arena;
    TextList files = {0};
    size_t read = 0;
    if (build->file) VEC_PUSH(arena, files, build->file);
    else list_files(build, build->result->root, 0, &files);
    for (size_t i = 0; i < files.len && read < MAX_SOURCES_READ; i++) {
        if (!pattern_matches("\\.(?:cuh?|[ch](?:pp|xx|c)?)\\z", files.items[i])) continue;
        read++;
        TextList includes = includes_of(build, files.items[i]);
        VEC_EACH (const Text, name, includes) {
            const char *header = build->file ? own_header(build, files.items[i], *name) : NULL;
            if (header) text_list_add_new(arena, &files, header);
            build->uses_torch |= pattern_matches("\\A(?:torch|ATen|c10)/", *name);
            VEC_EACH (const HeaderLibrary, row, build->knowledge.libraries)
                if (pattern_matches(row->header, *name))
                    VEC_EACH (const Text, library, row->link)
                        text_list_add_new(arena, &build->libraries, *library);
        }
    }
    if (build->file) build->sources = files;
    build->uses_python = build->by >= BY_SETUP_PY || (build->by == BY_COMMAND && build->uses_torch);
    build->uses_torch &= build->uses_python;
}

static bool is_gpu_output(const ProjectBuild *build, const char *path) {
    Slice contents;
    Binary binary;
    FileInfo info = fs_info(path);
    bool may_be = build->context->env.windows ? pattern_matches("(?i)\\.(?:exe|dll|pyd)\\z", path)
                                              : info.executable || text_ends_with(path, ".so");
    if (info.kind != FILE_REGULAR || !may_be || !fs_map(path, &contents)) return false;
    bool is_output = binary_read_imports(build->arena, contents, &binary, NULL) && binary.has_code_section &&
                     binary.kind != BINARY_OBJECT;
    fs_unmap(contents);
    return is_output;
}

/* Those that the build wrote or, when it had nothing to do, all. */
TextList find_outputs(const ProjectBuild *build, int64_t since) {
    TextList files = {0}, all = {0}, fresh = {0};
    if (build->by == BY_NVCC) {
        VEC_PUSH(build->arena, all, single_output(build));
        return all;
    }
    list_files(build, build->result->root, 0, &files);
    VEC_EACH (const Text, file, files) {
        if (!is_gpu_output(build, *file)) continue;
        VEC_PUSH(build->arena, all, *file);
        if (fs_info(*file).modified >= since) VEC_PUSH(build->arena, fresh, *file);
    }
    return fresh.len ? fresh : all;
}

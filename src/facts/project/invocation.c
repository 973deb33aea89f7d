/* A command line of a Makefile or a compilation database: which compiler it starts, and on what. */
#include "facts/project/project.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* False for a program that is no compiler. MPI's wrappers and the like may hide nvcc or add libraries. */
static bool tool_named(Arena *arena, const char *word, Tool *tool) {
    const char *name = path_name(text_replace(arena, without_maybe(arena, word), "\\", "/"));
    if (!strpbrk(name, "c+")) return false;
    *tool =
        pattern_matches("(?i)^\\x01?nvcc(\\.exe)?$", name) ? TOOL_NVCC
        : pattern_matches(
              "^(\\x01|[\\w.-]+-)?(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+|cl)(-[\\d.]+)?(\\.exe)?$", name)
            ? TOOL_HOST
            : TOOL_UNKNOWN;
    return *tool || pattern_matches("^(mpi(cc|cxx|c\\+\\+)|nvc\\+\\+|hipcc|nvcc_wrapper|icp[cx])$", name);
}

/* Gives the place of the first argument, or 0. The compiler may be any of several words in
 * undecided_conditions. */
static size_t find_tool(Arena *arena, TextList words, Tool *tool) {
    size_t end = 0;
    for (size_t i = 0; i < words.len; i++) {
        const char *word = words.items[i];
        Tool named = TOOL_UNKNOWN;
        if (*without_maybe(arena, word) == '-') break;
        if (tool_named(arena, word, &named)) {
            *tool = end && named != *tool ? TOOL_UNKNOWN : named;
            end = i + 1;
            if (!text_contains(word, MAYBE)) break;
        } else if (is_certain(word) && !strchr(word, '=') && !text_ends_with(word, "ccache")) {
            break;
        }
    }
    /* A host compiler that is uncertain may have an alternative that we do not know. */
    for (size_t i = 0;
         end && *tool == TOOL_HOST && text_contains(words.items[end - 1], MAYBE) && i < words.len; i++)
        if (!is_known(words.items[i])) *tool = TOOL_UNKNOWN;
    return end;
}

static Tool tool_for(Arena *arena, Tool driver, const CompilerOptions *options, const char *path) {
    bool cuda_name = text_equals(path_extension(arena, path), ".cu");
    const char *language = options->language;
    if (!driver || text_equals(language, UNKNOWN)) return TOOL_UNKNOWN;
    if (driver == TOOL_NVCC && (language ? text_equals(language, "cu") : cuda_name)) return TOOL_NVCC;
    /* Clang compiles CUDA itself. */
    if (is_one_of(language, "cuda hip") || (cuda_name && !language)) return TOOL_UNKNOWN;
    return options->other_options && driver == TOOL_NVCC ? TOOL_UNKNOWN : TOOL_HOST;
}

static bool is_gcc(TextList words, size_t arguments) {
    return pattern_matches("(gcc|g\\+\\+)[-\\d.]*$", words.items[arguments - 1]);
}

bool compiler_run_read(ProjectReader *project, TextList words, const char *folder, Place place,
                       CompilerRun *run) {
    Arena *arena = project->arena;
    *run = (CompilerRun){.links = true};
    size_t first = find_tool(arena, words, &run->tool);
    if (!first) return false;
    CompilerOptions *options = options_new(arena);
    const char *program = words.items[first - 1];
    if (run->tool == TOOL_NVCC && is_certain(program) && path_is_absolute(program))
        options_name_nvcc(project, options, program);
    TextList rest =
        options_read(project, options, (TextList){words.items + first, words.len - first, 0}, folder, place);
    VEC_EACH (const Text, word, rest) {
        const char *plain = without_maybe(arena, *word), *value = strchr(plain, '=');
        if (is_one_of(plain, "-E -M -MM --version -V")) return false;
        if (is_one_of(plain,
                      "-c --compile /c -dc --device-c -dw -S -r -lib --lib -ptx --ptx -cubin --cubin -fatbin "
                      "--fatbin -optix-ir -cuda -fsyntax-only")) {
            run->links = false;
        } else if (is_one_of(plain, "-dlink --device-link")) {
            run->device_links = true;
        } else if (is_one_of(plain, "-shared --shared -dynamiclib")) {
            run->shared = true;
        } else if (text_starts_with(plain, "-o=") || text_starts_with(plain, "--output-file=")) {
            run->output = value + 1;
        } else if (text_starts_with(plain, "-l=") || text_starts_with(plain, "--library=")) {
            TextList names = text_split(arena, value + 1, ",");
            VEC_EACH (const Text, name, names)
                VEC_PUSH(arena, run->inputs, text_format(arena, "-l%s", *name));
        } else if (*plain == '-') {
            run->any_order |= pattern_matches("no-as-needed|-group|fuse-ld", plain);
            /* What is passed through to the linker may name libraries. */
            if (text_contains(plain, "-Xlinker") || text_contains(plain, "linker-options") ||
                text_contains(plain, "-Wl,"))
                if (!pattern_matches("-rpath|-z|-O|as-needed|-group", plain) || text_contains(plain, ",-l"))
                    VEC_PUSH(arena, run->inputs, UNKNOWN);
        } else if (is_source_name(arena, plain) && is_known(plain)) {
            const char *path = project_file(project, folder, plain, false);
            Tool tool = tool_for(arena, run->tool, options, plain);
            /* GCC takes a .cu file for linker input, and compiles nothing. */
            if (!tool && run->tool == TOOL_HOST && !options->other_options && !options->language &&
                is_gcc(words, first))
                tool = TOOL_HOST;
            if (!run->units.len) run->inputs_before_units = run->inputs.len;
            if (path) VEC_PUSH(arena, run->units, ((Unit){path, place, tool, is_certain(*word), options}));
            else VEC_PUSH(arena, run->inputs, UNKNOWN);
        } else {
            VEC_PUSH(arena, run->inputs, *word);
        }
    }
    if (options->other_options) VEC_PUSH(arena, run->inputs, UNKNOWN);
    run->links &= !run->device_links;
    return true;
}

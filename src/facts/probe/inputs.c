#include "facts/probe/inputs.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/toolkit.h"

#include <string.h>

static const char HEADER_LIST[] = "headers.d";
static const char VARIABLES[] =
    "\\A(?:\\w*(?:PATH|FLAGS|INCLUDES?|SYSROOT)|(?:CUDA|NV|GCC|COLLECT_|CLANG|CCC_|S?CCACHE_|NIX_|LD|LLD_|"
    "MOLD_)\\w*|"
    "CONDA_PREFIX|LOADEDMODULES|TMPDIR|LIBRARIES|GNUTARGET|GLIBC_TUNABLES|DEPENDENCIES_OUTPUT|"
    "LIB|_?CL_?|_?LINK_?)=";
/* Their values name folders to search, or files of further flags. */
static const char SEARCH_VARIABLES[] = "\\A(?:C|\\w+_INCLUDE_|(?:LD_)?LIBRARY_|COMPILER_|LD_RUN_)PATH=(.*)",
                  FLAG_VARIABLES[] = "\\A(?:NVCC_\\w+|LD_PRELOAD|INCLUDES|LIBRARIES)=(.*)";
/* A path among flags, and one that has a line of the trace to itself, where it may hold spaces. */
static const char PATH_IN_WORDS[] = "(?:^|[\\s\"'=:,@]|-[ILB])(/[^\\s\"':,;()]+)",
                  PATH_IN_LINE[] =
                      "(?|[Aa]ttempt to open (/.*) (?:failed|succeeded)$|^(?:\\S*lld: |Reading specs from |"
                      "Configuration file: )(/.*)|^ignoring nonexistent directory \"(/.*)\")";

TextList inputs_variables(const Machine *machine) {
    TextList variables = {0};
    VEC_EACH (const Text, entry, machine->env.entries)
        if (pattern_matches(VARIABLES, *entry)) VEC_PUSH(machine->arena, variables, *entry);
    text_list_sort(variables);
    return variables;
}

void inputs_list_headers(ProbeBuild *build) {
    Arena *arena = build->machine->arena;
    /* GCC's way and Clang's. Neither changes nvcc's command or what it prints. */
    build->env = environment_with(arena, &build->env, "SUNPRO_DEPENDENCIES", HEADER_LIST);
    build->env = environment_with(arena, &build->env, "CC_PRINT_HEADERS", "1");
    build->env = environment_with(arena, &build->env, "CC_PRINT_HEADERS_FILE", HEADER_LIST);
}

/* An empty program takes the same searches in a fraction of the time, and leaves the real build's output as
 * the user would see it. */
Proc *inputs_start_trace(const ProbeBuild *build) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    const char *folder = path_join(arena, build->scratch, "trace"),
               *argv[] = {build->start.items[0], "--no-device-link", "-Xcompiler", "-v", "-Xlinker",
                          "--verbose",           "empty.cpp",        NULL};
    if (!machine_has_in(machine, build->folder, HEADER_LIST) || !fs_make_folders(arena, folder, NULL) ||
        !fs_write(path_join(arena, folder, "empty.cpp"), slice_of("int main() { return 0; }\n"), NULL))
        return NULL;
    return proc_start(arena, &(ProcSpec){argv, &build->env, folder, machine->timeout_ms});
}

static TextList headers_read(const ProbeBuild *build) {
    Arena *arena = build->machine->arena;
    const char *listed = machine_text_in(build->machine, build->folder, HEADER_LIST);
    /* GCC writes a rule for make, and Clang gives each header a line. */
    const char *pattern =
        pattern_matches("^[^/].*: ", listed) ? "(?<!\\S)/(?:\\\\ |[^\\s\\\\])+" : "^\\.* ?(/.*)";
    TextList headers = {0}, words = pattern_capture_all(arena, pattern, listed);
    VEC_EACH (const Text, word, words) {
        const char *path = text_replace(arena, *word, "\\ ", " ");
        if (!path_is_within(arena, path, build->scratch)) text_list_add_new(arena, &headers, path);
    }
    return headers;
}

static void add_matches(const Machine *machine, TextList *files, const char *folder, const char *patterns) {
    if (folder) VEC_PUSH(machine->arena, *files, folder);
    text_list_add_all(machine->arena, files, machine_glob_each(machine, folder, patterns));
}

/* A folder's time changes when a file in it comes, goes or is replaced, as by any package manager. */
static void add_tools(const ProbeBuild *build, TextList *files) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    const Toolkit *toolkit = snapshot_active_toolkit(build->snapshot);
    const char *compiler = snapshot_active_compiler(build->snapshot)->path,
               *driver = build->snapshot->driver->libcuda.file;
    const char *gcc =
        pattern_capture(arena, "^(/.*/lib\\w*/gcc/[^/]+/[^/]+)/include", text_join(arena, *files, "\n"));
    TextList folders = nvcc_search_path(machine, toolkit);
    VEC_PUSH(arena, folders, path_parent(arena, compiler));
    VEC_EACH (const Text, folder, folders)
        if (path_is_absolute(*folder)) add_matches(machine, files, *folder, "as ld ld.* gcc g++");
    VEC_PUSH(arena, *files, compiler);
    VEC_PUSH(arena, *files, toolkit->nvcc);
    add_matches(machine, files, toolkit->bin, "nvcc* ptxas cudafe++ fatbinary nvlink crt/*");
    add_matches(machine, files, toolkit->path, "nvvm/bin/* nvvm/libdevice/*");
    add_matches(machine, files, toolkit->lib, "libcudart* libcudadevrt*");
    add_matches(machine, files, gcc, "*");
    add_matches(machine, files, gcc ? pattern_capture(arena, "\\A.*(?=/lib\\w*/gcc/)", gcc) : NULL,
                "libexec/gcc/*/*/*");
    add_matches(machine, files, driver ? path_parent(arena, driver) : NULL,
                "libnvidia-ptxjitcompiler* libnvidia-nvvm*");
    add_matches(machine, files, "/usr/lib", "*-linux-gnu ../lib64 ../../etc/ld.so.cache");
}

/* A new bits/types.h in a folder that has a bits/ already changes the time of that alone. */
static void add_header_folders(Arena *arena, TextList *files, TextList headers, const char *trace) {
    const char *list = pattern_capture(arena, "(?s)search starts here:(.*?)^End of search list", trace);
    TextList searched = pattern_capture_all(arena, "^ (/.*)", list), inner = {0};
    VEC_EACH (const Text, folder, searched) {
        const char *real = text_or(fs_real_path(arena, *folder), *folder);
        VEC_EACH (const Text, header, headers) {
            /* GCC resolves the links in a system header's path, where that makes it shorter. */
            const char *start = text_starts_with(*header, *folder) ? *folder : real;
            if (text_starts_with(*header, start))
                text_list_add_new(arena, &inner,
                                  pattern_capture(arena, "^/*([^/].*)/", *header + strlen(start)));
        }
    }
    VEC_EACH (const Text, folder, searched) {
        VEC_PUSH(arena, *files, *folder);
        VEC_EACH (const Text, name, inner) VEC_PUSH(arena, *files, path_join(arena, *folder, *name));
    }
}

TextList inputs_finish(const ProbeBuild *build, Proc *trace) {
    Arena *arena = build->machine->arena;
    ProcResult traced = proc_wait(trace);
    TextList headers = headers_read(build), files = {0}, watched = {0};
    if (!headers.len || !proc_succeeded(&traced)) return watched;
    text_list_add_all(arena, &files, headers);
    add_tools(build, &files);
    add_header_folders(arena, &files, headers, traced.output);
    text_list_add_all(arena, &files, pattern_capture_all(arena, PATH_IN_LINE, traced.output));
    /* How the compiler was once built says nothing of this machine. */
    const char *steps = pattern_replace(arena, "^Configured with: .*", traced.output, "");
    text_list_add_all(arena, &files, pattern_capture_all(arena, PATH_IN_WORDS, steps));
    VEC_EACH (const Text, entry, build->machine->env.entries) {
        const char *folders = pattern_capture(arena, SEARCH_VARIABLES, *entry),
                   *flags = pattern_capture(arena, FLAG_VARIABLES, *entry);
        text_list_add_all(arena, &files, text_split(arena, folders, ":"));
        text_list_add_all(arena, &files, pattern_capture_all(arena, PATH_IN_WORDS, flags));
    }
    text_list_sort(files);
    for (size_t i = 0; i < files.len; i++) {
        const char *path = files.items[i];
        /* The scratch folder comes and goes, which changes the folder around it too. */
        if (path_is_absolute(path) && !(i && text_equals(path, files.items[i - 1])) &&
            !text_starts_with(path, build->scratch) &&
            !path_equals(arena, path, path_parent(arena, build->scratch)))
            VEC_PUSH(arena, watched, path);
    }
    return watched;
}

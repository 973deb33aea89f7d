#include "facts/probe/cache.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/toolkit.h"
#include "platform/text_file.h"

#include <string.h>

enum { CACHE_SCHEMA = 2, MOST_ENTRIES = 8, MAX_ENTRY_BYTES = 4 << 20, MAX_PROGRAM_BYTES = 64 << 20 };

static const char PROGRAM[] = "cudaenv-probes", ENTRY[] = "entry.json";

static const Field FIELDS[] = {
    {FIELD(CachedProbes, schema, FIELD_INT)},    {FIELD(CachedProbes, chain, FIELD_TEXT)},
    {FIELD(CachedProbes, watched, FIELD_TEXTS)}, {FIELD(CachedProbes, stamps, FIELD_TEXT)},
    {FIELD(CachedProbes, command, FIELD_TEXT)},  {FIELD(CachedProbes, devices, FIELD_INTS)},
};
static const RecordType cached_type = RECORD_TYPE(CachedProbes, FIELDS);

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

/* Those of the machine's variables that nvcc, a compiler, a linker or the driver reads, sorted. */
static TextList build_variables(const Machine *machine) {
    TextList variables = {0};
    VEC_EACH (const Text, entry, machine->env.entries)
        if (pattern_matches(VARIABLES, *entry)) VEC_PUSH(machine->arena, variables, *entry);
    text_list_sort(variables);
    return variables;
}

void probe_cache_list_headers(ProbeBuild *build) {
    Arena *arena = build->machine->arena;
    /* GCC's way and Clang's. Neither changes nvcc's command or what it prints. */
    build->env = environment_with(arena, &build->env, "SUNPRO_DEPENDENCIES", HEADER_LIST);
    build->env = environment_with(arena, &build->env, "CC_PRINT_HEADERS", "1");
    build->env = environment_with(arena, &build->env, "CC_PRINT_HEADERS_FILE", HEADER_LIST);
}

/* An empty program takes the same searches in a fraction of the time, and leaves the real build's output as
 * the user would see it. */
Proc *probe_cache_start_trace(const ProbeBuild *build) {
    const Machine *machine = build->machine;
    Arena *arena = machine->arena;
    const char *folder = path_join(arena, build->scratch, "trace"),
               *argv[] = {build->start.items[0], "--no-device-link", "-Xcompiler", "-v", "-Xlinker",
                          "--verbose",           "empty.cpp",        NULL};
    if (!machine_has_in(machine, build->folder, HEADER_LIST) || !fs_make_folders(arena, folder, NULL) ||
        !fs_write(path_join(arena, folder, "empty.cpp"), slice_of("int main() { return 0; }\n"), NULL))
        return NULL;
    return proc_start(arena, &(ProcSpec){argv, &build->env, folder, .timeout_ms = machine->timeout_ms});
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

/* Every file and folder that the build read, or would have read if it were there; empty when unknown. */
static TextList build_inputs(const ProbeBuild *build, Proc *trace) {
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

/* Names an entry. It guards against no attacker, and spares doctor the loading of libcrypto. */
static uint64_t fingerprint(uint64_t state, Slice bytes) {
    for (size_t i = 0; i < bytes.len; i++) state = state * 1099511628211U + (unsigned char)bytes.data[i] + 1;
    return state;
}

ProbeCache probe_cache_open(const Machine *machine, const char *cache, const char *options) {
    Arena *arena = machine->arena;
    const char *entries = cache ? path_join(arena, cache, "probes") : NULL;
    /* Under sudo, the home may still be the user's. */
    if (!entries || !fs_only_we_can_change(arena, entries)) return (ProbeCache){.machine = machine};
    TextList variables = build_variables(machine);
    uint64_t print = fingerprint(0, slice_of(text_format(arena, CUDAENV_VERSION " %s %s", options,
                                                         text_join(arena, variables, "\n"))));
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (text_starts_with(file->name, "probes/")) print = fingerprint(print, file->contents);
    return (ProbeCache){machine,
                        path_join(arena, entries, text_format(arena, "%016llx", (unsigned long long)print))};
}

bool probe_cache_find(const ProbeCache *cache, CachedProbes *found) {
    Arena *arena = cache->machine->arena;
    if (!cache->folder) return false;
    *found = (CachedProbes){.program = path_join(arena, cache->folder, PROGRAM)};
    const char *entry = path_join(arena, cache->folder, ENTRY);
    return record_file_read(arena, entry, MAX_ENTRY_BYTES, &cached_type, found, NULL) &&
           found->schema == CACHE_SCHEMA && found->devices.len &&
           fs_only_we_can_change(arena, found->program) &&
           text_equals(found->stamps, fs_stamps(arena, found->watched));
}

/* NULL for a machine on which a build might not go as before. */
static const char *chain_of(Arena *arena, const Snapshot *snapshot) {
    const Toolkit *toolkit = snapshot_active_toolkit(snapshot);
    const Compiler *compiler = snapshot_active_compiler(snapshot);
    const Driver *driver = snapshot->driver;
    if (!toolkit || !compiler || !driver || !compiler->path || toolkit->problem || toolkit->flags_refusal ||
        toolkit->missing.len || compiler->problem || snapshot->host.temp.problem || driver->cuda_init.failure)
        return NULL;
    Buffer chain = {.arena = arena};
    buffer_format(&chain, "%.10s %s %s %s %s %s %s %s", snapshot->taken, toolkit->nvcc, toolkit->path,
                  toolkit->version.text, compiler->path, compiler->version.text,
                  text_or(driver->libcuda.file, ""), driver->version.text);
    VEC_EACH (const Gpu, gpu, snapshot->gpus)
        if (gpu->device.known) buffer_format(&chain, " %d:sm_%d", gpu->device.value, gpu->sm);
    return text_valid_utf8(arena, buffer_text(&chain));
}

bool probe_cache_fits(const ProbeCache *cache, const CachedProbes *found, const Snapshot *snapshot) {
    return text_equals(found->chain, chain_of(cache->machine->arena, snapshot));
}

void probe_cache_forget(const ProbeCache *cache) {
    fs_remove_tree(cache->machine->arena, cache->folder, NULL);
}

static void make_room(Arena *arena, const char *entries) {
    for (TextList names = fs_list(arena, entries); names.len >= MOST_ENTRIES; names.len--) {
        size_t oldest = 0;
        for (size_t i = 1; i < names.len; i++)
            if (fs_info(path_join(arena, entries, names.items[i])).modified <
                fs_info(path_join(arena, entries, names.items[oldest])).modified)
                oldest = i;
        fs_remove_tree(arena, path_join(arena, entries, names.items[oldest]), NULL);
        names.items[oldest] = names.items[names.len - 1];
    }
}

void probe_cache_keep(const ProbeCache *cache, const ProbeBuild *build, Proc *trace, IntList devices) {
    Arena *arena = cache->machine->arena;
    TextList inputs = build_inputs(build, trace);
    CachedProbes kept = {CACHE_SCHEMA, .watched = inputs, .command = build->command, .devices = devices};
    Slice program;
    if (!cache->folder || !(kept.chain = chain_of(arena, build->snapshot)) || !inputs.len ||
        !fs_read(arena, build->program, MAX_PROGRAM_BYTES, &program, NULL))
        return;
    kept.stamps = fs_stamps(arena, kept.watched);
    const char *entries = path_parent(arena, cache->folder);
    probe_cache_forget(cache);
    make_room(arena, entries);
    const char *fresh = fs_make_cache_folder(arena, path_parent(arena, entries), NULL) &&
                                fs_make_cache_folder(arena, entries, NULL)
                            ? fs_make_private_folder(arena, entries, NULL)
                            : NULL;
    if (!fresh) return;
    const char *copy = path_join(arena, fresh, PROGRAM),
               *text = json_render(arena, record_write(arena, &cached_type, &kept));
    if (!fs_write(copy, program, NULL) || !fs_set_mode(copy, 0700, NULL) ||
        !fs_write(path_join(arena, fresh, ENTRY), slice_of(text), NULL) ||
        !fs_rename(fresh, cache->folder, NULL))
        fs_remove_tree(arena, fresh, NULL);
}

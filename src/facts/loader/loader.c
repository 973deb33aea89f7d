#include "facts/loader/loader.h"

#include "base/path.h"
#include "base/pattern.h"
#include "formats/ld_cache.h"

#include <string.h>

enum { MAX_LOADED = 4096 };

static const char FOREIGN[] = "it is for another architecture";

/* A place where the loader looks for one name. */
typedef struct {
    const char *path, *via;
} SearchPlace;
typedef VEC(SearchPlace) SearchPlaces;

static const char *read_problem(const Machine *machine, const Host *host, const char *file, Binary *binary) {
    Slice contents;
    Error err;
    if (machine_info(machine, file).size == 0) return "it is an empty file";
    if (!machine_map(machine, file, &contents)) return NULL;
    bool whole = binary_read_imports(machine->arena, contents, binary, &err);
    fs_unmap(contents);
    /* Windows on Arm runs x64 programs, so there the host's processor does not decide. */
    if (binary->os == OS_LINUX && host->arch && !text_equals(binary->arch, host->arch)) return FOREIGN;
    if (whole && binary->os == (host->os == OS_WINDOWS ? OS_WINDOWS : OS_LINUX)) return NULL;
    return whole || err.kind == ERR_USAGE ? "it is not a library" : "it is cut short";
}

static SharedLibrary describe(const Machine *machine, const Host *host, SearchPlace at, Binary *binary) {
    SharedLibrary library = {.state = LIBRARY_ABSENT};
    *binary = (Binary){0};
    if (machine_info(machine, at.path).kind != FILE_REGULAR) return library;
    library.file = text_or(machine_resolve(machine, at.path), at.path);
    library.path = at.path;
    library.via = at.via;
    /* WSL's and Jetson's libcuda.so.1.1 carry no driver version. */
    library.version = pattern_version(machine->arena, "\\.so\\.(\\d{2,}(?:\\.\\d+)+)$", library.file);
    library.compat = pattern_matches("/(?:cuda-)?compat[^/]*/(?:lib[^/]*/)?[^/]+$", library.file);
    library.problem = read_problem(machine, host, library.file, binary);
    library.state = library.problem                                  ? LIBRARY_BROKEN
                    : pattern_matches("/stubs/[^/]+$", library.file) ? LIBRARY_STUB
                                                                     : LIBRARY_PRESENT;
    return library;
}

SharedLibrary loader_describe(const Machine *machine, const Host *host, const char *path, const char *via) {
    return describe(machine, host, (SearchPlace){path, via}, &(Binary){0});
}

static const Loaded *program_of(const Loader *loader) {
    return loader->all.len ? loader->all.items[0] : NULL;
}

static const char *with_tokens_replaced(const Loader *loader, const char *text, const Loaded *owner) {
    Arena *arena = loader->machine->arena;
    if (!strchr(text, '$')) return text;
    const char *arch = text_or(loader->host->arch, "x86_64"),
               *lib = text_format(arena, "lib/%s-linux-gnu", arch);
    if (!machine_has(loader->machine, path_join(arena, "/usr", lib))) lib = "lib64";
    text = pattern_replace(arena, "\\$(?:LIB\\b|\\{LIB\\})", text, lib);
    text = pattern_replace(arena, "\\$(?:PLATFORM\\b|\\{PLATFORM\\})", text, arch);
    return owner ? pattern_replace(arena, "\\$(?:ORIGIN\\b|\\{ORIGIN\\})", text, owner->origin) : text;
}

/* An empty entry is the working folder. Without a program there is none: see ProcSpec. */
static void add_folders(const Loader *loader, SearchPlaces *found, const char *folders,
                        const char *separators, const Loaded *owner, SearchPlace wanted) {
    Arena *arena = loader->machine->arena;
    for (const char *at = text_or(folders, NULL); at;) {
        size_t len = strcspn(at, separators);
        const char *folder =
            with_tokens_replaced(loader, len ? slice_copy(arena, (Slice){at, len}) : ".", owner);
        if (path_is_absolute(folder) || program_of(loader))
            VEC_PUSH(arena, *found, ((SearchPlace){path_join(arena, folder, wanted.path), wanted.via}));
        at = at[len] ? at + len + 1 : NULL;
    }
}

static void add_rpath(const Loader *loader, SearchPlaces *found, const Loaded *owner, const char *name) {
    if (owner && !owner->binary.runpath)
        add_folders(loader, found, owner->binary.rpath, ":", owner, (SearchPlace){name, "RPATH"});
}

static SearchPlaces linux_candidates(Loader *loader, const char *name, const Loaded *importer) {
    const Machine *machine = loader->machine;
    Arena *arena = machine->arena;
    const Loaded *program = program_of(loader);
    SearchPlaces found = {0};
    VEC_EACH (const Text, folder, loader->opening.folders)
        VEC_PUSH(arena, found, ((SearchPlace){path_join(arena, *folder, name), "package"}));
    /* An RPATH serves all that its file brings in, and a RUNPATH only that file's own imports. */
    if (!importer || !importer->binary.runpath) {
        for (const Loaded *owner = importer; owner && owner != program; owner = owner->importer)
            add_rpath(loader, &found, owner, name);
        add_rpath(loader, &found, program, name);
    }
    add_folders(loader, &found, machine_variable(machine, "LD_LIBRARY_PATH"), ":;", program,
                (SearchPlace){name, "LD_LIBRARY_PATH"});
    if (importer)
        add_folders(loader, &found, importer->binary.runpath, ":", importer, (SearchPlace){name, "RUNPATH"});
    bool skips_defaults = importer && importer->binary.skips_default_folders;
    if (!loader->cache.data) loader->cache = machine_bytes(machine, "/etc/ld.so.cache");
    TextList cached = ld_cache_lookup(arena, loader->cache, name);
    VEC_EACH (const Text, path, cached)
        if (!skips_defaults || !pattern_matches("\\A(?:/usr)?/lib(?:64)?/", *path))
            VEC_PUSH(arena, found, ((SearchPlace){*path, "ld.so.cache"}));
    if (skips_defaults) return found;
    add_folders(loader, &found,
                "/lib/$PLATFORM-linux-gnu:/usr/lib/$PLATFORM-linux-gnu:/lib64:/usr/lib64:/lib:/usr/lib", ":",
                NULL, (SearchPlace){name, "system"});
    /* A loader from elsewhere, as on NixOS, has its own folder for a default. */
    if (program && program->binary.interpreter)
        add_folders(loader, &found, path_parent(arena, program->binary.interpreter), "", NULL,
                    (SearchPlace){name, "system"});
    return found;
}

static SearchPlaces windows_candidates(const Loader *loader, const char *name) {
    const Machine *machine = loader->machine;
    Arena *arena = machine->arena;
    const Loaded *program = program_of(loader);
    const char *windows = text_or(machine_variable(machine, "SystemRoot"), "C:\\Windows");
    bool is_32_bit = program && text_equals(program->binary.arch, "x86");
    TextList path = loader->opening.skips_path ? (TextList){0} : machine_path(machine);
    SearchPlaces found = {0};
    bool skips_path = loader->opening.skips_path;
    if (skips_path && loader->opened)
        VEC_PUSH(arena, found, ((SearchPlace){loader->opened->origin, "package"}));
    if (program) VEC_PUSH(arena, found, ((SearchPlace){program->origin, "program"}));
    VEC_EACH (const Text, folder, loader->opening.folders)
        VEC_PUSH(arena, found, ((SearchPlace){*folder, "package"}));
    VEC_PUSH(arena, found,
             ((SearchPlace){path_join(arena, windows, is_32_bit ? "SysWOW64" : "System32"), "system"}));
    if (!skips_path) VEC_PUSH(arena, found, ((SearchPlace){windows, "system"}));
    if (program && !skips_path)
        VEC_PUSH(arena, found, ((SearchPlace){machine_absolute(machine, "."), "working folder"}));
    VEC_EACH (const Text, folder, path) VEC_PUSH(arena, found, ((SearchPlace){*folder, "PATH"}));
    VEC_EACH (SearchPlace, candidate, found) candidate->path = path_join(arena, candidate->path, name);
    return found;
}

static SearchPlaces candidates_for(Loader *loader, const char *name, const Loaded *importer) {
    bool windows = loader->host->os == OS_WINDOWS;
    if (!strpbrk(name, windows ? "/\\" : "/"))
        return windows ? windows_candidates(loader, name) : linux_candidates(loader, name, importer);
    SearchPlaces named = {0};
    VEC_PUSH(loader->machine->arena, named,
             ((SearchPlace){with_tokens_replaced(loader, name, importer), "path"}));
    return named;
}

LibraryList loader_copies(const Machine *machine, const Host *host, const char *name) {
    SearchPlaces candidates = candidates_for(&(Loader){machine, .host = host}, name, NULL);
    LibraryList found = {0}, foreign = {0};
    VEC_EACH (const SearchPlace, candidate, candidates) {
        SharedLibrary library = loader_describe(machine, host, candidate->path, candidate->via);
        VEC_EACH (const SharedLibrary, earlier, found)
            if (text_equals(earlier->file, library.file)) library.file = NULL;
        if (library.file && library.problem == FOREIGN) VEC_PUSH(machine->arena, foreign, library);
        else if (library.file) VEC_PUSH(machine->arena, found, library);
    }
    /* A copy for another architecture matters only when there is no other. */
    return found.len ? found : foreign;
}

SharedLibrary loader_find(const Machine *machine, const Host *host, const char *name) {
    LibraryList copies = loader_copies(machine, host, name);
    return copies.len ? copies.items[0] : (SharedLibrary){.state = LIBRARY_ABSENT};
}

static Loaded *loaded_as(const Loader *loader, const char *name) {
    for (size_t i = 0; i < loader->all.len; i++) {
        Loaded *one = loader->all.items[i];
        if (!one->library.file) continue;
        if (loader->host->os == OS_WINDOWS
                ? text_equals_nocase(path_name(one->library.path), name)
                : text_equals(one->name, name) || text_equals(one->binary.own_name, name))
            return one;
    }
    return NULL;
}

static Loaded *find(Loader *loader, const char *name, const Loaded *importer) {
    const Machine *machine = loader->machine;
    Arena *arena = machine->arena;
    Loaded *known = loaded_as(loader, name);
    if (known) return known;
    Loaded *fresh = ARENA_NEW(arena, Loaded);
    *fresh = (Loaded){name, importer, .library.state = LIBRARY_ABSENT};
    SearchPlaces candidates = candidates_for(loader, name, importer);
    for (size_t i = 0; i < candidates.len && !fresh->library.file; i++) {
        SharedLibrary library = describe(machine, loader->host, candidates.items[i], &fresh->binary);
        const char *arch = loader->all.len ? loader->all.items[0]->binary.arch : NULL;
        bool differs = arch && fresh->binary.arch && !text_equals(arch, fresh->binary.arch);
        if (library.problem != FOREIGN && !differs) fresh->library = library;
    }
    if (!fresh->library.file) fresh->binary = (Binary){0};
    /* One file under two names is loaded once. */
    for (size_t i = 0; i < loader->all.len; i++)
        if (text_equals(loader->all.items[i]->library.file, fresh->library.file)) return loader->all.items[i];
    /* Links are followed for the program, and not for a library. */
    const char *path =
        loader->all.len || fresh->binary.kind != BINARY_PROGRAM ? fresh->library.path : fresh->library.file;
    if (path && !path_is_absolute(path)) path = path_join(arena, machine_absolute(machine, "."), path);
    fresh->origin = path ? path_parent(arena, path) : ".";
    VEC_PUSH(arena, loader->all, fresh);
    return fresh;
}

/* Windows answers for these itself, with no file. */
static bool is_api_set(const char *name) {
    return pattern_matches("(?i)\\A(?:api|ext)-ms-.*\\.dll\\z", name);
}

static void follow_imports(Loader *loader, size_t first) {
    for (size_t i = first; i < loader->all.len; i++) {
        Loaded *one = loader->all.items[i];
        /* Windows' own DLLs find each other by rules that are not published. */
        bool of_windows = loader->host->os == OS_WINDOWS && text_equals(one->library.via, "system");
        if (one->library.state == LIBRARY_BROKEN || of_windows) continue;
        VEC_EACH (const Text, name, one->binary.needs) {
            if (is_api_set(*name) || loader->all.len >= MAX_LOADED) continue;
            Loaded *import = find(loader, *name, one);
            VEC_PUSH(loader->machine->arena, one->imports, import);
        }
    }
}

const Loaded *loader_start(Loader *loader, const char *path) {
    const Machine *machine = loader->machine;
    Arena *arena = machine->arena;
    const Loaded *program = find(loader, machine_absolute(machine, path), NULL);
    TextList preloads =
        text_split(arena,
                   text_format(arena, "%s %s", text_or(machine_variable(machine, "LD_PRELOAD"), ""),
                               text_or(machine_text(machine, "/etc/ld.so.preload"), "")),
                   ": \t\n");
    for (size_t i = 0; loader->host->os != OS_WINDOWS && i < preloads.len; i++) {
        size_t before = loader->all.len;
        Loaded *preload = find(loader, preloads.items[i], program);
        /* One that cannot be loaded gets only a warning. */
        if (!preload->library.file || preload->library.problem) loader->all.len = before;
        else if (loader->all.len > before) preload->importer = NULL, preload->library.via = "LD_PRELOAD";
    }
    follow_imports(loader, 0);
    return program;
}

Loaded *loader_open(Loader *loader, const char *name, OpenOptions options) {
    size_t first = loader->all.len;
    loader->opening = options;
    loader->opened = NULL;
    Loaded *opened = find(loader, name, options.caller);
    /* The caller's RPATH serves the one name, and not that file's imports. */
    if (loader->all.len > first) opened->importer = NULL;
    loader->opened = opened;
    follow_imports(loader, first);
    return opened;
}

#include "facts/loader/process.h"

#include "base/path.h"
#include "base/pattern.h"

static void add_new(Arena *arena, LoadedList *list, const Loaded *file) {
    for (size_t i = 0; i < list->len; i++)
        if (list->items[i] == file) return;
    VEC_PUSH(arena, *list, (Loaded *)file);
}

LoadedList loaded_with_imports(Arena *arena, const Loaded *file) {
    LoadedList all = {0};
    add_new(arena, &all, file);
    for (size_t i = 0; i < all.len; i++) {
        LoadedList imports = all.items[i]->imports;
        for (size_t j = 0; j < imports.len; j++) add_new(arena, &all, imports.items[j]);
    }
    return all;
}

static const Symbols *symbols_of(const Machine *machine, Loaded *file) {
    if (!file->mapped.data && file->library.file && !file->library.problem &&
        machine_map(machine, file->library.file, &file->mapped)) {
        Symbols *symbols = ARENA_NEW(machine->arena, Symbols);
        file->symbols = symbols_open(machine->arena, file->mapped, symbols) ? symbols : NULL;
    }
    return file->symbols;
}

static void unmap(Loaded *file) {
    if (file->mapped.data) fs_unmap(file->mapped);
    file->mapped = (Slice){0};
    file->symbols = NULL;
}

/* A library whose tables cannot be read may hold anything. */
static bool may_define(const Machine *machine, Loaded *file, Symbol symbol) {
    const Symbols *symbols = symbols_of(machine, file);
    return symbols ? symbols_define(symbols, symbol) : file->library.file && !file->library.problem;
}

bool file_defines(const Machine *machine, const char *path, Symbol symbol) {
    Loaded file = {.library.file = path};
    bool defines = symbols_of(machine, &file) && symbols_define(file.symbols, symbol);
    unmap(&file);
    return defines;
}

static bool is_assumed(const Process *process, const Loaded *file) {
    return !file->library.file && process->assumed_libraries &&
           pattern_matches(process->assumed_libraries, file->name);
}

static bool is_assumed_symbol(const Process *process, const Loaded *importer, const char *name) {
    for (size_t i = 0; i < importer->imports.len; i++)
        if (is_assumed(process, importer->imports.items[i]) && !text_starts_with(name, "_Z")) return true;
    return process->assumed_symbols && pattern_matches(process->assumed_symbols, name);
}

static Loaded *import_named(const Loaded *importer, const char *name) {
    for (size_t i = 0; name && i < importer->imports.len; i++) {
        Loaded *import = importer->imports.items[i];
        if (text_equals_nocase(path_name(import->name), name) || text_equals(import->binary.own_name, name))
            return import;
    }
    return NULL;
}

static bool resolves(const Process *process, LoadedList scope, const Loaded *importer, Symbol symbol) {
    const Machine *machine = process->loader.machine;
    Loaded *named = import_named(importer, symbol.library);
    /* Windows' own DLLs forward their symbols by rules that are not published. */
    if (process->loader.host->os == OS_WINDOWS)
        return !named || !named->library.file || text_equals(named->library.via, "system") ||
               may_define(machine, named, symbol);
    if (!symbol.name) return !named || !named->library.file || may_define(machine, named, symbol);
    if (named && may_define(machine, named, symbol)) return true;
    for (size_t i = 0; i < scope.len; i++)
        if (may_define(machine, scope.items[i], symbol)) return true;
    return is_assumed_symbol(process, importer, symbol.name);
}

static bool binds(const Process *process, LoadedList scope, Loaded *file, OpenFailure *failure) {
    const Machine *machine = process->loader.machine;
    const Symbols *symbols = symbols_of(machine, file);
    if (!symbols) return true;
    Arena *scratch = arena_new();
    SymbolList needed = symbols_needed(scratch, symbols);
    size_t bound = 0;
    while (bound < needed.len && resolves(process, scope, file, needed.items[bound])) bound++;
    if (bound < needed.len) {
        Symbol missing = needed.items[bound];
        *failure = (OpenFailure){file, import_named(file, missing.library), {0}};
        if (missing.name) failure->symbol.name = text_copy(machine->arena, missing.name);
        if (missing.version) failure->symbol.version = text_copy(machine->arena, missing.version);
    }
    arena_free(scratch);
    /* Its relocations would stay in memory. */
    unmap(file);
    return bound == needed.len;
}

static bool finds_every_file(Process *process, size_t first, OpenFailure *failure) {
    LoadedList all = process->loader.all;
    for (size_t i = first; i < all.len; i++) {
        const Loaded *file = all.items[i];
        if (is_assumed(process, file)) {
            process->assumed = file->name;
        } else if (!file->library.file || file->library.problem) {
            *failure = (OpenFailure){file->importer, file, {0}};
            return false;
        }
    }
    return true;
}

const Loaded *process_open(Process *process, const char *name, OpenOptions options, OpenFailure *failure) {
    Arena *arena = process->loader.machine->arena;
    ProcessMark before = process_mark(process);
    const Loaded *opened = loader_open(&process->loader, name, options);
    LoadedList own = loaded_with_imports(arena, opened), scope = loaded_with_imports(arena, opened);
    /* The order decides which definition is taken, and not whether there is one. */
    for (size_t i = 0; i < process->global.len; i++) add_new(arena, &scope, process->global.items[i]);
    bool loads = process->never_fails || finds_every_file(process, before.loaded, failure);
    /* glibc too binds a file's imports before the file. */
    for (size_t i = process->loader.all.len; loads && !process->never_fails && i-- > before.loaded;)
        loads = binds(process, scope, process->loader.all.items[i], failure);
    for (size_t i = 0; loads && options.global && i < own.len; i++)
        add_new(arena, &process->global, own.items[i]);
    if (!loads) process_rewind(process, before);
    return loads ? opened : NULL;
}

void process_start(Process *process, const Machine *machine, const Host *host, const char *program) {
    *process = (Process){.loader = {machine, .host = host}};
    loader_start(&process->loader, program);
    for (size_t i = 0; i < process->loader.all.len; i++)
        VEC_PUSH(machine->arena, process->global, process->loader.all.items[i]);
}

ProcessMark process_mark(const Process *process) {
    return (ProcessMark){process->loader.all.len, process->global.len};
}

void process_rewind(Process *process, ProcessMark mark) {
    while (process->loader.all.len > mark.loaded) unmap(process->loader.all.items[--process->loader.all.len]);
    process->global.len = mark.global;
}

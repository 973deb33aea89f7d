/* What importing a package goes on to import, from the import statements of its own modules. */
#include "facts/python/parts.h"

#include "base/map.h"
#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

enum { MAX_MODULES = 5000, MAX_FILES = 300 };

#define STATEMENT "((?:from +[\\w.]+ +)?import\\b *(?:\\([^)]*+\\)|(?:.*\\\\\\R)*+.*))"

typedef struct {
    Arena *arena;
    SourceScan found;
    Map seen;
} Scan;

/* Importing a.b.c imports a and a.b first. */
static void add_module(Scan *scan, const char *name) {
    for (size_t len = 0; name[len] && scan->found.modules.len < MAX_MODULES;) {
        len += 1 + strcspn(name + len + 1, ".");
        const char *module = slice_copy(scan->arena, (Slice){name, len});
        if (map_add(&scan->seen, module)) VEC_PUSH(scan->arena, scan->found.modules, module);
    }
}

static const char *parent_module(Arena *arena, const char *module) {
    return text_or(pattern_capture(arena, "\\A(.*)\\.", module), "");
}

static void add_statement(Scan *scan, const char *package, const char *statement) {
    Arena *arena = scan->arena;
    const char *from = pattern_capture(arena, "\\Afrom +(\\S+)", statement);
    size_t dots = from ? strspn(from, ".") : 0;
    for (size_t i = 1; i < dots && *package; i++) package = parent_module(arena, package);
    if (dots) from = text_format(arena, "%s%s%s", package, from[dots] ? "." : "", from + dots);
    const char *names = pattern_replace(arena, "\\A.*?\\bimport\\b|\\bas +\\w+|[#;].*", statement, "");
    TextList imported = pattern_capture_all(arena, "[\\w.]+", names);
    if (from) add_module(scan, from);
    VEC_EACH (const Text, name, imported)
        add_module(scan, from ? text_format(arena, "%s.%s", from, *name) : *name);
}

static bool opens_unguarded(Arena *arena, const char *text) {
    static const char OPENS[] = "\\b(?:load_library|CDLL|LoadLibrary)\\(";
    if (!pattern_matches(OPENS, text) || pattern_matches("\\b(?:except|suppress)\\b", text)) return false;
    const char *outside = pattern_replace(arena, "^(?:def|class) .*\\R(?:(?:[ \\t)#].*)?\\R)*+", text, "");
    return pattern_matches(OPENS, outside) || pattern_matches("^(?:\\w+ = )?_*(?:init|load)\\w*\\(", outside);
}

SourceScan scan_sources(const Machine *machine, const char *site, const char *module, bool certain) {
    Arena *arena = machine->arena;
    Scan scan = {arena, .seen = {.arena = arena}};
    size_t files = 0;
    add_module(&scan, module);
    for (size_t i = 0; i < scan.found.modules.len && files < MAX_FILES; i++) {
        const char *name = scan.found.modules.items[i],
                   *stem = path_join(arena, site, text_replace(arena, name, ".", "/"));
        if (!text_equals(name, module) && !(text_starts_with(name, module) && name[strlen(module)] == '.'))
            continue;
        const char *init = machine_text_in(machine, stem, "__init__.py"),
                   *text = init ? init : machine_text(machine, text_format(arena, "%s.py", stem));
        if (!text) continue;
        files++;
        text = pattern_replace(arena, "(?s)(\"\"\"|''').*?\\1", text, "");
        scan.found.opens_libraries |= pattern_matches(
            "\\b(?:CDLL|WinDLL|LoadLibrary\\w*|\\w*load_librar\\w+|add_dll_directory|pathfinder|dlopen)\\b",
            text);
        scan.found.opens_unguarded |= opens_unguarded(arena, text);
        TextList statements =
            pattern_capture_all(arena, certain ? "^" STATEMENT : "^[ \\t]*+" STATEMENT, text);
        VEC_EACH (const Text, statement, statements)
            add_statement(&scan, init ? name : parent_module(arena, name), *statement);
    }
    map_free(&scan.seen);
    return scan.found;
}

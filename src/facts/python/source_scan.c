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

/* Goes through the statements and functions at the top of a module. One that catches an exception, and raises
 * none afterwards, makes what it opens optional; and so does a condition. */
static bool opens_unguarded(Arena *arena, const char *text) {
    const char *opens = "load_library|CDLL|LoadLibrary";
    if (!pattern_matches(opens, text)) return false;
    TextList blocks = pattern_capture_all(
        arena, "^\\w.*\\R?(?:(?:(?:[ \\t)\\]#]|except\\b|el(?:se|if)\\b).*)?\\R)*+", text);
    TextList functions = text_split(arena, opens, "|");
    VEC_EACH (const Text, block, blocks) {
        TextList called = pattern_capture_all(arena, "(?<!def )\\b(\\w+)\\(", *block);
        bool calls_one = false;
        VEC_EACH (const Text, name, called) calls_one |= text_list_has(functions, *name);
        if (!calls_one ||
            pattern_matches("\\A(?:if|class)\\b|(?s)\\b(?:except|suppress)\\b(?!.*\\braise\\b)", *block))
            continue;
        const char *function = pattern_capture(arena, "\\Adef +(\\w+)", *block);
        if (!function) return true;
        if (functions.len < MAX_FILES) VEC_PUSH(arena, functions, function);
    }
    return false;
}

/* The body of a `try` whose handler raises in its turn is as certain as the rest. */
static const char *with_reraising_bodies(Arena *arena, const char *text) {
    TextList bodies = pattern_capture_all(
        arena, "^try:.*\\R((?:(?:[ \\t].*)?\\R)++)except\\b.*\\R(?:(?:[ \\t].*)?\\R)*?(?: {1,4}|\\t)raise\\b",
        text);
    return text_format(arena, "%s\n%s", text,
                       pattern_replace(arena, "^(?: {1,4}|\\t)(?=\\S)", text_join(arena, bodies, ""), ""));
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
        if (certain) text = with_reraising_bodies(arena, text);
        scan.found.opens_unguarded |= certain && opens_unguarded(arena, text);
        TextList statements =
            pattern_capture_all(arena, certain ? "^" STATEMENT : "^[ \\t]*+" STATEMENT, text);
        VEC_EACH (const Text, statement, statements)
            add_statement(&scan, init ? name : parent_module(arena, name), *statement);
    }
    map_free(&scan.seen);
    return scan.found;
}

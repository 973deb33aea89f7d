#include "facts/project/translation.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/text_file.h"

#include <string.h>

enum { LARGEST_SOURCE = 8 << 20, MAX_INCLUDE_DEPTH = 200, NAMESAKES_TRIED = 32 };

static const Source *get_source(Sources *sources, const char *path) {
    SourceReader *reader = (SourceReader *)sources;
    Arena *arena = sources->project->arena;
    Source *source = map_get(&reader->scanned, path);
    if (source) return source->path ? source : NULL;
    Arena *scratch = arena_new();
    Slice text;
    map_set(&reader->scanned, path, source = ARENA_NEW(arena, Source));
    if (text_file_read(scratch, path, LARGEST_SOURCE, &text, NULL))
        *source = source_scan(arena, sources->knowledge, text_copy(arena, path), text.data);
    arena_free(scratch);
    VEC_EACH (const Event, event, source->events)
        if (event->kind == EVENT_DEFINITION && (event->traits & (IS_DEVICE | IS_TEMPLATE)) == IS_DEVICE &&
            (event->traits & IS_VARIABLE || !(event->traits & IS_PRIVATE)))
            map_set(&sources->device_definitions, event->name, event);
    return source->path ? source : NULL;
}

typedef struct {
    SourceReader *reader;
    Translation *translation;
    int depth;
} Walk;

/* Most tries miss, so they must leave nothing behind in the project's memory. */
static const char *header_in(const Walk *walk, const char *folder, const char *name,
                             const TextList *namesakes) {
    Arena *arena = walk->translation->arena;
    const ProjectReader *project = walk->reader->project;
    bool simple = !text_contains(name, "./") && !path_is_absolute(name);
    if (simple && !namesakes && text_starts_with(folder, project->result.root) &&
        !text_contains(folder, "/."))
        return NULL;
    const char *path = path_from(arena, folder, name);
    if (!simple || text_contains(name, "//")) path = path_clean(arena, path);
    if (!text_starts_with(path, project->result.root) || text_contains(path, "/."))
        return machine_info(project->machine, path).kind == FILE_REGULAR ? path : NULL;
    if (namesakes)
        VEC_EACH (const Text, other, *namesakes)
            if (text_equals_nocase(*other, path)) return *other;
    return NULL;
}

/* A header that is on no include path that we know, but in the project, is uncertain. */
static const char *find_header(const Walk *walk, const Source *from, const Event *include, bool *sure) {
    Arena *arena = walk->translation->arena;
    const char *name =
        strchr(include->name, '\\') ? text_replace(arena, include->name, "\\", "/") : include->name;
    const TextList *namesakes = map_get(&walk->reader->project->by_name, text_lower(arena, path_name(name)));
    const char *path = include->traits & IS_QUOTED ? header_in(walk, from->folder, name, namesakes) : NULL;
    VEC_EACH (const Text, folder, walk->translation->unit->options->includes)
        if (!path && !text_starts_with(*folder, "/usr/")) path = header_in(walk, *folder, name, namesakes);
    *sure = path;
    const char *tail = text_format(arena, "/%s", name);
    for (size_t i = 0; !path && namesakes && i < namesakes->len && i < NAMESAKES_TRIED; i++)
        if (text_ends_with(text_replace(arena, namesakes->items[i], "\\", "/"), tail))
            path = namesakes->items[i];
    return path;
}

static bool is_plain_header(SourceReader *reader, const char *name) {
    const char *answer = map_get(&reader->plain_headers, name);
    if (!answer)
        map_set(&reader->plain_headers, name,
                answer = pattern_matches(reader->sources.knowledge->plain_headers, name) ? "yes" : "");
    return *answer;
}

static void walk_source(Walk *walk, const Source *source, Occurrence context);

static void follow_include(Walk *walk, const Source *from, Occurrence occurrence) {
    Translation *translation = walk->translation;
    const Event *event = occurrence.event;
    bool sure = false, plain = is_plain_header(walk->reader, event->name);
    const char *path = is_known(event->name) ? find_header(walk, from, event, &sure) : NULL;
    if (plain && !sure) return;
    const Source *header = path ? get_source(&walk->reader->sources, path) : NULL;
    if (!path) VEC_PUSH(translation->arena, translation->missing_headers, occurrence);
    translation->incomplete |= !header || !sure || walk->depth >= MAX_INCLUDE_DEPTH;
    /* One guess is worth following, and a chain of them would walk a whole library for each source. */
    if (!header || (!sure && !occurrence.certain) || walk->depth >= MAX_INCLUDE_DEPTH ||
        !map_add(&translation->entered, header->path))
        return;
    walk_source(walk, header,
                (Occurrence){NULL, occurrence.certain && sure,
                             occurrence.include ? occurrence.include : event,
                             occurrence.nested || event->traits & IS_NESTED});
}

static void note(Map *table, const char *name, const char *value, bool certain) {
    map_set(table, name, certain ? value : MAYBE);
}

static bool is_renamed(const Translation *translation, const Event *definition) {
    TextList words = text_split(translation->arena, definition->detail, " ");
    VEC_EACH (const Text, word, words)
        if (map_get(&translation->macros, *word)) return true;
    return false;
}

static void take_event(Walk *walk, const Source *source, Occurrence occurrence) {
    Translation *translation = walk->translation;
    Arena *arena = translation->arena;
    const Event *event = occurrence.event;
    switch (event->kind) {
    case EVENT_DEFINE:
        note(&translation->macros, event->name, event->detail ? event->detail : NOT_DEFINED,
             occurrence.certain);
        break;
    case EVENT_TYPEDEF: note(&translation->types, event->name, event->detail, occurrence.certain); break;
    case EVENT_INCLUDE: follow_include(walk, source, occurrence); break;
    case EVENT_LIBRARY: VEC_PUSH(arena, translation->libraries, event->name); break;
    case EVENT_LAUNCH: VEC_PUSH(arena, translation->launches, occurrence); break;
    case EVENT_USE: VEC_PUSH(arena, translation->uses, occurrence); break;
    case EVENT_DECLARATION: VEC_PUSH(arena, translation->declarations, occurrence); break;
    default:
        occurrence.nested |= event->detail && is_renamed(translation, event);
        VEC_PUSH(arena, translation->definitions, occurrence);
    }
}

static void walk_source(Walk *walk, const Source *source, Occurrence context) {
    Translation *translation = walk->translation;
    VEC(Branches) open = {0};
    Truth active = context.certain ? TRUTH_YES : TRUTH_UNKNOWN;
    walk->depth++;
    VEC_EACH (const Event, event, source->events) {
        if (event->kind == EVENT_IF) VEC_PUSH(translation->arena, open, ((Branches){TRUTH_NO, active}));
        if (event->kind > EVENT_ENDIF || !open.len) {
            if (active != TRUTH_NO)
                take_event(walk, source,
                           (Occurrence){event, active == TRUTH_YES, context.include, context.nested});
            continue;
        }
        Branches *innermost = &open.items[open.len - 1];
        bool given = !event->condition.len || innermost->outer == TRUTH_NO ||
                     (source->guarded && event == source->events.items);
        Truth condition = given ? TRUTH_YES : condition_holds(&translation->macros, event->condition);
        active = event->kind == EVENT_ENDIF ? innermost->outer : branch_taken(innermost, condition);
        open.len -= event->kind == EVENT_ENDIF;
    }
    walk->depth--;
}

static void predefine(Translation *translation, Pass pass) {
    Arena *arena = translation->arena;
    Map *macros = &translation->macros;
    const Unit *unit = translation->unit;
    bool nvcc = unit->tool == TOOL_NVCC || unit->tool == TOOL_NONE;
    if (unit->tool) {
        map_set(macros, "__CUDACC__", nvcc ? "1" : NOT_DEFINED);
        map_set(macros, "__CUDACC_RTC__", NOT_DEFINED);
        map_set(macros, "__HIPCC__", NOT_DEFINED);
        if (nvcc) map_set(macros, "__NVCC__", "1");
        if (!nvcc || pass.sm)
            map_set(macros, "__CUDA_ARCH__", nvcc ? text_format(arena, "%d0", pass.sm) : NOT_DEFINED);
        if (nvcc || !text_ends_with(unit->path, ".c")) map_set(macros, "__cplusplus", UNKNOWN);
    }
    map_set(macros, "__INTELLISENSE__", NOT_DEFINED);
    map_set(macros, "_WIN32", pass.os == OS_WINDOWS ? "1" : NOT_DEFINED);
    if (version_known(pass.cuda)) {
        const char *number = text_format(arena, "%d", pass.cuda.parts[0] * 1000 + pass.cuda.parts[1] * 10);
        map_set(macros, "CUDART_VERSION", number);
        map_set(macros, "CUDA_VERSION", number);
        if (nvcc) map_set(macros, "__CUDACC_VER_MAJOR__", text_format(arena, "%d", pass.cuda.parts[0]));
        if (nvcc) map_set(macros, "__CUDACC_VER_MINOR__", text_format(arena, "%d", pass.cuda.parts[1]));
    }
    VEC_EACH (const Text, define, unit->options->defines) {
        const char *plain = without_maybe(arena, *define), *equals = strchr(plain, '=');
        note(macros, text_before(arena, plain, "="), equals ? equals + 1 : "1", is_certain(*define));
    }
}

static Translation translate(Arena *arena, Sources *sources, const Unit *unit, Pass pass) {
    Translation translation = {arena,
                               unit,
                               .macros = {.arena = arena},
                               .types = {.arena = arena},
                               .defined = {.arena = arena},
                               .entered = {.arena = arena},
                               .incomplete = unit->options->forced_include};
    const Source *source = get_source(sources, unit->path);
    predefine(&translation, pass);
    map_add(&translation.entered, unit->path);
    if (source)
        walk_source(&(Walk){(SourceReader *)sources, &translation, 0}, source, (Occurrence){.certain = true});
    if (translation.uses.len || translation.declarations.len)
        VEC_EACH (const Occurrence, definition, translation.definitions)
            map_set(&translation.defined, definition->event->name, definition);
    return translation;
}

static const char *resolve(const Sources *sources, const char *path) {
    return machine_resolve(((const SourceReader *)sources)->project->machine, path);
}

SourceReader source_reader_new(const ProjectReader *project, const CodeKnowledge *knowledge) {
    Map empty = {.arena = project->arena};
    return (SourceReader){
        {&project->result, knowledge, get_source, translate, resolve, empty}, project, empty, empty};
}

void source_reader_free(SourceReader *reader) {
    map_free(&reader->scanned);
    map_free(&reader->sources.device_definitions);
    map_free(&reader->plain_headers);
}

/* Faults that show when a product is linked. */
#include "rules/project/faults.h"

#include "base/path.h"
#include "base/pattern.h"

typedef struct {
    const Unit *unit;
    const Event *include;
} Holder;

static void raise_twice_defined(Review *review, const Event *definition, Holder first, Holder second) {
    Holder includer = second.include ? second : first, other = second.include ? first : second;
    const Product *product = review->product;
    bool certain = first.unit->certain && second.unit->certain &&
                   (product->kind >= PRODUCT_SHARED || product->system == SYSTEM_DATABASE);
    WITH(review->out, {"file", .text = file_text(review, definition->place.file)},
         {"name", .text = definition->name}, {"defined_at", .text = place_text(review, definition->place)},
         {"compiled_at", .text = place_text(review, other.unit->place)},
         {"also_included_at", .text = other.include ? place_text(review, other.include->place) : NULL});
    raise_fault(review, "build.cu-included/project", certain, includer.include->place);
}

void check_definitions(Review *review, const Translation *translation) {
    Arena *arena = review->arena;
    if (translation->unit->tool == TOOL_NONE) return;
    VEC_EACH (const Occurrence, occurrence, translation->definitions) {
        const Event *event = occurrence->event;
        if (!occurrence->certain || occurrence->nested || !event->detail) continue;
        review->mains += text_equals(event->name, "main");
        if (!(event->traits & IS_KERNEL) && !text_ends_with(event->place.file, ".cu")) continue;
        const char *key = text_format(translation->arena, "%s:%d", event->place.file, event->place.line);
        Holder *first = map_get(&review->definitions, key), holder = {translation->unit, occurrence->include};
        if (!first) {
            map_set(&review->definitions, key, first = ARENA_NEW(arena, Holder));
            *first = holder;
        } else if (!text_equals(first->unit->path, holder.unit->path) && (first->include || holder.include) &&
                   map_add(&review->reported, event->place.file)) {
            raise_twice_defined(review, event, *first, holder);
        }
    }
}

static bool needs_already(const Review *review, const char *library) {
    VEC_EACH (const LinkNeed, need, review->needs)
        if (text_equals(need->library, library)) return true;
    return false;
}

static bool is_declared(const Translation *translation, const char *name) {
    VEC_EACH (const Occurrence, declaration, translation->declarations)
        if (text_equals(declaration->event->name, name)) return true;
    return false;
}

void note_link_needs(Review *review, const Translation *translation) {
    Arena *arena = review->arena;
    const Unit *unit = translation->unit;
    text_list_add_all(arena, &review->libraries, translation->libraries);
    /* Some projects load CUDA themselves, and define its functions or pointers of the same names. */
    VEC_EACH (const Occurrence, definition, translation->definitions)
        if (definition->event->detail &&
            map_get(&review->sources->knowledge->apis_by_name, definition->event->name) &&
            !(definition->event->traits & IS_DEVICE))
            VEC_PUSH(arena, review->libraries, UNKNOWN);
    if (!unit->certain || unit->tool == TOOL_NONE) return;
    if (unit->tool == TOOL_NVCC && unit->options->relocatable == TRUTH_YES) review->relocatable = unit;
    VEC_EACH (const Occurrence, use, translation->uses) {
        const Api *api = use->certain && !(use->event->traits & IS_PRIVATE)
                             ? translation_api(translation, use->event)
                             : NULL;
        if (api && api->library && !translation->incomplete && !needs_already(review, api->library) &&
            !is_declared(translation, use->event->name))
            VEC_PUSH(arena, review->needs, ((LinkNeed){api->library, use->event, unit}));
    }
    if (unit->tool == TOOL_NVCC && unit->options->relocatable != TRUTH_UNKNOWN &&
        !needs_already(review, "cudart"))
        VEC_PUSH(arena, review->needs, ((LinkNeed){"cudart", NULL, unit}));
}

/* -lcublas, CUDA::cublas_static, cublas.lib and /x/libcublas.so.12 all give "cublas". */
static const char *stem_of(Arena *arena, const char *written) {
    const char *name = path_name(text_replace(arena, without_maybe(arena, written), "\\", "/"));
    return pattern_capture(
        arena, "(?i)^(?:-l:?|\\w+::)?(?:lib)?([\\w+]+?)(?:_static|_driver)?(?:\\.(?:lib|a|so[.\\d]*))?$",
        name);
}

static bool surely_lacks(const Review *review, TextList libraries, const char *library) {
    VEC_EACH (const Text, written, libraries) {
        const char *stem = stem_of(review->arena, *written);
        bool brings_runtime = text_starts_with(*written, "CUDA::") &&
                              (text_equals(library, "cudart") || text_contains(*written, "cusolver") ||
                               text_contains(*written, "cublas") || text_contains(*written, "nvrtc"));
        if (is_one_of(*written, "-pthread -fopenmp")) continue;
        if (!pattern_matches(review->sources->knowledge->plain_libraries, stem) ||
            text_equals_nocase(stem, library) || brings_runtime)
            return false;
    }
    return true;
}

static void raise_unlinked(Review *review, const LinkNeed *need, const char *cause, bool certain) {
    with_unit(review, need->unit, NULL);
    WITH(review->out, {"library", .text = need->library});
    if (need->call)
        WITH(review->out, {"called_at", .text = place_text(review, need->call->place)},
             {"function", .text = need->call->name});
    raise_fault(review, cause, certain, review->product->link_place);
}

/* A static library before its users always fails, and a shared one where GCC links with --as-needed. */
static void check_link_order(Review *review, const LinkNeed *need) {
    const Product *product = review->product;
    for (size_t i = 0; i < product->early_libraries; i++) {
        const char *option = product->libraries.items[i];
        if (!text_equals(stem_of(review->arena, option), need->library)) continue;
        WITH(review->out, {"option", .text = option});
        raise_unlinked(review, need, "build.cudart-not-linked/order", text_ends_with(option, "_static"));
        return;
    }
}

void check_link(Review *review) {
    const Product *product = review->product;
    /* A database does not say what is linked with what, but one main makes it one program. */
    VEC_EACH (Fault, fault, review->faults)
        if (product->system == SYSTEM_DATABASE && review->mains != 1 &&
            text_equals(fault->finding.id, "build.cu-included"))
            fault->finding.severity = SEVERITY_WARNING;
    /* Linux lets a shared library leave symbols to the program that loads it. */
    if (product->kind != PRODUCT_PROGRAM && !(product->kind == PRODUCT_SHARED && product->configuration))
        return;
    TextList late = {0};
    for (size_t i = product->early_libraries; i < product->libraries.len; i++)
        VEC_PUSH(review->arena, late, product->libraries.items[i]);
    VEC_EACH (const LinkNeed, need, review->needs) {
        if ((product->links_runtime && text_equals(need->library, "cudart")) ||
            !surely_lacks(review, late, need->library) ||
            !surely_lacks(review, review->libraries, need->library))
            continue;
        if (!surely_lacks(review, product->libraries, need->library)) {
            check_link_order(review, need);
            continue;
        }
        raise_unlinked(review, need, "build.cudart-not-linked/project", true);
    }
    if (!product->lacks_device_link || !review->relocatable) return;
    with_unit(review, review->relocatable, NULL);
    raise_fault(review, "build.needs-rdc/link", true, product->link_place);
}

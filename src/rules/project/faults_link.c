/* Faults that show when a product is linked. */
#include "rules/project/faults.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

typedef struct {
    const Unit *unit;
    const Event *include;
} Holder;

static void raise_twice_defined(Review *review, const Event *definition, Holder first, Holder second) {
    Holder includer = second.include ? second : first, other = second.include ? first : second;
    const char *file = file_text(review, definition->place.file);
    const Product *product = review->product;
    bool certain = first.unit->certain && second.unit->certain &&
                   (product->kind >= PRODUCT_SHARED || product->system == SYSTEM_DATABASE);
    raise_fault(review, "build.cu-included", certain, includer.include->place,
                other.include ? "%s is included here and in a second source, so the linker finds %s twice "
                                "(LNK2005, \"multiple definition\")."
                              : "%s is included here and also compiled, so the linker finds %s twice "
                                "(LNK2005, \"multiple definition\").",
                file, definition->name);
    fault_evidence(review, "%s defines it", place_text(review, definition->place));
    if (other.include) fault_evidence(review, "%s includes it too", place_text(review, other.include->place));
    else fault_evidence(review, "%s compiles %s", place_text(review, other.unit->place), file);
    if (other.include)
        fault_fix(review, "Define %s in one .cu file, and include only its declaration.", definition->name);
    else
        fault_fix(review, "%s %s, or include a header with its declarations in its place.",
                  product->configuration ? "Set Excluded From Build on" : "Stop compiling", file);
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
    VEC_EACH (const Need, need, review->needs)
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
    VEC_EACH (const Text, name, translation->libraries) VEC_PUSH(arena, review->libraries, *name);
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
            VEC_PUSH(
                arena, review->needs,
                ((Need){api->library, text_format(arena, "%s calls %s", place_text(review, use->event->place),
                                                  use->event->name)}));
    }
    if (unit->tool == TOOL_NVCC && unit->options->relocatable != TRUTH_UNKNOWN &&
        !needs_already(review, "cudart"))
        VEC_PUSH(arena, review->needs,
                 ((Need){"cudart", text_format(arena, "nvcc compiles %s, and its objects call the runtime",
                                               file_text(review, unit->path))}));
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

/* A static library before its users always fails, and a shared one where GCC links with --as-needed. */
static void check_link_order(Review *review, const Need *need) {
    const Product *product = review->product;
    for (size_t i = 0; i < product->early_libraries; i++) {
        const char *option = product->libraries.items[i];
        if (!text_equals(stem_of(review->arena, option), need->library)) continue;
        raise_fault(
            review, "build.cudart-not-linked", text_ends_with(option, "_static"), product->link_place,
            "%s comes before the objects that need it, so GNU ld may drop it (\"undefined reference\").",
            option);
        fault_evidence(review, "%s", need->why);
        fault_fix(review, "Put %s after the objects. In make's own rules, that is LDLIBS and not LDFLAGS.",
                  option);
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
    VEC_EACH (const Need, need, review->needs) {
        if ((product->links_runtime && text_equals(need->library, "cudart")) ||
            !surely_lacks(review, late, need->library) ||
            !surely_lacks(review, review->libraries, need->library))
            continue;
        if (!surely_lacks(review, product->libraries, need->library)) {
            check_link_order(review, need);
            continue;
        }
        raise_fault(review, "build.cudart-not-linked", true, product->link_place,
                    "%s is linked without %s (LNK2019, \"undefined reference\").", product->name,
                    need->library);
        fault_evidence(review, "%s", need->why);
        fault_fix(review, "%s", advice_link(review, need->library));
    }
    if (!product->lacks_device_link || !review->relocatable) return;
    raise_fault(review, "build.needs-rdc", true, product->link_place,
                "the host compiler links relocatable device code, and no device link comes first.");
    fault_evidence(review, "%s compiles %s as relocatable", place_text(review, review->relocatable->place),
                   file_text(review, review->relocatable->path));
    fault_fix(review, "Link with nvcc, or run 'nvcc -dlink' on the objects and link its output too.");
}

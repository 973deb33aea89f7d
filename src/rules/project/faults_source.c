/* Faults that show when one file is compiled. */
#include "rules/project/faults.h"

#include "base/path.h"

static void with_definition(Review *review, const Event *definition) {
    WITH(review->out, {"name", .text = definition->name},
         {"defined_at", .text = place_text(review, definition->place)});
}

/* Such a file is listed for the editor's sake. */
static bool is_included(const Review *review, const Unit *unit) {
    VEC_EACH (const Unit, other, review->product->units) {
        const Source *source =
            other->tool == TOOL_NONE ? NULL : review->sources->get(review->sources, other->path);
        if (source)
            VEC_EACH (const Event, event, source->events)
                if (event->kind == EVENT_INCLUDE &&
                    text_equals(path_name(event->name), path_name(unit->path)))
                    return true;
    }
    return false;
}

static void check_language_enabled(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    if (map_get(&review->reported, "language") || is_included(review, unit)) return;
    VEC_EACH (const Occurrence, definition, translation->definitions) {
        if (!definition->certain || definition->include ||
            definition->event->traits & (IS_PRIVATE | IS_VARIABLE))
            continue;
        if (!map_add(&review->reported, "language")) return;
        with_unit(review, unit, NULL);
        with_definition(review, definition->event);
        raise_fault(review, "build.host-compiled/language",
                    unit->certain && review->product->kind == PRODUCT_PROGRAM, unit->place);
    }
}

/* Projects for the CPU alone keep such items too, so it is sure only of a CudaCompile item with main. */
static void check_item_compiled(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    bool launches = false;
    VEC_EACH (const Occurrence, launch, translation->launches) launches |= launch->certain;
    VEC_EACH (const Unit, other, review->product->units)
        if (other->tool == TOOL_NVCC) return;
    if (!launches || is_included(review, unit) || !map_add(&review->reported, "language")) return;
    /* This is then the variant for machines without a GPU. */
    VEC_EACH (const Product, product, review->sources->project->products)
        VEC_EACH (const Unit, other, product->units)
            if (other->tool == TOOL_NVCC && text_equals(other->path, unit->path)) return;
    bool has_main = false;
    VEC_EACH (const Occurrence, definition, translation->definitions)
        has_main |= definition->certain && text_equals(definition->event->name, "main");
    with_unit(review, unit, NULL);
    raise_fault(review, "build.host-compiled/item", unit->certain && has_main, unit->place);
}

static void check_host_kernels(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    /* Some projects imitate a GPU on the host. */
    if (translation->incomplete || map_get(&translation->macros, "__global__") ||
        map_get(&translation->macros, "threadIdx") || !review->product->system)
        return;
    VEC_EACH (const Occurrence, kernel, translation->definitions) {
        if (!kernel->certain || !(kernel->event->traits & IS_INDEXED)) continue;
        with_unit(review, unit, kernel->include);
        with_definition(review, kernel->event);
        raise_fault(review, "build.host-compiled/kernel", unit->certain, kernel->event->place);
        return;
    }
}

void check_compiler(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    if (unit->tool == TOOL_NONE && review->product->configuration) check_item_compiled(review, translation);
    else if (unit->tool == TOOL_NONE) check_language_enabled(review, translation);
    if (unit->tool != TOOL_HOST) return;
    VEC_EACH (const Occurrence, launch, translation->launches) {
        if (!launch->certain) continue;
        with_unit(review, unit, launch->include);
        raise_fault(review, "build.host-compiled/launch", unit->certain && review->product->system,
                    launch->event->place);
        return;
    }
    check_host_kernels(review, translation);
}

static void check_header(Review *review, const Translation *translation, const Occurrence *include) {
    const char *name = include->event->name, *headers = review->target->toolkit_headers;
    const Header *header = header_named(review->sources->knowledge, name);
    Version cuda = review->toolkit.release;
    if (!header || !include->certain || (!header->sdk && !version_known(cuda)) ||
        version_before(cuda, header->removed))
        return;
    TextList folders = translation->unit->options->includes;
    bool own_toolkit = headers && version_matches(cuda, review->target->toolkit.release);
    VEC_EACH (const Text, folder, folders)
        if (review->sources->resolve(review->sources, path_join(review->arena, *folder, name))) return;
    if (own_toolkit && review->sources->resolve(review->sources, path_join(review->arena, headers, name)))
        return;
    bool searched_all =
        !translation->unit->options->other_includes && !review->sources->project->has_include_variables;
    bool removed = version_known(header->removed);
    /* The samples' headers are often reached through a variable. */
    if (!removed && !searched_all) return;
    if (!map_add(&review->reported, header->advice)) return;
    bool certain = translation->unit->certain && (searched_all || (!header->sdk && own_toolkit)) &&
                   (review->product->system || removed);
    WITH(review->out, {"header", .text = name}, {"removed", .version = header->removed},
         {"searched_all", .flag = searched_all}, {"replacement", .text = header->advice});
    raise_fault(review, removed ? "build.removed-api/header" : "build.samples-header/project", certain,
                include->event->place);
}

void check_removed(Review *review, const Translation *translation) {
    Version cuda = review->toolkit.release;
    if (translation->unit->tool == TOOL_NONE) return;
    VEC_EACH (const Occurrence, include, translation->missing_headers) {
        check_header(review, translation, include);
        check_library_header(review, translation, include);
    }
    VEC_EACH (const Occurrence, use, translation->uses) {
        const Event *event = use->event;
        const Api *api = translation_api(translation, event);
        if (!api || !use->certain || !version_known(api->removed) || !version_known(cuda) ||
            version_before(cuda, api->removed) ||
            !map_add(&review->reported,
                     text_format(review->arena, "%s in %s", api->advice, event->place.file)))
            continue;
        const char *what = api->title ? text_format(review->arena, "%s (%s)", api->title, event->name)
                           : api->types.len
                               ? text_format(review->arena, "%s::%s", api->types.items[0], event->name)
                               : event->name;
        /* A header that we did not find can bring back a function, though hardly a member or a texture. */
        bool certain = translation->unit->certain && (!translation->incomplete || api->form) &&
                       (api->form || !(event->traits & (IS_TEMPLATE | IS_IN_MACRO)));
        with_unit(review, translation->unit, use->include);
        WITH(review->out, {"feature", .text = what}, {"removed", .version = api->removed},
             {"in_macro", .flag = event->traits & IS_IN_MACRO}, {"replacement", .text = api->advice},
             {"last_major", .number = api->removed.parts[0] - 1});
        raise_fault(review, "build.removed-api/name", certain, event->place);
        review->faults.items[review->faults.len - 1].removed_in = api->removed;
    }
}

/* The definition in another file of what this one only declares, or NULL. */
static const Event *defined_elsewhere(const Review *review, const Translation *translation,
                                      const Occurrence *declaration) {
    const Event *event = declaration->event,
                *definition = map_get(&review->sources->device_definitions, event->name);
    bool wanted = declaration->certain && (event->traits & (IS_DEVICE | IS_PRIVATE)) == IS_DEVICE &&
                  !map_get(&translation->defined, event->name) && !map_get(&translation->macros, event->name);
    return wanted && definition && !map_get(&translation->entered, definition->place.file) &&
                   (definition->traits & IS_VARIABLE) == (event->traits & IS_VARIABLE)
               ? definition
               : NULL;
}

/* Fills `callers` with every name that a kernel reaches, and the function that calls it. */
static void trace_kernels(const Translation *translation, Map *callers) {
    VEC(const Event *) reached = {0};
    VEC_EACH (const Occurrence, definition, translation->definitions)
        if (definition->certain && definition->event->traits & IS_KERNEL)
            VEC_PUSH(translation->arena, reached, definition->event);
    for (size_t i = 0; i < reached.len; i++) {
        const Event *caller = reached.items[i];
        VEC_EACH (const Text, name, caller->calls) {
            if (map_get(callers, *name)) continue;
            map_set(callers, *name, caller);
            const Occurrence *callee = map_get(&translation->defined, *name);
            if (callee && callee->certain) VEC_PUSH(translation->arena, reached, callee->event);
        }
    }
}

static void check_calls_across_files(Review *review, const Translation *translation) {
    Map callers = {.arena = translation->arena};
    bool traced = false;
    VEC_EACH (const Occurrence, declaration, translation->declarations) {
        const Event *definition = defined_elsewhere(review, translation, declaration);
        if (!definition) continue;
        if (!traced) trace_kernels(translation, &callers);
        traced = true;
        const Event *caller = map_get(&callers, definition->name);
        if (!caller && !(definition->traits & IS_VARIABLE)) continue;
        with_unit(review, translation->unit, NULL);
        with_definition(review, definition);
        WITH(review->out, {"caller", .text = caller ? caller->name : NULL});
        if (definition->traits & IS_VARIABLE)
            raise_fault(review, "build.needs-rdc/variable", false, declaration->event->place);
        else
            raise_fault(review, "build.needs-rdc/call",
                        translation->unit->certain && !translation->incomplete, caller->place);
        break;
    }
    map_free(&callers);
}

void check_separable(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    if (unit->tool != TOOL_NVCC || unit->options->relocatable != TRUTH_NO || unit->options->other_options)
        return;
    check_calls_across_files(review, translation);
    VEC_EACH (const Occurrence, launch, translation->launches) {
        if (!launch->certain || (launch->event->traits & (IS_KERNEL | IS_TEMPLATE)) != IS_KERNEL) continue;
        with_unit(review, unit, launch->include);
        raise_fault(review, "build.needs-rdc/launch", unit->certain, launch->event->place);
        return;
    }
}

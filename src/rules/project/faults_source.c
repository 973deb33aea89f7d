/* Faults that show when one file is compiled. */
#include "rules/project/faults.h"

#include "base/path.h"

static void add_route(Review *review, const Translation *translation, const Occurrence *occurrence) {
    if (occurrence->include)
        fault_evidence(review, "%s brings that file in", place_text(review, occurrence->include->place));
    fault_evidence(review, "%s compiles %s", place_text(review, translation->unit->place),
                   file_text(review, translation->unit->path));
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
        raise_fault(review, "build.host-compiled", unit->certain && review->product->kind == PRODUCT_PROGRAM,
                    unit->place, "CMake will pass over %s, since CUDA is not among the project's languages.",
                    file_text(review, unit->path));
        fault_evidence(review, "%s defines %s, which the link will then lack",
                       place_text(review, definition->event->place), definition->event->name);
        fault_fix(
            review,
            "Add CUDA to project(... LANGUAGES CXX CUDA), or put this before the target:\n" FIX_COMMAND_INDENT
            "enable_language(CUDA)");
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
    raise_fault(review, "build.host-compiled", unit->certain && has_main, unit->place,
                "Visual Studio will pass over %s, so the link lacks what it defines (LNK2019).",
                file_text(review, unit->path));
    fault_evidence(review, "it launches a kernel, and the project gives no file to nvcc");
    fault_fix(review, "%s", advice_compile_as_cuda(review, unit));
}

static void check_host_kernels(Review *review, const Translation *translation) {
    const Unit *unit = translation->unit;
    /* Some projects imitate a GPU on the host. */
    if (translation->incomplete || map_get(&translation->macros, "__global__") ||
        map_get(&translation->macros, "threadIdx") || !review->product->system)
        return;
    VEC_EACH (const Occurrence, kernel, translation->definitions) {
        if (!kernel->certain || !(kernel->event->traits & IS_INDEXED)) continue;
        raise_fault(
            review, "build.host-compiled", unit->certain, kernel->event->place,
            "the kernel %s is defined in %s, which the host compiler gets. Only nvcc knows threadIdx.",
            kernel->event->name, file_text(review, unit->path));
        add_route(review, translation, kernel);
        fault_fix(review, "%s",
                  kernel->include ? "Move the kernel into a .cu file, and leave only declarations here."
                                  : advice_compile_as_cuda(review, unit));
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
        raise_fault(
            review, "build.host-compiled", unit->certain && review->product->system, launch->event->place,
            "a kernel is launched in %s, which the host compiler gets. Only nvcc understands <<<...>>>.",
            file_text(review, unit->path));
        if (review->product->system) add_route(review, translation, launch);
        else fault_evidence(review, "nvcc hands every file to the host compiler but those that end in .cu");
        if (launch->include)
            fault_fix(review, "Move the launch into a function in a .cu file, and include only that "
                              "function's declaration here.");
        else fault_fix(review, "%s", advice_compile_as_cuda(review, unit));
        return;
    }
    check_host_kernels(review, translation);
}

static void check_header(Review *review, const Translation *translation, const Occurrence *include) {
    const char *name = include->event->name, *headers = review->workshop->toolkit_headers;
    const Header *header = header_named(review->sources->knowledge, name);
    Version cuda = review->toolkit.release;
    if (!header || !include->certain || (!header->sdk && !version_known(cuda)) ||
        version_before(cuda, header->removed))
        return;
    TextList folders = translation->unit->options->includes;
    bool own_toolkit = headers && version_matches(cuda, review->workshop->toolkit.release);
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
    if (removed)
        raise_fault(review, "build.removed-api", certain, include->event->place, "%s was removed in CUDA %s.",
                    name, header->removed.text);
    else
        raise_fault(review, "build.samples-header", certain, include->event->place,
                    "%s belongs to NVIDIA's samples, and no toolkit has it.", name);
    fault_evidence(review, "it is not in the project%s",
                   searched_all ? ", nor on the include path" : "; the include path is not known in full");
    fault_fix(review, "%s", header->advice);
}

void check_removed(Review *review, const Translation *translation) {
    Version cuda = review->toolkit.release;
    if (translation->unit->tool == TOOL_NONE) return;
    VEC_EACH (const Occurrence, include, translation->missing_headers)
        check_header(review, translation, include);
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
        raise_fault(review, "build.removed-api", certain, event->place, "it uses %s, which CUDA %s removed.",
                    what, api->removed.text);
        fault_evidence(review, "the toolkit is CUDA %s", cuda.text);
        if (event->traits & IS_IN_MACRO)
            fault_evidence(review, "it is in a macro, and fails where that is used");
        if (use->include)
            fault_evidence(review, "%s brings that file in", place_text(review, use->include->place));
        fault_fix(review, "%s Or build with CUDA %d.", text_or(api->advice, "Do without it."),
                  api->removed.parts[0] - 1);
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
        if (definition->traits & IS_VARIABLE) {
            raise_fault(review, "build.needs-rdc", false, declaration->event->place,
                        "%s is a device variable of another file. Without separable compilation, each file "
                        "gets a copy of its own.",
                        definition->name);
        } else if (caller) {
            raise_fault(review, "build.needs-rdc", translation->unit->certain && !translation->incomplete,
                        caller->place,
                        "%s calls %s, a device function of another file, without separable compilation.",
                        caller->name, definition->name);
        } else {
            continue;
        }
        fault_evidence(review, "%s defines it", place_text(review, definition->place));
        fault_evidence(review, "%s compiles %s as a whole program",
                       place_text(review, translation->unit->place),
                       file_text(review, translation->unit->path));
        fault_fix(review, "%s", advice_separable(review));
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
        raise_fault(review, "build.needs-rdc", unit->certain, launch->event->place,
                    "a kernel launches a kernel, without separable compilation.");
        add_route(review, translation, launch);
        fault_fix(review, "%s", advice_separable(review));
        return;
    }
}

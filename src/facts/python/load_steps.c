/* Loads a known package by its steps in manifests/frameworks.json, and makes the checks that it makes itself.
 */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

typedef struct {
    Importer *importer;
    const Machine *machine;
    Framework *package;
    const char *site;
    Version release, cuda;
} Steps;

static Steps steps_for(Importer *importer, Framework *package) {
    Arena *arena = importer->installed->machine->arena;
    bool follows_base = package->after && !version_known(package->cuda);
    return (Steps){importer,
                   importer->installed->machine,
                   package,
                   path_parent(arena, package->path),
                   framework_release(arena, package),
                   follows_base ? importer->base->cuda : package->cuda};
}

static const char *token_value(const Steps *steps, const char *name) {
    Arena *arena = steps->machine->arena;
    if (text_equals(name, "prefix")) return steps->importer->python->prefix;
    if (text_equals(name, "major"))
        return version_known(steps->cuda) ? text_format(arena, "%d", steps->cuda.parts[0]) : NULL;
    if (text_equals(name, "tag"))
        return steps->cuda.count > 1 ? text_replace(arena, steps->cuda.text, ".", "") : NULL;
    return python_variable(steps->machine, name);
}

/* NULL when its token has no value. */
static const char *expanded(const Steps *steps, const char *text) {
    Arena *arena = steps->machine->arena;
    const char *name = pattern_capture(arena, "\\{(\\w+)\\}", text),
               *value = name ? token_value(steps, name) : NULL;
    if (!name) return text;
    return value ? text_replace(arena, text, text_format(arena, "{%s}", name), value) : NULL;
}

/* In the package's own site, or else in the first that has any. */
static TextList paths_for(const Steps *steps, const char *written) {
    const char *pattern = expanded(steps, written);
    TextList found = {0};
    if (pattern && path_is_absolute(pattern))
        VEC_PUSH(steps->machine->arena, found, path_clean(steps->machine->arena, pattern));
    else if (pattern) found = machine_glob(steps->machine, steps->site, pattern);
    VEC_EACH (const Text, site, steps->importer->installed->sites)
        if (pattern && !found.len) found = machine_glob(steps->machine, *site, pattern);
    return found;
}

static TextList folders_for(const Steps *steps, TextList patterns) {
    TextList all = {0};
    VEC_EACH (const Text, pattern, patterns) {
        TextList found = paths_for(steps, *pattern);
        text_list_add_all(steps->machine->arena, &all, found);
    }
    return all;
}

static bool open_one(const Steps *steps, const LoadStep *step, const char *name, const Loaded *caller) {
    OpenOptions options = {caller, folders_for(steps, step->from), step->global, .skips_path = !caller};
    bool retries = step->retry_from.len;
    if (open_for(steps->importer, steps->package, name, options, retries ? BREAKS_NOTHING : step->breaks))
        return true;
    TextList more = folders_for(steps, step->retry_from);
    text_list_add_all(steps->machine->arena, &options.folders, more);
    options.skips_path = false;
    return retries && open_for(steps->importer, steps->package, name, options, step->breaks);
}

static bool applies(const Steps *steps, const LoadStep *step) {
    bool needs_cuda = step->required || version_known(step->cuda.min) || version_known(step->cuda.max);
    return (!step->os || step->os == steps->importer->installed->host->os) &&
           version_in_range(steps->release, step->releases) &&
           (!needs_cuda || (version_known(steps->cuda) && version_in_range(steps->cuda, step->cuda))) &&
           (!step->when.len || clue_values(steps->importer->installed, steps->site, step->when).len);
}

static void open_by_name(const Steps *steps, const LoadStep *step) {
    TextList callers = paths_for(steps, step->by);
    const Loaded *caller =
        callers.len ? open_for(steps->importer, steps->package, callers.items[0],
                               (OpenOptions){.folders = folders_for(steps, step->from)}, BREAKS_NOTHING)
                    : NULL;
    VEC_EACH (const Text, written, step->open) {
        const char *name = expanded(steps, *written);
        if (caller && name && !steps->package->failure) open_one(steps, step, name, caller);
    }
}

static void open_files(const Steps *steps, const LoadStep *step) {
    Arena *arena = steps->machine->arena;
    Framework *package = steps->package;
    bool any = false;
    VEC_EACH (const Text, written, step->open) {
        TextList files = any && step->first ? (TextList){0} : paths_for(steps, *written);
        VEC_EACH (const Text, file, files) {
            if (package->failure || (any && step->first)) break;
            any = true;
            if (step->breaks) text_list_add_new(arena, &package->files, *file);
            if (open_one(steps, step, *file, NULL) && step->breaks) package->loads = TRUTH_YES;
        }
    }
    if (any || !step->required || !machine_has(steps->machine, package->path)) return;
    package->failure = ARENA_NEW(arena, ImportFailure);
    *package->failure = (ImportFailure){PROBLEM_NO_BUILD, step->breaks, .wants = steps->cuda};
}

void follow_steps(Importer *importer, const FrameworkRow *row, Framework *package) {
    Steps steps = steps_for(importer, package);
    VEC_EACH (const LoadStep, step, row->loads) {
        if (package->failure || !applies(&steps, step)) continue;
        if (step->by) open_by_name(&steps, step);
        else open_files(&steps, step);
    }
}

static Version compared(const Steps *steps, FileClueList clues, int parts) {
    TextList values = clue_values(steps->importer->installed, steps->site, clues);
    VEC_EACH (const Text, site, steps->importer->installed->sites)
        if (!values.len) values = clue_values(steps->importer->installed, *site, clues);
    Version version = cuda_as_written(values.len ? values.items[0] : NULL);
    return parts ? version_prefix(version, parts) : version;
}

void run_own_checks(Importer *importer, const FrameworkRow *row, Framework *package) {
    Steps steps = steps_for(importer, package);
    Arena *arena = steps.machine->arena;
    VEC_EACH (const UndeclaredNeed, need, row->needs) {
        const char *name = text_before(arena, need->install, "=");
        if (distribution_named(importer->installed, name) ||
            !clue_values(importer->installed, steps.site, need->when).len)
            continue;
        package->failure = ARENA_NEW(arena, ImportFailure);
        *package->failure = (ImportFailure){PROBLEM_NO_PACKAGE, BREAKS_IMPORT, .provider = name};
        VEC_PUSH(arena, package->failure->unmet, need->install);
    }
    VEC_EACH (const ImportCheck, check, row->checks) {
        Version have = compared(&steps, check->have, check->parts),
                wants = compared(&steps, check->wants, check->parts);
        int order = version_compare(have, wants);
        if (!version_known(have) || !version_known(wants) ||
            !version_in_range(steps.release, check->releases) || (check->at_least ? order >= 0 : !order))
            continue;
        if (!package->failure) {
            package->failure = ARENA_NEW(arena, ImportFailure);
            *package->failure =
                (ImportFailure){PROBLEM_OWN_CHECK, check->breaks,  .detail = check->what,
                                .have = have,      .wants = wants, .of_framework = package->after != NULL};
        }
        VEC_EACH (const Text, requirement, check->install)
            text_list_add_new(
                arena, &package->failure->unmet,
                expanded(&steps, text_replace(arena, *requirement, "{release}", steps.release.text)));
    }
}

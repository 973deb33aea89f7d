/* From what the loader cannot find to the package or variable that is the cause. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/loader/needed_libraries.h"

bool is_framework_library(const Importer *importer, const char *name) {
    VEC_EACH (const FrameworkRow, row, importer->installed->machine->manifests->frameworks.rows)
        if (row->library_pattern && pattern_matches(row->library_pattern, name)) return true;
    return false;
}

bool is_named_for_cuda(const Importer *importer, const char *name) {
    const char *pattern = importer->installed->machine->manifests->frameworks.cuda_name_pattern;
    return pattern && pattern_matches(pattern, name);
}

/* The package that records a file of this name, whether or not the file is there. */
static const InstalledPackage *recorded_by(const SitePackages *installed, const char *name,
                                           const char **path) {
    VEC_EACH (const InstalledPackage, package, installed->all)
        VEC_EACH (const Text, file, package->libraries) {
            if (!text_equals_nocase(path_name(*file), name)) continue;
            *path = *file;
            return package;
        }
    return NULL;
}

/* The environment's own copy of a library that came from elsewhere, if it has the symbol. */
static const char *hidden_copy(const SitePackages *installed, const Loaded *library, Symbol symbol) {
    const char *own = NULL;
    if (!library->library.file ||
        !recorded_by(installed, path_name(text_or(library->binary.own_name, library->name)), &own))
        return NULL;
    bool is_other = !text_equals(machine_resolve(installed->machine, own), library->library.file);
    return is_other && (library->library.problem || file_defines(installed->machine, own, symbol)) ? own
                                                                                                   : NULL;
}

static size_t shared_length(const char *a, const char *b) {
    size_t len = 0;
    while (a[len] && a[len] == b[len]) len++;
    return len;
}

/* ELF does not say where a symbol without a version is to come from. CUDA's libraries start each of theirs
 * with their own name. */
static const Loaded *likely_provider(const Importer *importer, const Loaded *file, Symbol symbol) {
    Arena *arena = importer->installed->machine->arena;
    const char *name = text_lower(arena, text_or(symbol.name, ""));
    const Loaded *best = NULL, *framework = NULL;
    size_t best_score = 0;
    LoadedList imports = loaded_with_imports(arena, file);
    for (size_t i = 1; i < imports.len; i++) {
        const Loaded *import = imports.items[i];
        if (hidden_copy(importer->installed, import, symbol)) return import;
        if (!framework && is_framework_library(importer, path_name(import->name))) framework = import;
        const CudaLibrary *library = cuda_library_named(
            arena, &importer->libraries, path_name(text_or(import->binary.own_name, import->name)));
        size_t len = library ? shared_length(library->name, name) : 0;
        size_t score = len < 2 ? 0 : 2 * len + library->driver;
        if (score > best_score) best = import, best_score = score;
    }
    return best ? best : framework;
}

/* What the package asks for of CUDA's wheels, directly or through one that only names others. */
static PackageRequirements wheels_required(const Importer *importer, const InstalledPackage *package) {
    const SitePackages *installed = importer->installed;
    Arena *arena = installed->machine->arena;
    PackageRequirements direct = requirements_of(installed, package), all = {0};
    VEC_EACH (const PackageRequirement, requirement, direct) {
        if (requirement->extra || !is_named_for_cuda(importer, requirement->name)) continue;
        VEC_PUSH(arena, all, *requirement);
        PackageRequirements inner =
            requirement->extras.len
                ? requirements_of(installed, distribution_named(installed, requirement->name))
                : (PackageRequirements){0};
        VEC_EACH (const PackageRequirement, one, inner)
            if (text_list_has(requirement->extras, one->extra)) VEC_PUSH(arena, all, *one);
    }
    return all;
}

/* The very release that it names, where it names one. */
static const char *exact_text(Arena *arena, const PackageRequirement *requirement) {
    PackageRequirement exact = *requirement;
    const char *release =
        pattern_capture(arena, "\\A[=>]=(\\d+(?:\\.\\d+){2,})(?:\\.\\*)?\\z", requirement->versions);
    if (release) exact.versions = text_format(arena, "==%s", release);
    return requirement_text(arena, &exact);
}

/* All that is absent or too old is named at once, so that one repair does not uncover the next. */
static void add_unmet(const Importer *importer, const Framework *package, ImportFailure *failure) {
    const SitePackages *installed = importer->installed;
    Arena *arena = installed->machine->arena;
    const InstalledPackage *own = distribution_named(installed, package->package);
    PackageRequirements wheels = wheels_required(importer, own), direct = requirements_of(installed, own);
    VEC_EACH (const PackageRequirement, requirement, wheels) {
        const InstalledPackage *wheel = distribution_named(installed, requirement->name);
        int order = wheel ? requirement_compare(arena, requirement, wheel->version) : -1;
        bool is_provider = text_equals(requirement->name, failure->provider);
        if (order && is_provider) failure->pin = requirement_text(arena, requirement);
        if (order < 0 || (order && is_provider))
            text_list_add_new(arena, &failure->unmet, exact_text(arena, requirement));
    }
    VEC_EACH (const PackageRequirement, requirement, direct)
        if (!requirement->extra && text_equals(requirement->name, failure->provider) &&
            requirement_compare(arena, requirement, failure->provider_version))
            failure->pin = requirement_text(arena, requirement);
}

static void describe_library(const Importer *importer, const Loaded *library, Symbol symbol,
                             ImportFailure *failure) {
    const SitePackages *installed = importer->installed;
    const Machine *machine = installed->machine;
    const InstalledPackage *provider = NULL;
    failure->library = path_name(text_or(library->binary.own_name, library->name));
    const CudaLibrary *known = cuda_library_named(machine->arena, &importer->libraries, failure->library);
    failure->of_cuda = known != NULL;
    failure->of_driver = known && known->driver;
    if (library->library.file) {
        failure->found = path_clean(machine->arena, library->library.path);
        failure->via = library->library.via;
        failure->detail = library->library.problem;
        failure->hidden = hidden_copy(installed, library, symbol);
        provider = distribution_holding(installed, library->library.path);
    } else {
        provider = recorded_by(installed, failure->library, &failure->found);
        if (provider && !machine_has(machine, failure->found)) {
            failure->problem = PROBLEM_BROKEN_LIBRARY;
            failure->detail = "it is gone";
        }
        if (!provider && known) failure->found = library_in_toolkits(machine, failure->library);
    }
    failure->provider = provider ? provider->name : NULL;
    failure->provider_version = provider ? provider->version : NULL;
}

static ImportFailure *explain_failure(const Importer *importer, const Framework *package, OpenFailure why) {
    Arena *arena = importer->installed->machine->arena;
    ImportFailure *failure = ARENA_NEW(arena, ImportFailure);
    const Loaded *library = why.library ? why.library : likely_provider(importer, why.importer, why.symbol);
    *failure = (ImportFailure){why.symbol.name || why.symbol.version ? PROBLEM_NO_SYMBOL
                               : library->library.file               ? PROBLEM_BROKEN_LIBRARY
                                                                     : PROBLEM_NO_LIBRARY,
                               .file = why.importer ? path_clean(arena, why.importer->library.path) : NULL,
                               .symbol = why.symbol.name, .symbol_version = why.symbol.version};
    if (library) describe_library(importer, library, why.symbol, failure);
    const Framework *base = importer->base;
    /* A CUDA library that the framework has not loaded shows that the two are for different releases. */
    bool other_cuda =
        failure->problem == PROBLEM_NO_LIBRARY && package->after &&
        version_known(cuda_of_library(arena, &importer->libraries, failure->library)) &&
        cuda_of_library(arena, &importer->libraries, failure->library).parts[0] != base->cuda.parts[0];
    bool from_base = library && is_framework_library(importer, failure->library) &&
                     failure->problem != PROBLEM_BROKEN_LIBRARY;
    failure->of_framework = package != base && !failure->hidden && (from_base || other_cuda);
    if (failure->of_framework && base) {
        failure->provider = base->package;
        failure->provider_version = base->version;
    }
    add_unmet(importer, package, failure);
    return failure;
}

const Loaded *open_for(Importer *importer, Framework *package, const char *name, OpenOptions options,
                       Breaks breaks) {
    OpenFailure why = {0};
    const Loaded *opened = process_open(&importer->process, name, options, &why);
    if (!opened && breaks) {
        if (!why.importer) why.importer = options.caller;
        package->failure = explain_failure(importer, package, why);
        package->failure->breaks = breaks;
    }
    return opened;
}

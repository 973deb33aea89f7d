/* Packages that the manifests do not know. Which of their files an import loads is known only as far as their
 * import statements show, so a failure counts for less than in a known one. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

enum { MAX_OPENED = 256 };

static const char *module_of(Arena *arena, const char *site, const char *file) {
    const char *stem = pattern_capture(
        arena, "\\A[/\\\\]([\\w/\\\\]+)(?:\\.(?:cpython-[\\w-]+|cp\\d[\\w-]+|abi3))?\\.(?:so|pyd)\\z",
        file + strlen(site));
    return stem ? pattern_replace(arena, "[/\\\\]", stem, ".") : NULL;
}

static bool is_extension(Arena *arena, const char *site, const char *file) {
    return module_of(arena, site, file) && !pattern_matches("\\Alib[^.]*\\.so\\z", path_name(file));
}

/* Unknown for one that suits any Python. */
static Version python_of_extension(Arena *arena, const char *file) {
    const char *minor = pattern_capture(arena, "\\.(?:cpython-|cp)3(\\d+)", path_name(file));
    return version_parse(minor ? text_format(arena, "3.%s", minor) : NULL);
}

/* The outermost folder that is a package and no mere namespace, or else the module itself. */
static const char *package_around(const Machine *machine, const char *site, const char *file) {
    Arena *arena = machine->arena;
    TextList parts = text_split(arena, file + strlen(site), "/\\"), taken = {0};
    for (size_t i = 0; i + 1 < parts.len; i++) {
        VEC_PUSH(arena, taken, parts.items[i]);
        const char *init = text_format(arena, "%s/__init__.py", text_join(arena, taken, "/"));
        if (machine_has_in(machine, site, init)) return text_join(arena, taken, ".");
    }
    return module_of(arena, site, file);
}

typedef struct {
    bool cuda, framework;
    TextList needs;
} FileUse;

static FileUse use_of(const Importer *importer, const char *file) {
    const Machine *machine = importer->installed->machine;
    Slice contents;
    Binary binary = {0};
    if (!machine_map(machine, file, &contents)) return (FileUse){0};
    binary_read_imports(machine->arena, contents, &binary, NULL);
    fs_unmap(contents);
    FileUse use = {binary.has_code_section, .needs = binary.needs};
    VEC_EACH (const Text, name, binary.needs) {
        use.cuda = use.cuda || cuda_library_named(machine->arena, &importer->libraries, *name);
        use.framework = use.framework || is_framework_library(importer, *name);
    }
    return use;
}

/* The files that use CUDA or the framework, and then those that import one of them. */
static TextList gpu_files(const Importer *importer, const InstalledPackage *package, FileUse *together) {
    Arena *arena = importer->installed->machine->arena;
    VEC(FileUse) uses = {0};
    TextList files = {0};
    VEC_EACH (const Text, file, package->libraries) {
        FileUse use = use_of(importer, *file);
        VEC_PUSH(arena, uses, use);
        together->cuda |= use.cuda;
        together->framework |= use.framework;
        if ((use.cuda || use.framework) && files.len < MAX_OPENED) VEC_PUSH(arena, files, *file);
    }
    for (size_t i = 0; i < files.len; i++)
        for (size_t j = 0; j < uses.len && files.len < MAX_OPENED; j++)
            if (text_list_has(uses.items[j].needs, path_name(files.items[i])))
                text_list_add_new(arena, &files, package->libraries.items[j]);
    return files;
}

bool describe_other_package(const Importer *importer, const InstalledPackage *package, Framework *described) {
    const Machine *machine = importer->installed->machine;
    Arena *arena = machine->arena;
    const char *library_wheels = machine->manifests->frameworks.library_wheel_pattern;
    FileUse use = {0};
    TextList extensions = {0};
    if (library_wheels && pattern_matches(library_wheels, package->name)) return false;
    TextList files = gpu_files(importer, package, &use);
    VEC_EACH (const Text, file, files)
        if (is_extension(arena, package->site, *file)) VEC_PUSH(arena, extensions, *file);
    if (extensions.len) files = extensions;
    const char *module = NULL;
    VEC_EACH (const Text, file, files)
        if (!module) module = package_around(machine, package->site, *file);
    if (!module) return false;
    *described = (Framework){package->name,
                             package->version,
                             path_join(arena, package->site, text_split(arena, module, ".").items[0]),
                             .module = module,
                             .files = files,
                             .after = use.framework && importer->base ? importer->base->name : NULL,
                             .built_for = use.cuda ? BUILT_FOR_CUDA : BUILT_FOR_UNKNOWN};
    describe_package(importer->installed, package, described);
    return true;
}

/* A package that opens libraries itself, or requires one that holds them, is taken to find any that is here.
 */
static TextList folders_it_may_search(const Importer *importer, const Framework *package,
                                      SourceScan sources) {
    const SitePackages *installed = importer->installed;
    const Machine *machine = installed->machine;
    const InstalledPackage *own = distribution_named(installed, package->package);
    PackageRequirements requirements = requirements_of(installed, own);
    TextList folders = {0};
    bool searches = sources.opens_libraries;
    VEC_EACH (const PackageRequirement, requirement, requirements) {
        const InstalledPackage *other = distribution_named(installed, requirement->name);
        searches |= other &&
                    text_list_has(sources.modules, text_replace(machine->arena, other->name, "-", "_")) &&
                    python_framework(importer->python, other->name);
        searches |=
            other && pattern_matches(machine->manifests->frameworks.library_wheel_pattern, other->name);
    }
    if (!searches) return folders;
    VEC_EACH (const InstalledPackage, other, installed->all)
        VEC_EACH (const Text, file, other->libraries)
            if (!is_extension(machine->arena, other->site, *file))
                text_list_add_new(machine->arena, &folders, path_parent(machine->arena, *file));
    return folders;
}

static void open_one(Importer *importer, Framework *package, const char *file, const SourceScan *sources) {
    Arena *arena = importer->installed->machine->arena;
    Version built_for = python_of_extension(arena, file), python = importer->python->version;
    if (version_known(built_for) && version_known(python) && !version_matches(built_for, python)) {
        package->failure = ARENA_NEW(arena, ImportFailure);
        *package->failure =
            (ImportFailure){PROBLEM_OTHER_PYTHON, BREAKS_PART, file, .have = python, .wants = built_for};
        return;
    }
    OpenOptions options = {.skips_path = true};
    if (sources)
        options = (OpenOptions){.folders = folders_it_may_search(importer, package, *sources),
                                .skips_path = !sources->opens_libraries};
    package->failure = NULL;
    open_for(importer, package, file, options, BREAKS_PART);
}

void open_other_package(Importer *importer, Framework *package) {
    const Machine *machine = importer->installed->machine;
    Arena *arena = machine->arena;
    const char *site = path_parent(arena, package->path);
    SourceScan possible = {0}, certain = {0};
    TextList loaded = {0}, loaded_modules = {0};
    VEC(ImportFailure *) failures = {0};
    TextList failed_modules = {0};
    VEC_EACH (const Text, file, package->files) {
        open_one(importer, package, *file, NULL);
        if (package->failure && package->failure->problem == PROBLEM_NO_LIBRARY) {
            if (!possible.modules.len) possible = scan_sources(machine, site, package->module, false);
            if (importer->base && text_list_has(possible.modules, importer->base->module) &&
                !importer->base_is_loaded) {
                package->after = importer->base->name;
                package->failure = NULL;
                return;
            }
            open_one(importer, package, *file, &possible);
        }
        const char *module = text_or(module_of(arena, site, *file), *file);
        VEC_PUSH(arena, *(package->failure ? &failed_modules : &loaded_modules), module);
        if (package->failure) VEC_PUSH(arena, failures, package->failure);
        else VEC_PUSH(arena, loaded, *file);
    }
    package->loads = TRUTH_YES;
    package->failure = loaded.len ? NULL : failures.items[0];
    if (failures.len) certain = scan_sources(machine, site, package->module, true);
    if (package->failure && certain.opens_unguarded) package->failure->breaks = BREAKS_IMPORT;
    for (size_t i = failures.len; i-- > 0;) {
        const char *module = failed_modules.items[i];
        if (!text_list_has(certain.modules, module) || text_list_has(loaded_modules, module)) continue;
        package->failure = failures.items[i];
        package->failure->breaks = BREAKS_IMPORT;
    }
    /* The rest may be for another CUDA, or another maker's GPUs. */
    if (!package->failure) package->files = loaded;
}

/* Which of the packages that the manifests do not know have to do with CUDA, and by which files. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

enum { MAX_OPENED = 256 };

const char *module_of(Arena *arena, const char *site, const char *file) {
    const char *stem = pattern_capture(
        arena, "\\A[/\\\\]([\\w/\\\\]+)(?:\\.(?:cpython-[\\w-]+|cp\\d[\\w-]+|abi3))?\\.(?:so|pyd)\\z",
        file + strlen(site));
    return stem ? pattern_replace(arena, "[/\\\\]", stem, ".") : NULL;
}

bool is_extension(Arena *arena, const char *site, const char *file) {
    return module_of(arena, site, file) && !pattern_matches("\\Alib[^.]*\\.so\\z", path_name(file));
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
    /* Some open CUDA's libraries by name, and show it only in their own. */
    bool is_named = is_named_for_cuda(importer, package->name);
    VEC_EACH (const Text, file, package->libraries) {
        FileUse use = use_of(importer, *file);
        use.cuda |= is_named && is_extension(arena, package->site, *file);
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

/* Whether each package will import, and what GPU code it then has. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

static void add_code(const Importer *importer, const char *path, Framework *package) {
    const Machine *machine = importer->installed->machine;
    Arena *scratch = arena_new();
    const char *why = NULL, *file = machine_resolve(machine, path);
    Binary binary;
    if (file && binary_read_file(scratch, text_format(scratch, "%s%s", text_or(machine->root, ""), file),
                                 &binary, NULL)) {
        CodeList all = binary_code(scratch, &binary, ROLE_LOADED);
        VEC_EACH (const Code, code, all) {
            /* PTX for one architecture or family serves no later one. */
            if (code->kind == CODE_MACHINE || code->kind == CODE_PTX)
                int_list_insert(machine->arena,
                                code->kind == CODE_PTX && !code->suffix ? &package->ptx
                                                                        : &package->architectures,
                                code->sm);
        }
        Version release = binary_cuda_release(scratch, &importer->libraries, &binary, &why);
        if (!version_known(package->cuda) && all.len) package->cuda = version_prefix(release, 1);
        if (all.len) package->built_for = BUILT_FOR_CUDA;
    }
    arena_free(scratch);
}

/* Of the files that it opens, and of those of its own that they import. */
static void read_code(const Importer *importer, ProcessMark since, Framework *package) {
    const SitePackages *installed = importer->installed;
    LoadedList loaded = importer->process.loader.all;
    VEC_EACH (const Text, file, package->files) add_code(importer, *file, package);
    for (size_t i = since.loaded; i < loaded.len; i++) {
        const Loaded *file = loaded.items[i];
        if (!file->binary.has_code_section || text_list_has(package->files, file->library.path)) continue;
        const InstalledPackage *owner = distribution_holding(installed, file->library.path);
        if (owner && text_equals(owner->name, package->package))
            add_code(importer, file->library.path, package);
    }
}

static void load(Importer *importer, Framework *package) {
    const FrameworkRow *row =
        frameworks_row(&importer->installed->machine->manifests->frameworks, package->name);
    ProcessMark before = process_mark(&importer->process);
    package->failure = NULL;
    importer->process.assumed = NULL;
    if (row->name) follow_steps(importer, row, package);
    else open_other_package(importer, package);
    if (!package->failure) run_own_checks(importer, row, package);
    package->lacks_driver =
        importer->process.assumed && cuda_library_named(importer->installed->machine->arena,
                                                        &importer->libraries, importer->process.assumed);
    if (package->failure) package->loads = TRUTH_NO;
    else if (package->lacks_driver) package->loads = TRUTH_UNKNOWN;
    /* A framework's own libraries are large, and its files name its architectures. */
    if (!row->version.len || row->extends) read_code(importer, before, package);
    if (package != importer->base) process_rewind(&importer->process, before);
}

/* It stays loaded, even when it fails, so that one repair can take in the packages that extend it. */
static void load_base(Importer *importer, Framework *base) {
    load(importer, base);
    importer->base_is_loaded = base->files.len;
    base->ignores_library_path = base->loads == TRUTH_YES;
    for (size_t i = 0; i < importer->process.loader.all.len; i++) {
        const Loaded *file = importer->process.loader.all.items[i];
        if (text_equals(file->library.via, "LD_LIBRARY_PATH") &&
            cuda_library_named(importer->installed->machine->arena, &importer->libraries, file->name))
            base->ignores_library_path = false;
    }
    if (!base->failure) return;
    Framework repaired = *base;
    repaired.failure = NULL;
    importer->process.never_fails = true;
    follow_steps(importer, frameworks_row(&importer->installed->machine->manifests->frameworks, base->name),
                 &repaired);
    importer->process.never_fails = false;
}

/* A package that fails by itself may find its libraries loaded once the framework is. */
static void load_after_base(Importer *importer, Framework *package) {
    bool base_fails = importer->base && importer->base->failure;
    if (package->after) {
        if (importer->base_is_loaded) load(importer, package);
        /* Any other failure may be no more than the framework's own. */
        if (base_fails && !(package->failure && (package->failure->of_framework ||
                                                 package->failure->problem == PROBLEM_NO_PACKAGE))) {
            package->failure = NULL;
            package->loads = TRUTH_UNKNOWN;
        }
        return;
    }
    if (base_fails || !importer->base_is_loaded || !package->failure ||
        package->failure->problem != PROBLEM_NO_LIBRARY)
        return;
    Framework again = *package;
    load(importer, &again);
    package->failure->works_after_framework = !again.failure;
}

static void add_gpu_packages(Importer *importer) {
    const SitePackages *installed = importer->installed;
    Arena *arena = installed->machine->arena;
    const FrameworksManifest *manifest = &installed->machine->manifests->frameworks;
    TextList known = {0};
    VEC_EACH (const FrameworkRow, row, manifest->rows) {
        VEC_PUSH(arena, known, row->packages);
        VEC_PUSH(arena, known, row->module);
    }
    VEC_EACH (const FrameworkRow, row, manifest->packages) {
        const InstalledPackage *package = distribution_matching(installed, row->packages);
        VEC_PUSH(arena, known, row->packages);
        if (!package) continue;
        Framework *added = VEC_ADD(arena, importer->python->gpu_packages);
        *added = (Framework){row->name, package->version, path_join(arena, package->site, row->module),
                             .module = row->module};
        TextList cuda = clue_values(installed, package->site, row->cuda);
        if (cuda.len) added->cuda = cuda_as_written(cuda.items[0]);
        describe_package(installed, package, added);
    }
    const char *pattern = text_format(arena, "\\A(?:%s)\\z", text_join(arena, known, "|"));
    VEC_EACH (const InstalledPackage, package, installed->all) {
        Framework described = {0};
        if (package->libraries.len && !pattern_matches(pattern, package->name) &&
            describe_other_package(importer, package, &described))
            VEC_PUSH(arena, importer->python->gpu_packages, described);
    }
}

/* On Windows a virtual environment's python.exe only starts the one that it was made from. */
static void start_python(Importer *importer, const Interpreter *interpreter) {
    const Machine *machine = importer->installed->machine;
    Arena *arena = machine->arena;
    const char *program = machine->env.windows ? path_join(arena, interpreter->base_prefix, "python.exe")
                                               : text_or(importer->python->path, importer->python->prefix);
    Process *process = &importer->process;
    process_start(process, machine, importer->installed->host, program);
    /* A missing driver has its own findings, and the rest can be judged without one. */
    TextList assumed = {0};
    VEC_EACH (const CudaLibrary, library, importer->libraries.libraries)
        if (library->driver) VEC_PUSH(arena, assumed, library->name);
    bool is_known = process->loader.all.items[0]->binary.needs.len;
    if (!is_known) VEC_PUSH(arena, assumed, "python[\\d.t]+");
    process->assumed_libraries =
        text_format(arena, "(?i)\\A(?:lib)?(?:%s)\\.(?:so[.\\d]*|dll)\\z", text_join(arena, assumed, "|"));
    process->assumed_symbols = is_known ? NULL : "\\A_?Py";
}

void predict_imports(const SitePackages *installed, const Interpreter *interpreter) {
    const Machine *machine = installed->machine;
    const FrameworksManifest *manifest = &machine->manifests->frameworks;
    Python *python = interpreter->python;
    Importer importer = {installed, .python = python};
    Framework *base = NULL;
    if (!binary_knowledge_load(machine->arena, manifests_text(machine->arena, "binaries"),
                               &importer.libraries, NULL))
        return;
    VEC_EACH (Framework, framework, python->frameworks)
        if (!base && frameworks_row(manifest, framework->name)->builds_extensions)
            importer.base = base = framework;
    add_gpu_packages(&importer);
    FrameworkPointers all = python_all(machine->arena, python);
    if (!all.len) return;
    start_python(&importer, interpreter);
    for (size_t i = 0; i < all.len; i++) {
        Framework *package = all.items[i];
        if (base && text_equals(frameworks_row(manifest, package->name)->extends, base->name))
            package->after = base->name;
        if (package != base && !package->after) load(&importer, package);
    }
    if (base) load_base(&importer, base);
    for (size_t i = 0; i < all.len; i++)
        if (all.items[i] != base) load_after_base(&importer, all.items[i]);
    process_rewind(&importer.process, (ProcessMark){0});
}

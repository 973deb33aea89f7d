/* The CUDA packages of a conda channel. This is no general solver: it picks among the packages that the
 * catalogue names, with those of them that they depend on, and leaves the rest to the system. */
#include "change/toolkits/source.h"

#include "facts/home/address.h"
#include "knowledge/fit.h"

enum { MAX_TRIES = 100000, MAX_CHOSEN = 256 };

static CondaSpec spec_for(const PackageSources *sources, const char *text) {
    Arena *arena = sources->arena;
    return conda_spec_parse(arena, text_replace(arena, text, "{subdir}", sources->platform->subdir));
}

static bool is_for_platform(const PackageSources *sources, const Component *component) {
    return !component->os || component->os == sources->platform->os;
}

static void add_names(const PackageSources *sources, const Component *component, TextList *names) {
    Arena *arena = sources->arena;
    if (!is_for_platform(sources, component)) return;
    VEC_EACH (const Text, text, component->conda)
        text_list_add_new(arena, names, spec_for(sources, *text).name);
    VEC_EACH (const Text, text, component->conda_follows)
        text_list_add_new(arena, names, spec_for(sources, *text).name);
}

static bool open_channel(PackageSources *sources, Error *err) {
    const Installer *installer = sources->installer;
    Arena *arena = installer->arena;
    if (sources->channel) return true;
    const char *given = sources_channel(sources, err);
    if (!given) return false;
    const char *channel = address_parse(arena, given, err);
    if (!channel) return error_context(err, "the conda channel");
    WantedList possible;
    TextList names = {0};
    if (!catalogue_select(arena, sources->catalogue, PROFILE_FULL, sources->with, &possible, err))
        return false;
    VEC_EACH (const Wanted, wanted, possible) add_names(sources, wanted->component, &names);
    VEC_EACH (const Component, component, sources->catalogue->components) {
        add_names(sources, component, &names);
        VEC_EACH (const Text, name, component->conda_runtime) text_list_add_new(arena, &names, *name);
    }
    if (!conda_index_load(installer, channel, sources->platform->subdir, names, &sources->rows, err))
        return false;
    sources->channel = channel;
    return true;
}

/* The catalogue starts with nvcc. */
static const char *nvcc_package(const PackageSources *sources) {
    return sources->catalogue->components.items[0].conda.items[0];
}

/* Unknown when the channel has none. */
static Version nvcc_of(const PackageSources *sources, Version label) {
    VEC_EACH (const CondaRow, row, sources->rows) {
        if (!text_equals(row->package.name, nvcc_package(sources))) continue;
        Version nvcc = version_parse(row->package.version);
        VersionList labels = labels_of_nvcc(sources, nvcc);
        VEC_EACH (const Version, one, labels)
            if (version_compare(*one, label) == 0) return nvcc;
    }
    return (Version){0};
}

bool conda_releases(PackageSources *sources, VersionList *labels, Error *err) {
    if (!open_channel(sources, err)) return false;
    VEC_EACH (const CondaRow, row, sources->rows) {
        if (!text_equals(row->package.name, nvcc_package(sources))) continue;
        VersionList own = labels_of_nvcc(sources, version_parse(row->package.version));
        VEC_EACH (const Version, label, own) versions_add(sources->arena, labels, *label);
    }
    return true;
}

typedef struct {
    const PackageSources *sources;
    TextList followed;
    TextList libraries; /* of the other components: taken too, if depended on and offered */
    Version cuda, nvcc; /* unknown while picking a compiler */
    Version glibc;
    const char *sysroot;  /* the package whose version is that of its glibc */
    TextList runtime;     /* followed for the component in hand, and not built for any CUDA */
    Selection *selection; /* of the component in hand, or NULL */
    const CondaRow *chosen[MAX_CHOSEN];
    size_t count;
    int tries;
} CondaSolver;

/* Whether the machine and the toolkit give what the row asks of them. */
static bool row_fits(const CondaSolver *solver, const CondaRow *row) {
    const char *variant = solver->sources->platform->arm_variant;
    bool names_cuda = false;
    /* Not every build of it says so, and what is built with a newer glibc than the machine's cannot start. */
    if (text_equals(row->package.name, solver->sysroot) &&
        version_before(solver->glibc, version_parse(row->package.version)))
        return false;
    VEC_EACH (const CondaSpec, need, row->depends) {
        bool is_cuda = text_equals(need->name, "cuda-version");
        const char *have = is_cuda                              ? solver->cuda.text
                           : text_equals(need->name, "__glibc") ? solver->glibc.text
                                                                : "";
        if (*have && !conda_spec_allows(need, have, NULL)) return false;
        if (text_equals(need->name, "arm-variant") && need->build && !text_equals(need->build, variant))
            return false;
        names_cuda = names_cuda || is_cuda;
    }
    return names_cuda || !version_known(solver->cuda) || text_list_has(solver->runtime, row->package.name);
}

static bool is_listed(const PackageSources *sources, const char *name) {
    VEC_EACH (const CondaRow, row, sources->rows)
        if (text_equals(row->package.name, name)) return true;
    return false;
}

static bool pick(CondaSolver *solver, const CondaSpec *spec);

static bool pick_row(CondaSolver *solver, const CondaRow *row) {
    size_t before = solver->count;
    if (before == MAX_CHOSEN || ++solver->tries > MAX_TRIES || !row_fits(solver, row)) return false;
    Selection *selection = solver->selection;
    if (selection && text_equals(row->package.name, selection->wanted->component->conda.items[0]) &&
        !selection_accepts(selection, version_parse(row->package.version)))
        return false;
    solver->chosen[solver->count++] = row;
    VEC_EACH (const CondaSpec, need, row->depends) {
        bool followed =
            text_list_has(solver->followed, need->name) ||
            (text_list_has(solver->runtime, need->name) && is_listed(solver->sources, need->name));
        if (!followed || pick(solver, need)) continue;
        solver->count = before;
        return false;
    }
    /* A mirror holds only what it was asked for, so it may lack these. */
    VEC_EACH (const CondaSpec, need, row->depends)
        if (text_list_has(solver->libraries, need->name)) pick(solver, need);
    return true;
}

static bool pick(CondaSolver *solver, const CondaSpec *spec) {
    for (size_t i = 0; i < solver->count; i++) {
        const CondaRow *row = solver->chosen[i];
        if (text_equals(row->package.name, spec->name))
            return conda_spec_allows(spec, row->package.version, row->build);
    }
    /* A package with nvcc's own number came out with it, and so beats a newer one. */
    for (int with_nvcc = 1; with_nvcc >= 0; with_nvcc--)
        VEC_EACH (const CondaRow, row, solver->sources->rows)
            if (text_equals(row->package.name, spec->name) &&
                text_equals(row->package.version, solver->nvcc.text) == with_nvcc &&
                conda_spec_allows(spec, row->package.version, row->build) && pick_row(solver, row))
                return true;
    return false;
}

/* All of its packages or none. Gives the name of the one that is missing, or NULL. */
static const char *pick_component(CondaSolver *solver, const Component *component, Version version) {
    Arena *arena = solver->sources->arena;
    size_t before = solver->count;
    VEC_EACH (const Text, text, component->conda) {
        CondaSpec spec = spec_for(solver->sources, *text);
        if (text == component->conda.items && version_known(version))
            spec.versions = text_format(arena, "=%s", version.text);
        if (pick(solver, &spec)) continue;
        solver->count = before;
        return spec.name;
    }
    return NULL;
}

/* GCC's runtime goes in GCC's folder, with or without the compiler. */
static void add_chosen(Arena *arena, const CondaSolver *solver, PackageKind kind, InstallPlan *plan) {
    const Catalogue *catalogue = solver->sources->catalogue;
    for (size_t i = 0; i < solver->count; i++) {
        Package package = solver->chosen[i]->package;
        package.kind = kind;
        if (kind == PACKAGE_COMPILER || text_list_has(catalogue->gcc.conda_follows, package.name))
            package.folder = catalogue->gcc.folder;
        plan_add_package(arena, plan, package);
    }
}

/* A static library goes with the headers of the shared one. Unknown for any other component. */
static Version shared_version(const CondaSolver *solver, const Component *component) {
    VEC_EACH (const Component, shared, solver->sources->catalogue->components)
        for (size_t i = 0; text_equals(shared->name, component->static_of) && i < solver->count; i++)
            if (text_list_has(shared->conda, solver->chosen[i]->package.name))
                return version_parse(solver->chosen[i]->package.version);
    return (Version){0};
}

static const char *pick_wanted(CondaSolver *solver, Selection *selection) {
    const PackageSources *sources = solver->sources;
    const Component *component = selection->wanted->component;
    Version version = selection->wanted->version;
    if (component == sources->catalogue->components.items) version = solver->nvcc;
    else if (!version_known(version)) version = shared_version(solver, component);
    add_names(sources, component, &solver->followed);
    solver->libraries = (TextList){0};
    VEC_EACH (const Component, other, sources->catalogue->components)
        if (!component->required && !other->demands.len) add_names(sources, other, &solver->libraries);
    solver->runtime = component->conda_runtime;
    solver->selection = selection;
    return pick_component(solver, component, version);
}

bool conda_packages(PackageSources *sources, WantedList wanted, InstallPlan *plan, Error *err) {
    Arena *arena = sources->arena;
    if (!open_channel(sources, err)) return false;
    Version label = plan->receipt.label, nvcc = plan->receipt.nvcc = nvcc_of(sources, label);
    CondaSolver solver = {sources, .cuda = version_prefix(label, 2), .nvcc = nvcc, .glibc = sources->glibc};
    TextList lacking = {0};
    VEC_EACH (const Wanted, one, wanted)
        if (one->component->required) add_names(sources, one->component, &solver.followed);
    VEC_EACH (const Wanted, one, wanted) {
        const Component *component = one->component;
        if (component == &sources->catalogue->gcc) continue;
        bool applies = component->conda.len && version_in_range(label, component->releases) &&
                       is_for_platform(sources, component);
        Selection selection = {sources, one, .cuda = label};
        const char *missing = !version_known(nvcc) ? nvcc_package(sources)
                              : applies            ? pick_wanted(&solver, &selection)
                                                   : NULL;
        if (missing && component->required)
            return error_set(err, ERR_NOT_FOUND, "the channel has no %s that fits CUDA %s on %s", missing,
                             label.text, sources->platform->name);
        if (one->by_name && (missing || !applies)) return selection_fail(&selection, err);
        if (missing) VEC_PUSH(arena, lacking, component->name);
        else selection_explain(&selection, plan);
    }
    plan->receipt.lacking = lacking;
    if (lacking.len)
        text_list_format(arena, &plan->notes, "Left out, since the channel lacks them for this release: %s.",
                         text_join(arena, lacking, ", "));
    add_chosen(arena, &solver, PACKAGE_CONDA, plan);
    return true;
}

bool conda_compiler_packages(PackageSources *sources, const Wanted *gcc, InstallPlan *plan, Error *err) {
    Arena *arena = sources->arena;
    const Manifests *manifests = sources->installer->manifests;
    const Component *component = gcc->component;
    Receipt *receipt = &plan->receipt;
    if (!sources->platform->gcc) {
        error_set(err, ERR_USAGE, "nvcc cannot use GCC on %s", sources->platform->name);
        return error_remedy(err, "it needs Visual Studio's compiler, and 'cudaenv doctor' says which");
    }
    if (!open_channel(sources, err)) return false;
    /* Releases seldom drop a compiler, so one newer than the manifests gets what the newest there takes. */
    const Release *release = manifests_release(manifests, receipt->label);
    ToolkitTraits traits = traits_of_release(release ? release : manifests_newest_release(manifests));
    traits.nvcc = receipt->nvcc;
    CondaSolver solver = {sources, .glibc = sources->glibc,
                          .sysroot = spec_for(sources, "sysroot_{subdir}").name};
    /* The compiler brings glibc's headers, which must not be newer than the toolkit can parse. */
    if (!glibc_fits(&traits, solver.glibc)) solver.glibc = traits.row->glibc_max;
    add_names(sources, component, &solver.followed);
    VEC_EACH (const CondaRow, row, sources->rows) {
        Compiler compiler = {COMPILER_GCC, version_parse(row->package.version),
                             .path = sources->platform->gcc};
        if (!solver.followed.len || !text_equals(row->package.name, solver.followed.items[0]) ||
            !compiler_fits(manifests, &traits, &compiler) ||
            (version_known(gcc->version) && !version_matches(compiler.version, gcc->version)) ||
            pick_component(&solver, component, compiler.version))
            continue;
        receipt->compiler = text_format(arena, "%s/%s", component->folder, compiler.path);
        receipt->compiler_version = compiler.version;
        add_chosen(arena, &solver, PACKAGE_COMPILER, plan);
        return true;
    }
    catalogue_not_offered(arena, sources->catalogue, gcc, receipt->label, sources->platform, err);
    return error_remedy(err, "that release takes GCC up to %s; leave it out, or try another --channel",
                        traits.accepts[COMPILER_GCC].max.text);
}

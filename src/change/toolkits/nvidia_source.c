/* NVIDIA's redistributable archives, on its server or a mirror. */
#include "change/toolkits/source.h"

#include "base/pattern.h"
#include "change/toolkits/redist.h"
#include "facts/home/address.h"
#include "platform/fs.h"

#include <string.h>

static bool open_mirror(PackageSources *sources, Error *err) {
    const Installer *installer = sources->installer;
    if (!sources->mirror)
        sources->mirror = address_parse(
            installer->arena, text_or(installer->settings.mirror, sources->catalogue->nvidia_address), err);
    return sources->mirror || error_context(err, "the mirror");
}

/* NVIDIA keeps each product beside CUDA, and so does a full copy of its server. Our mirrors keep them inside.
 */
const char *nvidia_product_base(Arena *arena, const char *mirror, const char *product) {
    const char *tail = pattern_capture(arena, "[/\\\\]cuda[/\\\\]redist/*(?=\\?|\\z)", mirror);
    if (!tail) return address_join(arena, mirror, product);
    return text_replace(arena, mirror, tail, text_format(arena, "%c%s%credist", *tail, product, *tail));
}

/* A server that lists nothing is no failure. */
static bool list_files(PackageSources *sources, const char *base, RedistFiles *files, Error *err) {
    Arena *arena = sources->arena;
    Slice page = slice_of("");
    if (!address_is_web(base)) page = slice_of(text_join(arena, fs_list(arena, base), " "));
    else if (!transfer_text(sources->installer, address_join(arena, base, ""), true, &page, err) &&
             err->kind != ERR_NOT_FOUND && err->kind != ERR_PERMISSION)
        return false;
    *files = redist_listing(arena, page.data);
    return true;
}

bool nvidia_releases(PackageSources *sources, VersionList *labels, Error *err) {
    Arena *arena = sources->arena;
    RedistFiles files;
    if (!open_mirror(sources, err) || !list_files(sources, sources->mirror, &files, err)) return false;
    VEC_EACH (const RedistFile, file, files) versions_add(arena, labels, file->version);
    sources->guessed = !files.len && address_is_web(sources->mirror);
    if (!sources->guessed) return true;
    VEC_EACH (const Release, release, sources->installer->manifests->releases)
        VEC_EACH (const Update, update, release->updates) versions_add(arena, labels, update->version);
    return true;
}

static bool read_index(PackageSources *sources, const char *product, const char *file, Version cuda,
                       PackageList *offered, Error *err) {
    Arena *arena = sources->arena;
    const char *base = product ? nvidia_product_base(arena, sources->mirror, product) : sources->mirror;
    const char *address = address_join(arena, base, file);
    Slice json;
    if (!transfer_text(sources->installer, address, false, &json, err)) return false;
    if (!redist_parse(arena, json, sources->platform->name, cuda, offered, err)) {
        err->kind = ERR_FAILED;
        error_remedy(err, "the source's copy is damaged; try again later, or use another mirror");
        return error_context(err, "%s", address_shown(arena, address));
    }
    VEC_EACH (Package, package, *offered) {
        package->base = base;
        package->product = product;
        package->index_path = file;
        package->index_entry = json.data;
    }
    return true;
}

/* `names` are alternatives, joined by bars. */
static const Package *find(Arena *arena, PackageList offered, const char *names, Version version) {
    TextList alternatives = text_split(arena, names, "|");
    VEC_EACH (const Text, name, alternatives)
        VEC_EACH (const Package, package, offered)
            if (text_equals(package->name, *name) &&
                (!version_known(version) || version_matches(version_parse(package->version), version)))
                return package;
    return NULL;
}

static bool add(Arena *arena, const Package *package, const Component *component, InstallPlan *plan,
                Error *err) {
    if (!package_is_sound(package)) {
        error_set(err, ERR_FAILED, "the version, path, size or SHA-256 of %s is missing or unsafe",
                  package->name);
        return error_context(err, "%s",
                             address_shown(arena, address_join(arena, package->base, package->index_path)));
    }
    Package added = *package;
    added.folder = component->folder;
    plan_add_package(arena, plan, added);
    return true;
}

/* NCCL's files for two CUDA releases have given one path two hashes, and only one can be right. */
static void note_shared_path(PackageSources *sources, RedistFiles files, const RedistFile *own,
                             const Package *package, InstallPlan *plan) {
    Arena *arena = sources->arena;
    VEC_EACH (const RedistFile, file, files) {
        PackageList offered = {0};
        Error err;
        if (file == own || version_compare(file->version, own->version) ||
            !read_index(sources, package->product, file->file, file->cuda, &offered, &err))
            continue;
        const Package *other = find(arena, offered, package->name, (Version){0});
        if (!other || !text_equals(other->path, package->path) || text_equals(other->sha256, package->sha256))
            continue;
        text_list_format(arena, &plan->notes,
                         "The source lists one archive of %s for both CUDA %s and %s, with different hashes. "
                         "If it fails its check, it is the other build: use --source conda.",
                         package->name, own->cuda.text, file->cuda.text);
        return;
    }
}

/* The newest release of a product such as cuDNN that has an archive for this CUDA, and fits the machine. */
static bool add_product(PackageSources *sources, const Wanted *wanted, InstallPlan *plan, Error *err) {
    Arena *arena = sources->arena;
    const Component *component = wanted->component;
    Version cuda = plan->receipt.label;
    Selection selection = {sources, wanted, .cuda = cuda};
    RedistFiles files;
    if (!list_files(sources, nvidia_product_base(arena, sources->mirror, component->product), &files, err))
        return false;
    if (!files.len && wanted->version.count >= 3)
        files = redist_listing(
            arena, text_format(arena, "redistrib_%s.json", version_prefix(wanted->version, 3).text));
    for (size_t i = files.len; i-- > 0;) {
        const RedistFile *file = &files.items[i];
        if (version_known(wanted->version) && !version_matches(file->version, wanted->version)) continue;
        if (version_known(file->cuda) && file->cuda.parts[0] != cuda.parts[0]) continue;
        /* Once one has been passed over, the like of it need not be fetched. */
        if (selection.refusal && !selection_accepts(&selection, file->version)) continue;
        PackageList offered = {0};
        if (!read_index(sources, component->product, file->file,
                        version_known(file->cuda) ? file->cuda : cuda, &offered, err) &&
            err->kind != ERR_NOT_FOUND)
            return false;
        const Package *package = find(arena, offered, component->nvidia.items[0], wanted->version);
        if (!package || !selection_accepts(&selection, version_parse(package->version))) continue;
        selection_explain(&selection, plan);
        note_shared_path(sources, files, file, package, plan);
        return add(arena, package, component, plan, err);
    }
    selection_fail(&selection, err);
    if (files.len || component->elsewhere) return false;
    return error_remedy(
        err, "%s lists no redistrib file; name all of a version, as in %s=X.Y.Z, or try --source conda",
        address_shown(arena, nvidia_product_base(arena, sources->mirror, component->product)),
        component->name);
}

static bool add_component(PackageSources *sources, PackageList offered, const Wanted *wanted,
                          InstallPlan *plan, Error *err) {
    Arena *arena = sources->arena;
    const Component *component = wanted->component;
    Version label = plan->receipt.label;
    if (component->product) return add_product(sources, wanted, plan, err);
    /* NVIDIA's archives hold the static libraries with the shared ones. */
    bool found = component->static_of;
    VEC_EACH (const Text, names, component->nvidia) {
        /* The index knows best which release has what; the range only says when a gap is a fault. */
        const Package *package = find(arena, offered, *names, wanted->version);
        found = found || package;
        if (package && !add(arena, package, component, plan, err)) return false;
        if (!package && component->required && version_in_range(label, component->releases))
            return error_set(err, ERR_NOT_FOUND, "CUDA %s has no %.*s for %s", label.text,
                             (int)strcspn(*names, "|"), *names, sources->platform->name);
    }
    return found || !wanted->by_name ||
           catalogue_not_offered(arena, sources->catalogue, wanted, label, sources->platform, err);
}

bool nvidia_packages(PackageSources *sources, WantedList wanted, InstallPlan *plan, Error *err) {
    Arena *arena = sources->arena;
    Version label = plan->receipt.label;
    PackageList offered = {0};
    if (!open_mirror(sources, err) ||
        !read_index(sources, NULL, text_format(arena, "redistrib_%s.json", label.text), label, &offered, err))
        return false;
    VEC_EACH (const Wanted, one, wanted)
        if (one->component != &sources->catalogue->gcc && !add_component(sources, offered, one, plan, err))
            return false;
    /* The catalogue starts with nvcc. */
    if (plan->packages.len) plan->receipt.nvcc = version_parse(plan->packages.items[0].version);
    return true;
}

/* What is installed, by PyPA's "Recording installed projects". */
#include "facts/python/parts.h"

#include "base/map.h"
#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* For the packages that have no RECORD. */
enum { MAX_NAMES_WALKED = 50000, MAX_DEPTH = 6 };

static InstalledPackage *find_named(const SitePackages *installed, const char *name) {
    VEC_EACH (InstalledPackage, package, installed->all)
        if (text_equals(package->name, name)) return package;
    return NULL;
}

const InstalledPackage *distribution_named(const SitePackages *installed, const char *name) {
    return find_named(installed, name);
}

const InstalledPackage *distribution_matching(const SitePackages *installed, const char *pattern) {
    const char *whole = text_format(installed->machine->arena, "\\A(?:%s)\\z", pattern);
    VEC_EACH (const InstalledPackage, package, installed->all)
        if (pattern_matches(whole, package->name)) return package;
    return NULL;
}

const InstalledPackage *distribution_holding(const SitePackages *installed, const char *path) {
    Arena *arena = installed->machine->arena;
    VEC_EACH (const InstalledPackage, package, installed->all)
        VEC_EACH (const Text, file, package->libraries)
            if (text_equals_nocase(path_name(*file), path_name(path)) && path_equals(arena, *file, path))
                return package;
    return NULL;
}

static const char *metadata_file(const Machine *machine, const InstalledPackage *package, const char *name) {
    return package->info ? machine_text_in(machine, package->info, name) : NULL;
}

/* The folder is NAME-VERSION.dist-info, but `setup.py develop` leaves a NAME.egg-info. */
static void add_distribution(SitePackages *installed, const char *site, const char *entry) {
    Arena *arena = installed->machine->arena;
    char *stem = text_lower(arena, text_equals(entry, "EGG-INFO") ? path_name(site) : entry);
    if (!strchr(stem, '.') || strpbrk(stem, " \r\n")) return;
    *strrchr(stem, '.') = '\0';
    TextList parts = text_split(arena, stem, "-");
    if (!parts.len) return;
    InstalledPackage package = {package_name_normalized(arena, parts.items[0]),
                                parts.len > 1 ? parts.items[1] : NULL,
                                path_join(arena, site, entry),
                                site,
                                {0}};
    if (!package.version)
        package.version = pattern_capture(arena, "^Version: *(\\S+)",
                                          metadata_file(installed->machine, &package, "PKG-INFO"));
    if (package.version && !find_named(installed, package.name)) VEC_PUSH(arena, installed->all, package);
}

SitePackages list_distributions(const Machine *machine, const Host *host, TextList sites) {
    SitePackages installed = {machine, host, .sites = sites};
    Buffer listing = {.arena = machine->arena};
    VEC_EACH (const Text, site, sites) {
        TextList names = machine_list(machine, *site);
        VEC_EACH (const Text, name, names)
            if (text_ends_with(*name, ".dist-info") || text_ends_with(*name, ".egg-info") ||
                text_equals(*name, "EGG-INFO"))
                add_distribution(&installed, *site, *name);
    }
    VEC_EACH (const InstalledPackage, package, installed.all)
        buffer_format(&listing, "%s %s\n", package->name, package->version);
    installed.listing = buffer_text(&listing);
    return installed;
}

static bool is_library(const char *name) {
    return pattern_matches("(?i)\\.(?:so(?:\\.\\d+)*|dll|pyd)\\z", name);
}

/* A large environment records some 100,000 files, so most lines are dismissed by their last letter. */
static void read_record(const Machine *machine, InstalledPackage *package, Map *recorded) {
    Arena *arena = machine->arena;
    Slice record, top = {"", 0};
    if (!machine_map(machine, path_join(arena, package->info, "RECORD"), &record)) return;
    for (const char *line = record.data, *end = line + record.len, *next = NULL; line < end; line = next) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        const char *comma = memchr(line, ',', (size_t)(next - line));
        if (!comma || comma == line || *line == '.') continue;
        Slice path = {line, (size_t)(comma - line)};
        const char *slash = memchr(line, '/', path.len);
        size_t top_len = (size_t)((slash ? slash : comma) - line);
        if (top_len != top.len || memcmp(line, top.data, top_len) != 0) {
            top = (Slice){line, top_len};
            map_set(recorded, path_join(arena, package->site, slice_copy(arena, top)), package->name);
        }
        if (strchr("odl0123456789", comma[-1]) && is_library(slice_copy(arena, path)))
            VEC_PUSH(arena, package->libraries, path_join(arena, package->site, slice_copy(arena, path)));
    }
    fs_unmap(record);
}

/* Only Python's own packages and their lib folders are entered, since a project's data may lie beside them.
 */
static void find_libraries(const Machine *machine, const char *path, int depth, size_t *walked,
                           TextList *found) {
    const char *name = path_name(path);
    if (++*walked > MAX_NAMES_WALKED || depth > MAX_DEPTH) return;
    if (is_library(name)) VEC_PUSH(machine->arena, *found, path);
    if (strchr(name, '.') ||
        !((depth && text_equals(name, "lib")) || machine_has_in(machine, path, "__init__.py")))
        return;
    TextList names = machine_list(machine, path);
    VEC_EACH (const Text, inner, names)
        find_libraries(machine, path_join(machine->arena, path, *inner), depth + 1, walked, found);
}

static InstalledPackage *owner_of_module(SitePackages *installed, const char *module) {
    Arena *arena = installed->machine->arena;
    const char *name = package_name_normalized(arena, module);
    InstalledPackage *owner = find_named(installed, name);
    VEC_EACH (InstalledPackage, package, installed->all)
        if (!owner &&
            text_list_has(
                text_split(arena, metadata_file(installed->machine, package, "top_level.txt"), "\r\n"),
                module))
            owner = package;
    if (owner) return owner;
    VEC_PUSH(arena, installed->all, ((InstalledPackage){.name = name}));
    return &installed->all.items[installed->all.len - 1];
}

/* An editable install records only the file that leads to its sources, and a module built in place nothing.
 */
static void add_unrecorded(SitePackages *installed, const char *site, const Map *recorded, size_t *walked) {
    const Machine *machine = installed->machine;
    TextList names = machine_list(machine, site);
    VEC_EACH (const Text, name, names) {
        const char *path = path_join(machine->arena, site, *name),
                   *module = pattern_capture(machine->arena, "\\A\\w+", *name);
        TextList found = {0};
        if (module && !map_get(recorded, path)) find_libraries(machine, path, 0, walked, &found);
        InstalledPackage *owner = found.len ? owner_of_module(installed, module) : NULL;
        /* A copy in an earlier folder hides this one. */
        if (!owner || (owner->libraries.len && !text_equals(owner->site, site))) continue;
        owner->site = site;
        text_list_add_all(machine->arena, &owner->libraries, found);
    }
}

void list_libraries(SitePackages *installed) {
    Map recorded = {.arena = installed->machine->arena};
    size_t walked = 0;
    VEC_EACH (InstalledPackage, package, installed->all) read_record(installed->machine, package, &recorded);
    VEC_EACH (const Text, site, installed->sites) add_unrecorded(installed, *site, &recorded, &walked);
    map_free(&recorded);
}

PackageRequirements requirements_of(const SitePackages *installed, const InstalledPackage *package) {
    const char *metadata = package ? metadata_file(installed->machine, package, "METADATA") : NULL;
    return requirements_in_metadata(installed->machine->arena, metadata, installed->host->os == OS_WINDOWS);
}

void describe_package(const SitePackages *installed, const InstalledPackage *package, Framework *framework) {
    const Machine *machine = installed->machine;
    if (!package) return;
    framework->package = package->name;
    framework->is_prebuilt =
        pattern_matches("^Tag: .*-(?:many|musl)linux", metadata_file(machine, package, "WHEEL"));
    if (text_starts_with(metadata_file(machine, package, "INSTALLER"), "conda"))
        framework->installer = "conda";
    else if (!text_ends_with(package->info, ".dist-info") ||
             metadata_file(machine, package, "direct_url.json"))
        framework->installer = "local";
}

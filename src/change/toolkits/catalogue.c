#include "change/toolkits/catalogue.h"

#include "base/pattern.h"
#include "knowledge/manifests.h"

static const Field PLATFORM_FIELDS[] = {
    {FIELD(Platform, name, FIELD_TEXT), .required = true},
    {FIELD(Platform, os, FIELD_ENUM), .names = OS_NAMES},
    {FIELD(Platform, arch, FIELD_TEXT), .required = true},
    {FIELD(Platform, jetson, FIELD_BOOL)},
    {FIELD(Platform, jetson_from, FIELD_VERSION)},
    {FIELD(Platform, subdir, FIELD_TEXT), .required = true},
    {FIELD(Platform, arm_variant, FIELD_TEXT)},
    {FIELD(Platform, gcc, FIELD_TEXT)},
};
static const RecordType platform_type = RECORD_TYPE(Platform, PLATFORM_FIELDS);

static const Field DEMAND_FIELDS[] = {
    {FIELD(Demand, from, FIELD_VERSION), .required = true},
    {FIELD(Demand, releases, FIELD_RECORD), .type = &version_range_type},
    {FIELD(Demand, os, FIELD_ENUM), .names = OS_NAMES},
    {FIELD(Demand, min_sm, FIELD_INT)},
    {FIELD(Demand, driver, FIELD_VERSION)},
};
static const RecordType demand_type = RECORD_TYPE(Demand, DEMAND_FIELDS);

static const Field COMPONENT_FIELDS[] = {
    {FIELD(Component, name, FIELD_TEXT), .required = true},
    {FIELD(Component, profile, FIELD_ENUM), .names = PROFILE_NAMES},
    {FIELD(Component, required, FIELD_BOOL)},
    {FIELD(Component, releases, FIELD_RECORD), .type = &version_range_type},
    {FIELD(Component, nvidia, FIELD_TEXTS)},
    {FIELD(Component, conda, FIELD_TEXTS)},
    {FIELD(Component, conda_follows, FIELD_TEXTS)},
    {FIELD(Component, product, FIELD_TEXT)},
    {FIELD(Component, folder, FIELD_TEXT)},
    {FIELD(Component, tool_libraries, FIELD_TEXT)},
    {FIELD(Component, needs, FIELD_TEXTS)},
    {FIELD(Component, loads, FIELD_TEXTS)},
    {FIELD(Component, os, FIELD_ENUM), .names = OS_NAMES},
    {FIELD(Component, conda_runtime, FIELD_TEXTS)},
    {FIELD(Component, static_of, FIELD_TEXT)},
    {FIELD(Component, library, FIELD_TEXT)},
    {FIELD(Component, elsewhere, FIELD_TEXT)},
    {FIELD(Component, demands, FIELD_RECORDS), .type = &demand_type},
};
static const RecordType component_type = RECORD_TYPE(Component, COMPONENT_FIELDS);

static const Field REPLACEMENT_FIELDS[] = {
    {FIELD(Replacement, from, FIELD_TEXT), .required = true},
    {FIELD(Replacement, to, FIELD_TEXT), .required = true},
};
static const RecordType replacement_type = RECORD_TYPE(Replacement, REPLACEMENT_FIELDS);

static const Field CATALOGUE_FIELDS[] = {
    {FIELD(Catalogue, nvidia_address, FIELD_TEXT), .required = true},
    {FIELD(Catalogue, nvidia_first_release, FIELD_VERSION)},
    {FIELD(Catalogue, licence_address, FIELD_TEXT), .required = true},
    {FIELD(Catalogue, platforms, FIELD_RECORDS), .type = &platform_type},
    {FIELD(Catalogue, components, FIELD_RECORDS), .type = &component_type},
    {FIELD(Catalogue, driver_parts, FIELD_TEXTS)},
    {FIELD(Catalogue, gcc, FIELD_RECORD), .type = &component_type, .required = true},
    {FIELD(Catalogue, profile_edits, FIELD_RECORDS), .type = &replacement_type},
    {FIELD(Catalogue, ca_bundles, FIELD_TEXTS)},
};
static const RecordType catalogue_type = RECORD_TYPE(Catalogue, CATALOGUE_FIELDS);

bool catalogue_load(Arena *arena, Catalogue *catalogue, Error *err) {
    *catalogue = (Catalogue){0};
    return manifests_read(arena, "packages", &catalogue_type, catalogue, err);
}

static bool platform_serves(const Platform *platform, const Host *host) {
    Version jetson = version_parse(host->jetson);
    bool takes_over = version_known(platform->jetson_from) && version_known(jetson) &&
                      !version_before(jetson, platform->jetson_from);
    return platform->os == host->os && text_equals(platform->arch, host->arch) &&
           (takes_over || platform->jetson == (host->jetson != NULL));
}

const Platform *catalogue_platform(Arena *arena, const Catalogue *catalogue, const char *name,
                                   const Host *host, Error *err) {
    TextList names = {0};
    VEC_EACH (const Platform, platform, catalogue->platforms) {
        if (name ? text_equals(platform->name, name) : platform_serves(platform, host)) return platform;
        VEC_PUSH(arena, names, platform->name);
    }
    if (name) error_set(err, ERR_USAGE, "there is no platform '%s'", text_shorten(arena, name, 80));
    else
        error_set(err, ERR_FAILED, "there are no CUDA archives for %s on %s",
                  text_or(OS_NAMES[host->os], "an unknown system"),
                  text_or(host->arch, "an unknown processor"));
    error_remedy(err, "--platform takes %s", text_join(arena, names, ", "));
    return NULL;
}

static bool is_called(Arena *arena, const Component *component, const char *name) {
    return text_equals(component->name, name) || text_list_has(component->conda, name) ||
           text_list_has(text_split(arena, text_join(arena, component->nvidia, "|"), "|"), name);
}

static void want(Arena *arena, WantedList *list, Wanted wanted) {
    VEC_EACH (Wanted, other, *list) {
        if (other->component != wanted.component) continue;
        if (wanted.by_name) *other = wanted;
        return;
    }
    VEC_PUSH(arena, *list, wanted);
}

/* Gives how many rows have that name. */
static int want_called(Arena *arena, const Catalogue *catalogue, const char *name, Wanted how,
                       WantedList *list) {
    int count = 0;
    VEC_EACH (const Component, component, catalogue->components) {
        if (!is_called(arena, component, name)) continue;
        /* A required row is in every profile, and needs no asking for. */
        want(arena, list, (Wanted){component, how.by_name && !component->required, how.version});
        if (component->static_of) want_called(arena, catalogue, component->static_of, (Wanted){0}, list);
        VEC_EACH (const Text, need, component->needs) want_called(arena, catalogue, *need, (Wanted){0}, list);
        count++;
    }
    return count;
}

static bool want_named(Arena *arena, const Catalogue *catalogue, const char *given, WantedList *list,
                       Error *err) {
    const char *name =
        pattern_capture(arena, "\\A([a-z_][a-z0-9_-]{0,63})(?:=\\d+(?:\\.\\d+){0,4})?\\z", given);
    Wanted how = {.by_name = true, .version = pattern_version(arena, "=(.+)", given)};
    if (!name) {
        error_set(err, ERR_USAGE, "'%s' is no component", text_shorten(arena, given, 80));
        return error_remedy(err, "--with takes a name, or a name and a version as in cudnn=9.10");
    }
    VEC_EACH (const Text, part, catalogue->driver_parts) {
        if (!text_starts_with(name, *part)) continue;
        error_set(err, ERR_USAGE, "%s belongs to the driver, which cudaenv never installs", name);
        return error_remedy(err, "'cudaenv doctor' gives the commands for that");
    }
    if (text_equals(name, catalogue->gcc.name)) {
        how.component = &catalogue->gcc;
    } else if (!want_called(arena, catalogue, name, how, list)) {
        Component *own = ARENA_NEW(arena, Component);
        own->name = name;
        VEC_PUSH(arena, own->nvidia, name);
        own->conda = own->nvidia;
        how.component = own;
    }
    if (how.component) want(arena, list, how);
    return true;
}

static void want_static(Arena *arena, const Catalogue *catalogue, WantedList *list) {
    VEC_EACH (const Component, component, catalogue->components) {
        bool has_shared = false, has_static = false;
        VEC_EACH (const Wanted, one, *list) {
            has_shared = has_shared || text_equals(one->component->name, component->static_of);
            has_static = has_static || one->component == component;
        }
        if (has_shared && !has_static) want_called(arena, catalogue, component->name, (Wanted){0}, list);
    }
}

bool catalogue_select(Arena *arena, const Catalogue *catalogue, Profile profile, TextList with,
                      WantedList *wanted, Error *err) {
    *wanted = (WantedList){0};
    VEC_EACH (const Component, component, catalogue->components)
        if (component->profile && component->profile <= profile)
            VEC_PUSH(arena, *wanted, (Wanted){.component = component});
    VEC_EACH (const Text, given, with)
        if (!text_equals(*given, WITH_STATIC) && !want_named(arena, catalogue, *given, wanted, err))
            return false;
    if (text_list_has(with, WITH_STATIC)) want_static(arena, catalogue, wanted);
    return true;
}

bool catalogue_not_offered(Arena *arena, const Catalogue *catalogue, const Wanted *wanted, Version release,
                           const Platform *platform, Error *err) {
    const char *name = wanted->component->name;
    TextList names = {0};
    VEC_PUSH(arena, names, catalogue->gcc.name);
    VEC_PUSH(arena, names, WITH_STATIC);
    VEC_EACH (const Component, component, catalogue->components)
        if (!component->required && !component->static_of) text_list_add_new(arena, &names, component->name);
    error_set(err, ERR_FAILED, "the source has no %s%s%s for CUDA %s on %s", name,
              version_known(wanted->version) ? " " : "", wanted->version.text, release.text, platform->name);
    if (wanted->component->elsewhere) return error_remedy(err, "%s", wanted->component->elsewhere);
    if (text_list_has(names, name) || wanted->component->static_of)
        return error_remedy(err, "leave it out, or try another version or --source");
    const char *near = text_nearest(name, names);
    err->kind = ERR_USAGE;
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "--with takes %s", text_join(arena, names, ", "));
}

bool components_have_demands(Arena *arena, const Catalogue *catalogue, TextList with) {
    WantedList wanted;
    catalogue_select(arena, catalogue, PROFILE_UNSET, with, &wanted, NULL);
    VEC_EACH (const Wanted, one, wanted)
        if (one->component->demands.len) return true;
    return false;
}

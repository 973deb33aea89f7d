/* Finds Visual Studio and the Build Tools, and which CUDA releases each can build projects for. */
#include "facts/machine/windows.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/registry.h"

#include <stdlib.h>

enum {
    FIRST_WITH_MSBUILD = 10,
    FIRST_WITH_INSTALLER = 15,
};

typedef struct {
    Arena *arena;
    const Machine *machine;
    WindowsFacts *facts;
} StudioSearch;

static void add_customizations(const StudioSearch *search, VisualStudio *studio, const char *folder) {
    Arena *arena = search->arena;
    VEC_EACH (const Customizations, known, studio->customizations)
        if (path_equals(arena, known->folder, folder)) return;
    Customizations found = {.folder = folder};
    TextList names = fs_list(arena, folder);
    VEC_EACH (const Text, name, names) {
        const char *release = pattern_capture(arena, "(?i)^CUDA (\\d+\\.\\d+)\\.props$", *name);
        if (release &&
            machine_has_in(search->machine, folder, text_format(arena, "CUDA %s.targets", release)))
            VEC_PUSH(arena, found.releases, release);
        text_list_add_new(arena, &found.releases,
                          pattern_capture(arena, "(?i)^NvCudaRuntimeApi\\.v(\\d+\\.\\d+)\\.rules$", *name));
    }
    VEC_PUSH(arena, studio->customizations, found);
}

static const char *own_customizations_folder(const StudioSearch *search, const VisualStudio *studio) {
    Arena *arena = search->arena;
    int major = studio->version.parts[0];
    if (major < FIRST_WITH_MSBUILD) return path_join(arena, studio->path, "VC/VCProjectDefaults");
    if (major == FIRST_WITH_INSTALLER)
        return path_join(arena, studio->path, "Common7/IDE/VC/VCTargets/BuildCustomizations");
    if (major > FIRST_WITH_INSTALLER)
        return path_join(arena, studio->path,
                         text_format(arena, "MSBuild/Microsoft/VC/v%d0/BuildCustomizations", major));
    const char *release = major == FIRST_WITH_MSBUILD ? "" : text_format(arena, "V%d0/", major);
    return path_join(arena, windows_program_files_x86(search->machine),
                     text_format(arena, "MSBuild/Microsoft.Cpp/v4.0/%sBuildCustomizations", release));
}

static void find_customizations(const StudioSearch *search, VisualStudio *studio) {
    add_customizations(search, studio, own_customizations_folder(search, studio));
    /* Each older toolset that it can drive has its own targets. */
    TextList folders =
        machine_glob(search->machine, studio->path, "MSBuild/Microsoft/VC/*/BuildCustomizations");
    VEC_EACH (const Text, folder, folders) add_customizations(search, studio, *folder);
}

/* Uninstallers leave records behind, so the folder must be there. */
static void add_installation(const StudioSearch *search, const char *path, Version version,
                             const char *edition) {
    Arena *arena = search->arena;
    if (!path || !path_is_windows(path) || !version_known(version)) return;
    path = path_clean(arena, path);
    if (fs_info(path).kind != FILE_FOLDER || windows_visual_studio(arena, search->facts, path)) return;
    VisualStudio studio = {
        .name = text_trim(
            arena,
            text_format(arena, "%s %s",
                        visual_studio_title(arena, &search->machine->manifests->visual_studio, version),
                        text_equals(edition, "BuildTools") ? "Build Tools" : text_or(edition, ""))),
        .path = path,
        .version = version,
        .has_ide = machine_has_in(search->machine, path, "Common7/IDE/devenv.exe"),
    };
    const char *assist = text_format(arena, VISUAL_ASSIST_KEY "\\VANet%d", version.parts[0]);
    if (studio.has_ide)
        studio.assist_sources = registry_value(arena, REGISTRY_USER, assist, "ExtSource").text;
    find_customizations(search, &studio);
    VEC_PUSH(arena, search->facts->visual_studios, studio);
}

static void search_registry(const StudioSearch *search) {
    Arena *arena = search->arena;
    VEC_EACH (const VisualStudioRelease, release, search->machine->manifests->visual_studio.releases) {
        if (release->version.parts[0] >= FIRST_WITH_INSTALLER) continue;
        const char *number = release->version.text;
        const struct {
            const char *key, *value, *edition;
        } places[] = {
            {text_format(arena, "VisualStudio\\%s\\Setup\\VC", number), "ProductDir", NULL},
            {text_format(arena, "VCExpress\\%s\\Setup\\VC", number), "ProductDir", "Express"},
            {"VisualStudio\\SxS\\VC7", number, NULL},
        };
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            const char *key = text_format(arena, "SOFTWARE\\Microsoft\\%s", places[i].key);
            const char *vc = registry_value(arena, REGISTRY_MACHINE_32, key, places[i].value).text;
            if (vc && fs_info(vc).kind == FILE_FOLDER)
                add_installation(search, path_parent(arena, path_clean(arena, vc)), release->version,
                                 places[i].edition);
        }
    }
}

/* An instance as the installer's state.json or vswhere describes it. */
static void add_instance(const StudioSearch *search, const json_t *instance) {
    const char *product = json_string_value(json_object_get(json_object_get(instance, "product"), "id"));
    product = text_or(product, json_string_value(json_object_get(instance, "productId")));
    /* The same installer also records Team Explorer, test agents and SQL Server Management Studio. */
    const char *edition = pattern_capture(
        search->arena, "\\.(Community|Professional|Enterprise|BuildTools|WDExpress)$", product);
    if (edition)
        add_installation(search, json_string_value(json_object_get(instance, "installationPath")),
                         version_parse(json_string_value(json_object_get(instance, "installationVersion"))),
                         edition);
}

static const char *installer_cache(const StudioSearch *search) {
    static const struct {
        RegistryHive hive;
        const char *key;
    } SETTINGS[] = {
        {REGISTRY_MACHINE, "SOFTWARE\\Policies\\Microsoft\\VisualStudio\\Setup"},
        {REGISTRY_MACHINE, "SOFTWARE\\Microsoft\\VisualStudio\\Setup"},
        {REGISTRY_MACHINE_32, "SOFTWARE\\Microsoft\\VisualStudio\\Setup"},
    };
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const char *moved =
            registry_value(search->arena, SETTINGS[i].hive, SETTINGS[i].key, "CachePath").text;
        if (moved && *moved) return environment_expand(search->arena, &search->machine->env, moved);
    }
    return NULL;
}

/* False unless there are records and each could be read. */
static bool search_installer_records(const StudioSearch *search, const char *cache) {
    Arena *arena = search->arena;
    const char *folder = path_join(arena, cache, "_Instances");
    TextList ids = fs_list(arena, folder);
    bool complete = ids.len > 0;
    VEC_EACH (const Text, id, ids) {
        const char *text = machine_text_in(search->machine, path_join(arena, folder, *id), "state.json");
        json_t *state = text ? json_parse(slice_of(text), NULL) : NULL;
        complete = complete && state;
        add_instance(search, state);
        json_decref(state);
    }
    return complete;
}

static void ask_vswhere(const StudioSearch *search) {
    const char *vswhere = path_join(search->arena, windows_program_files_x86(search->machine),
                                    "Microsoft Visual Studio/Installer/vswhere.exe");
    const char *argv[] = {vswhere, "-all", "-prerelease", "-products", "*", "-format", "json", NULL};
    ProcResult answer = machine_answer(search->machine, argv);
    json_t *instances = json_parse(slice_of(answer.output), NULL);
    for (size_t i = 0; i < json_array_size(instances); i++)
        add_instance(search, json_array_get(instances, i));
    json_decref(instances);
}

static void find_sdks(const Machine *machine, WindowsFacts *facts) {
    static const char KITS[] = "SOFTWARE\\Microsoft\\Windows Kits\\Installed Roots";
    static const char OLD_SDKS[] = "SOFTWARE\\Microsoft\\Microsoft SDKs\\Windows";
    Arena *arena = machine->arena;
    const char *roots[] = {
        registry_value(arena, REGISTRY_MACHINE_32, KITS, "KitsRoot10").text,
        registry_value(arena, REGISTRY_MACHINE, KITS, "KitsRoot10").text,
        path_join(arena, windows_program_files_x86(machine), "Windows Kits/10"),
    };
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        TextList headers = machine_glob(machine, roots[i], "Include/*/ucrt/corecrt.h");
        VEC_EACH (const Text, header, headers)
            text_list_add_new(arena, &facts->sdks,
                              path_name(path_parent(arena, path_parent(arena, *header))));
    }
    TextList old = registry_subkeys(arena, REGISTRY_MACHINE_32, OLD_SDKS);
    VEC_EACH (const Text, name, old) {
        const char *key = text_format(arena, "%s\\%s", OLD_SDKS, *name);
        const char *folder = registry_value(arena, REGISTRY_MACHINE_32, key, "InstallationFolder").text;
        if (machine_glob_first(machine, folder, "Include/Windows.h Include/um/Windows.h"))
            text_list_add_new(arena, &facts->sdks, *name);
    }
}

static int newest_first(const void *a, const void *b) {
    return version_compare(((const VisualStudio *)b)->version, ((const VisualStudio *)a)->version);
}

void windows_find_visual_studios(const Machine *machine, WindowsFacts *facts) {
    Arena *arena = machine->arena;
    StudioSearch search = {arena, machine, facts};
    const char *usual_cache =
        path_join(arena, windows_program_data(machine), "Microsoft/VisualStudio/Packages");
    /* The records are read in a moment, whereas vswhere is a process to wait for. */
    if (!search_installer_records(&search, text_or(installer_cache(&search), usual_cache)))
        ask_vswhere(&search);
    search_registry(&search);
    find_sdks(machine, facts);
    if (facts->visual_studios.len)
        qsort(facts->visual_studios.items, facts->visual_studios.len, sizeof(VisualStudio), newest_first);
}

#include "change/editors/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "formats/cmake_cache.h"

static const struct {
    ProjectKind kind;
    const char *build_file, *name_pattern, *machine_file, *template;
} KINDS[] = {
    {PROJECT_VS, "*.vcxproj", "<ProjectName>([\\w-]+)<", "cudaenv.props", "projects/vs/cudaenv.props"},
    {PROJECT_MAKE, "Makefile", "^PROGRAM := \\$\\(BUILD\\)/([\\w-]+)", "cudaenv.mk",
     "projects/make/cudaenv.mk"},
    {PROJECT_CMAKE, "CMakeLists.txt", "^add_executable\\(([\\w-]+)", "cudaenv.cmake",
     "projects/cmake/cudaenv.cmake"},
};

void project_recognise(Workspace *space) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        TextList files = machine_glob(&space->machine, space->folder, KINDS[i].build_file);
        VEC_EACH (const Text, file, files) {
            const char *text = machine_text(&space->machine, *file);
            if (!text_contains(text, KINDS[i].machine_file)) continue;
            space->kinds |= KINDS[i].kind;
            workspace_set(space, "name", pattern_capture(space->arena, KINDS[i].name_pattern, text));
        }
    }
}

bool project_can_use_msbuild(const Workspace *space) {
    return space->studio && space->studio->version.parts[0] >= 10 && space->snapshot.windows->integration;
}

void project_set_studio_values(Workspace *space) {
    if (!project_can_use_msbuild(space)) return;
    Arena *arena = space->arena;
    const VisualStudioManifest *manifest = &space->machine.manifests->visual_studio;
    const VisualStudioRelease *ide = visual_studio_release(manifest, space->studio->version),
                              *compiler = visual_studio_of_msvc(manifest, space->msvc->version);
    const Msvc *msvc = space->msvc->msvc;
    const TextList sdks = space->snapshot.windows->sdks;
    int major = space->studio->version.parts[0];
    /* The default is not named, since each update of Visual Studio replaces it. */
    bool named = !msvc->is_default && compiler && version_known(msvc->toolset);
    const char *older =
        named ? text_format(arena, "%s,version=%s,", compiler->toolset, msvc->toolset.text) : "";
    workspace_set(space, "toolset", text_format(arena, "%scuda=%s", older, workspace_get(space, "root")));
    workspace_set(space, "platform_toolset", compiler ? compiler->toolset : NULL);
    workspace_set(space, "tools_version", named ? msvc->toolset.text : NULL);
    workspace_set(space, "generator",
                  ide ? text_format(arena, "Visual Studio %d %d", major, ide->year) : NULL);
    workspace_set(space, "windows_root", path_clean(arena, space->toolkit->path));
    /* From 2019 on, "10.0" means the newest that is installed. 2017 needs it in full. */
    workspace_set(space, "sdk", major > 15 ? "10.0" : NULL);
    VEC_EACH (const Text, sdk, sdks)
        if (major == 15 && text_starts_with(*sdk, "10.")) workspace_set(space, "sdk", *sdk);
}

/* Given another compiler, CMake either ignores it, or starts afresh and drops the rest of the preset. */
static bool remembers_other_compiler(const Workspace *space, const char *build) {
    static const struct {
        const char *name, *value;
    } ENTRIES[] = {{"CMAKE_CUDA_COMPILER", "nvcc"},
                   {"CMAKE_CUDA_HOST_COMPILER", "host_compiler"},
                   {"CMAKE_GENERATOR_TOOLSET", "toolset"}};
    Arena *arena = space->arena;
    const char *cache = machine_text(&space->machine, path_join(arena, build, CMAKE_CACHE_FILE));
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) {
        const char *old = cmake_cache_get(arena, cache, ENTRIES[i].name),
                   *now = workspace_get(space, ENTRIES[i].value);
        if (old && now && !path_equals(arena, old, now)) return true;
    }
    return false;
}

void project_note_stale_build(Workspace *space) {
    const char *build = project_path(space, "build"), *debug = project_path(space, "build/debug");
    const char *stale = remembers_other_compiler(space, build)   ? build
                        : remembers_other_compiler(space, debug) ? debug
                                                                 : NULL;
    if (stale)
        workspace_note(space, "CMake remembers another compiler, so delete %s before the next build.", stale);
}

void plan_machine_files(Workspace *space) {
    project_set_studio_values(space);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (space->kinds & KINDS[i].kind && (KINDS[i].kind != PROJECT_VS || project_can_use_msbuild(space)))
            put_project_template(space, KINDS[i].machine_file, KINDS[i].template);
    if (space->kinds) architectures_note(space);
    if (space->kinds & PROJECT_CMAKE) project_note_stale_build(space);
}

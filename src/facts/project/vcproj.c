/* .vcproj files of Visual Studio 2005 and 2008, with NVIDIA's Cuda.rules or NvCudaRuntimeApi.rules. */
#include "facts/project/visual_studio.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

/* A tool's settings for one file, and for the whole configuration. Either may be NULL. */
typedef struct {
    const Element *own, *shared;
} ToolSettings;

static const Element *child_named(const Element *parent, const char *element, const char *name) {
    for (const Element *child = parent ? parent->first_child : NULL; child; child = child->next)
        if (xml_is(child, element) && (!name || text_equals_nocase(xml_attribute(child, "Name"), name)))
            return child;
    return NULL;
}

/* Its name differs from one release's rules to the next. */
static const Element *cuda_tool(Arena *arena, const Element *parent) {
    for (const Element *child = parent ? parent->first_child : NULL; child; child = child->next)
        if (text_starts_with(text_lower(arena, text_or(xml_attribute(child, "Name"), "")), "cuda"))
            return child;
    return NULL;
}

static const Element *holder(ToolSettings tool, const char *name) {
    return xml_attribute(tool.own, name) ? tool.own : xml_attribute(tool.shared, name) ? tool.shared : NULL;
}

static const char *setting(Studio *studio, ToolSettings tool, const char *name) {
    return studio_expand(studio, xml_attribute(holder(tool, name), name));
}

static void add_cuda_options(Studio *studio, ToolSettings tool, CompilerOptions *options, Place place) {
    Arena *arena = studio->arena;
    if (tool.own || tool.shared) place = (tool.shared ? tool.shared : tool.own)->place;
    /* The rules' own defaults are sm_10 and sm_20. CUDA 2's have one "Arch", whose values do not name it. */
    static const char *const ARCHES[][2] = {{"Arch1", "10"}, {"Arch2", "20"}, {"Arch3", "0"}, {"Arch4", "0"}};
    const char *single = setting(studio, tool, "Arch");
    if (*single)
        studio_add_flags(studio, options,
                         text_format(arena, "-arch=sm_%s", single + strcspn(single, "0123456789")), place);
    for (size_t i = 0; !*single && i < COUNT_OF(ARCHES); i++) {
        const Element *given = holder(tool, ARCHES[i][0]);
        const char *number = text_or(setting(studio, tool, ARCHES[i][0]), ARCHES[i][1]);
        if (!text_equals(number, "0"))
            options_add_architecture(studio->project, options, text_format(arena, "sm_%s", number),
                                     (Architecture){.compiled = true,
                                                    .machine = true,
                                                    .ptx = true,
                                                    .certain = true,
                                                    .place = given ? given->place : place});
    }
    studio_add_includes(studio, options, setting(studio, tool, "Include"));
    studio_add_defines(studio, options, setting(studio, tool, "Defines"));
    studio_add_flags(studio, options, setting(studio, tool, "ExtraNvccOptions"), place);
    studio_add_flags(studio, options, setting(studio, tool, "AdditionalOptions"), place);
    if (*setting(studio, tool, "NvccCompilation") || *setting(studio, tool, "GenerateRelocatableDeviceCode"))
        options->relocatable = TRUTH_UNKNOWN;
}

static void add_file(Studio *studio, const Element *file, const Element *configuration, bool has_rules) {
    Arena *arena = studio->arena;
    const Element *own = child_named(file, "FileConfiguration", studio->product.configuration);
    const char *name = studio_expand(studio, xml_attribute(file, "RelativePath"));
    const char *path = project_file(studio->project, studio->folder, name, true);
    const char *custom = xml_attribute(child_named(own, "Tool", "VCCustomBuildTool"), "CommandLine");
    if (text_equals_nocase(xml_attribute(own, "ExcludedFromBuild"), "true")) return;
    if (is_one_of(path_extension(arena, name), ".lib .obj") || (!path && is_source_name(arena, name)))
        VEC_PUSH(arena, studio->product.libraries, UNKNOWN);
    if (!path) return;
    CompilerOptions *options = options_new(arena);
    Unit unit = {path, file->place, TOOL_HOST, true, options};
    ToolSettings host = {child_named(own, "Tool", "VCCLCompilerTool"),
                         child_named(configuration, "Tool", "VCCLCompilerTool")};
    ToolSettings cuda = {cuda_tool(arena, own), cuda_tool(arena, configuration)};
    bool by_name = !child_named(own, "Tool", NULL);
    if (custom) {
        if (!text_contains(custom, "nvcc")) return;
        unit.tool = TOOL_NVCC;
        studio_add_flags(studio, options, studio_expand(studio, custom), own->place);
    } else if (cuda.own || (by_name && has_rules && text_equals(path_extension(arena, path), ".cu"))) {
        unit.tool = TOOL_NVCC;
        add_cuda_options(studio, cuda, options, file->place);
    } else if (!host.own && (!by_name || !is_source_name(arena, path) ||
                             text_equals(path_extension(arena, path), ".cu"))) {
        return;
    }
    options->other_options |= !studio->product.certain;
    studio_add_includes(
        studio, options,
        setting(studio, (ToolSettings){.shared = host.shared}, "AdditionalIncludeDirectories"));
    studio_add_includes(studio, options,
                        setting(studio, (ToolSettings){.own = host.own}, "AdditionalIncludeDirectories"));
    /* Folders can also be set for all projects, in the IDE. */
    options->other_includes = true;
    if (unit.tool == TOOL_HOST)
        studio_add_defines(studio, options, setting(studio, host, "PreprocessorDefinitions"));
    VEC_PUSH(arena, studio->product.units, unit);
}

static void add_files(Studio *studio, const Element *parent, const Element *configuration, bool has_rules) {
    EACH_CHILD(child, parent) {
        if (!project_spend(studio->project, 1024)) return;
        if (xml_is(child, "File")) add_file(studio, child, configuration, has_rules);
        else add_files(studio, child, configuration, has_rules);
    }
}

static bool read_rules(Studio *studio, const Element *tool_files) {
    bool any = false;
    for (const Element *file = tool_files ? tool_files->first_child : NULL;
         file && project_spend(studio->project, 4096); file = file->next) {
        const char *name = text_or(xml_attribute(file, "FileName"), xml_attribute(file, "RelativePath"));
        Version release = pattern_version(studio->arena, "(?i)NvCuda\\w+\\.v(\\d+\\.\\d+)\\.rules$", name);
        any |= pattern_matches("(?i)cuda[^\\\\/]*\\.rules$", name);
        if (!version_known(release)) continue;
        studio->product.cuda = release;
        if (xml_is(file, "DefaultToolFile")) studio->product.cuda_place = file->place;
    }
    return any;
}

static void evaluate(ProjectReader *project, const Element *top, const Element *configuration) {
    Studio studio = studio_begin(project, SYSTEM_VCBUILD, text_or(xml_attribute(configuration, "Name"), "|"),
                                 configuration->place);
    const char *type = xml_attribute(configuration, "ConfigurationType");
    const char *sheets = text_or(xml_attribute(configuration, "InheritedPropertySheets"), "");
    const Element *files = child_named(top, "Files", NULL),
                  *linker = child_named(configuration, "Tool", "VCLinkerTool");
    studio.product.kind = text_equals(type, "1")   ? PRODUCT_PROGRAM
                          : text_equals(type, "2") ? PRODUCT_SHARED
                                                   : PRODUCT_ARCHIVE;
    studio.product.certain = !*sheets || (text_contains(sheets, "UpgradeFromVC") && !strchr(sheets, ';'));
    bool has_rules = read_rules(&studio, child_named(top, "ToolFiles", NULL));
    if (files) add_files(&studio, files, configuration, has_rules);
    if (linker) studio.product.link_place = linker->place;
    studio_add_libraries(&studio, studio_expand(&studio, xml_attribute(linker, "AdditionalDependencies")));
    studio_add_libraries(&studio, studio_expand(&studio, xml_attribute(linker, "AdditionalOptions")));
    studio_note_library_folders(&studio,
                                studio_expand(&studio, xml_attribute(linker, "AdditionalLibraryDirectories")),
                                studio.product.link_place);
    if (!studio.product.certain) VEC_PUSH(studio.arena, studio.product.libraries, UNKNOWN);
    studio_end(&studio);
}

bool read_vcproj(ProjectReader *project, const char *path, const char *text, Error *err) {
    const Element *top = xml_parse(project->arena, path, text, err);
    if (!top) return false;
    const Element *configurations = child_named(top, "Configurations", NULL);
    if (!configurations) return error_set(err, ERR_INPUT, "it has no <Configurations>");
    EACH_CHILD(configuration, configurations)
    if (project_spend(project, strlen(text) / 8)) evaluate(project, top, configuration);
    return true;
}

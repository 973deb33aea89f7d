/* .vcxproj files, evaluated once for each configuration as MSBuild does: properties and imports, then item
 * definitions, then items. */
#include "facts/project/visual_studio.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

typedef struct {
    const char *value;
    Place place;
} Setting;

typedef struct {
    const Element *element;
    Truth applies;
} MsbuildGroup;

typedef struct {
    Studio studio;
    VEC(MsbuildGroup) definitions, items;
    Map imported;
    Map settings, own; /* by "type/name" in lower case: for all items, and for the one in hand */
    bool opaque;
    bool imports_cuda; /* or may. Without that, nothing compiles a CudaCompile item. */
} Evaluation;

static Truth applies(Evaluation *evaluation, const Element *element) {
    Arena *arena = evaluation->studio.arena;
    const char *condition = xml_attribute(element, "Condition");
    if (!condition) return TRUTH_YES;
    /* '...' == '...', which is nearly all that projects use. */
    TextList parts =
        text_words(arena, text_replace(arena, text_replace(arena, condition, "==", " == "), "!=", " != "));
    if (parts.len != 3 || !is_one_of(parts.items[1], "== !=")) return TRUTH_UNKNOWN;
    const char *left = studio_expand(&evaluation->studio, parts.items[0]),
               *right = studio_expand(&evaluation->studio, parts.items[2]);
    if (!is_certain(left) || !is_certain(right)) return TRUTH_UNKNOWN;
    return truth_of(text_equals_nocase(left, right) == (*parts.items[1] == '='));
}

static const char *value_of(Evaluation *evaluation, const Element *element) {
    return text_trim(evaluation->studio.arena,
                     studio_expand(&evaluation->studio, buffer_text(&element->text)));
}

static void read_top(Evaluation *evaluation, const Element *top, Truth outer, int depth);

static bool import_file(Evaluation *evaluation, const char *path, Truth truth, int depth) {
    Studio *studio = &evaluation->studio;
    if (!path || depth > PROJECT_MAX_NESTING) return false;
    if (!map_add(&evaluation->imported, path)) return true;
    const char *text = machine_text(studio->project->machine, path);
    const Element *top = text && project_spend(studio->project, 8 * strlen(text))
                             ? xml_parse(studio->arena, path, text, NULL)
                             : NULL;
    const char *outer = map_get(&studio->properties, "msbuildthisfiledirectory");
    studio_set(studio, "MSBuildThisFileDirectory",
               path_join(studio->arena, path_parent(studio->arena, path), ""));
    if (top) read_top(evaluation, top, truth, depth + 1);
    studio_set(studio, "MSBuildThisFileDirectory", outer);
    return top;
}

static void import(Evaluation *evaluation, const Element *element, Truth truth, int depth) {
    Studio *studio = &evaluation->studio;
    const char *written = text_or(xml_attribute(element, "Project"), ""),
               *name = studio_expand(studio, written);
    if (text_contains(written, "Microsoft.Cpp") || text_contains(written, "masm")) return;
    const char *path =
        project_file(studio->project, path_parent(studio->arena, element->place.file), name, true);
    evaluation->imports_cuda |=
        pattern_matches("(?i)cuda", written) || pattern_matches("(?i)CUDA [^\\\\/]*$", name);
    if (!pattern_matches("(?i)CUDA [^\\\\/]*\\.(props|targets)$", name)) {
        evaluation->opaque |= !import_file(evaluation, path, truth, depth);
    } else if (truth == TRUTH_YES && !version_known(studio->product.cuda) &&
               is_certain(path_name(text_replace(studio->arena, name, "\\", "/")))) {
        studio->product.cuda = pattern_version(studio->arena, "(?i)CUDA (\\d+\\.\\d+)\\.\\w+$", name);
        /* Files that the project brings along, or takes from a folder of its choice, need no installing. */
        if (!path && text_contains(name, "BuildCustomizations")) studio->product.cuda_place = element->place;
    }
}

static void read_top(Evaluation *evaluation, const Element *top, Truth outer, int depth) {
    Studio *studio = &evaluation->studio;
    EACH_CHILD(element, top) {
        if (!project_spend(studio->project, 0)) return;
        Truth truth = truth_and(outer, applies(evaluation, element));
        if (truth == TRUTH_NO) continue;
        if (xml_is(top, "PropertyGroup")) {
            const char *before = map_get(&studio->properties, text_lower(studio->arena, element->name)),
                       *value = value_of(evaluation, element);
            studio_set(studio, element->name,
                       truth == TRUTH_YES
                           ? value
                           : either_value(studio->arena, before ? before : UNKNOWN, value, ";"));
        } else if (xml_is(element, "PropertyGroup") || xml_is(element, "ImportGroup"))
            read_top(evaluation, element, truth, depth);
        else if (xml_is(element, "Import")) import(evaluation, element, truth, depth);
        else if (xml_is(element, "ItemDefinitionGroup"))
            VEC_PUSH(studio->arena, evaluation->definitions, ((MsbuildGroup){element, truth}));
        else if (xml_is(element, "ItemGroup"))
            VEC_PUSH(studio->arena, evaluation->items, ((MsbuildGroup){element, truth}));
        else evaluation->opaque |= xml_is(element, "Choose") || xml_is(element, "Target");
    }
}

static const char *key_of(Arena *arena, const char *type, const char *name) {
    return text_lower(arena, text_format(arena, "%s/%s", type, name));
}

static Setting setting_of(const Evaluation *evaluation, const char *type, const char *name) {
    const char *key = key_of(evaluation->studio.arena, type, name);
    const Setting *found = map_get(&evaluation->own, key);
    if (!found) found = map_get(&evaluation->settings, key);
    return found ? *found : (Setting){"", evaluation->studio.product.place};
}

static void read_settings(Evaluation *evaluation, const Element *item, Truth outer, Map *into) {
    Arena *arena = evaluation->studio.arena;
    EACH_CHILD(element, item) {
        Truth truth = truth_and(outer, applies(evaluation, element));
        if (truth == TRUTH_NO) continue;
        const char *before = setting_of(evaluation, item->name, element->name).value,
                   *value = value_of(evaluation, element);
        const char *self = text_format(arena, "%%(%s)", element->name), *at = strstr(value, self);
        if (!project_spend(evaluation->studio.project, 4 * (strlen(before) + strlen(value)))) return;
        if (at) value = text_format(arena, "%.*s%s%s", (int)(at - value), value, before, at + strlen(self));
        if (text_contains(value, "%(") || text_contains(value, "@(")) value = UNKNOWN;
        Setting *setting = ARENA_NEW(arena, Setting);
        *setting =
            (Setting){truth == TRUTH_YES ? value : either_value(arena, before, value, ";"), element->place};
        map_set(into, key_of(arena, item->name, element->name), setting);
    }
}

static void add_cuda_options(Evaluation *evaluation, CompilerOptions *options) {
    Studio *studio = &evaluation->studio;
    Arena *arena = studio->arena;
    Setting code = setting_of(evaluation, "CudaCompile", "CodeGeneration"),
            flags = setting_of(evaluation, "CudaCompile", "AdditionalOptions");
    Setting bits = setting_of(evaluation, "CudaCompile", "TargetMachinePlatform");
    TextList pairs = text_split(arena, text_replace(arena, code.value, "%3b", ";"), "; \r\n\t");
    VEC_EACH (const Text, pair, pairs) {
        /* "compute_52,sm_52" gives the PTX too. */
        const char *plain = without_maybe(arena, *pair);
        studio_add_flags(studio, options,
                         text_format(arena, "%s-gencode=arch=%s,%.*s", is_certain(*pair) ? "" : MAYBE, plain,
                                     (int)strcspn(plain, ","), plain),
                         code.place);
    }
    studio_add_includes(studio, options, setting_of(evaluation, "CudaCompile", "Include").value);
    studio_add_defines(studio, options, setting_of(evaluation, "CudaCompile", "Defines").value);
    const char *relocatable = setting_of(evaluation, "CudaCompile", "GenerateRelocatableDeviceCode").value;
    const char *output = setting_of(evaluation, "CudaCompile", "NvccCompilation").value;
    options->relocatable = !is_certain(relocatable) || (*output && !text_equals(output, "compile"))
                               ? TRUTH_UNKNOWN
                               : truth_of(text_equals_nocase(relocatable, "true"));
    studio_add_flags(studio, options, flags.value, flags.place);
    if (is_one_of(bits.value, "32 64"))
        studio_note_bits(studio, *bits.value == '6' ? 64 : 32,
                         text_format(arena, "TargetMachinePlatform is %s", bits.value), bits.place);
}

static void add_item(Evaluation *evaluation, const Element *item, Truth truth) {
    Studio *studio = &evaluation->studio;
    Arena *arena = studio->arena;
    bool cuda = xml_is(item, "CudaCompile"), listed = !cuda && !xml_is(item, "ClCompile");
    Tool tool = !cuda && !listed                                           ? TOOL_HOST
                : cuda && (evaluation->imports_cuda || evaluation->opaque) ? TOOL_NVCC
                                                                           : TOOL_NONE;
    read_settings(evaluation, item, TRUTH_YES, &evaluation->own);
    const char *excluded = setting_of(evaluation, item->name, "ExcludedFromBuild").value;
    if (!text_equals_nocase(excluded, "true")) {
        CompilerOptions *options = options_new(arena);
        options->other_options = options->other_includes = evaluation->opaque;
        options->forced_include = *setting_of(evaluation, "ClCompile", "ForcedIncludeFiles").value;
        studio_add_includes(studio, options,
                            setting_of(evaluation, "ClCompile", "AdditionalIncludeDirectories").value);
        studio_add_includes(studio, options, studio_expand(studio, "$(IncludePath)"));
        studio_add_defines(studio, options,
                           setting_of(evaluation, "ClCompile", "PreprocessorDefinitions").value);
        if (cuda) add_cuda_options(evaluation, options);
        else
            studio_add_flags(studio, options, setting_of(evaluation, "ClCompile", "AdditionalOptions").value,
                             item->place);
        TextList names = text_split(arena, studio_expand(studio, xml_attribute(item, "Include")), ";");
        VEC_EACH (const Text, name, names) {
            const char *path = project_file(studio->project, studio->folder, *name, true);
            bool certain = truth == TRUTH_YES && is_certain(excluded) && is_certain(*name) && !listed;
            if (path)
                VEC_PUSH(arena, studio->product.units, ((Unit){path, item->place, tool, certain, options}));
            else if (!listed) VEC_PUSH(arena, studio->product.libraries, UNKNOWN);
        }
    }
    map_free(&evaluation->own);
}

static void read_items(Evaluation *evaluation) {
    Studio *studio = &evaluation->studio;
    VEC_EACH (const MsbuildGroup, group, evaluation->definitions) EACH_CHILD(type, group->element)
    read_settings(evaluation, type, truth_and(group->applies, applies(evaluation, type)),
                  &evaluation->settings);
    VEC_EACH (const MsbuildGroup, group, evaluation->items) EACH_CHILD(item, group->element) {
            if (!project_spend(studio->project, 1024)) return;
            Truth truth = truth_and(group->applies, applies(evaluation, item));
            studio->product.certain &= !xml_attribute(item, "Remove") && !xml_attribute(item, "Update");
            bool idle_cuda = is_one_of(item->name, "None Text ClInclude") && !evaluation->opaque &&
                             pattern_matches("(?i)\\.cu$", xml_attribute(item, "Include"));
            if (truth != TRUTH_NO && (xml_is(item, "CudaCompile") || xml_is(item, "ClCompile") || idle_cuda))
                add_item(evaluation, item, truth);
            if (is_one_of(item->name, "ProjectReference CustomBuild Library Object"))
                VEC_PUSH(studio->arena, studio->product.libraries, UNKNOWN);
        }
    Setting libraries = setting_of(evaluation, "Link", "AdditionalDependencies");
    Setting folders = setting_of(evaluation, "Link", "AdditionalLibraryDirectories");
    studio->product.link_place = libraries.place;
    studio_add_libraries(studio, libraries.value);
    studio_add_libraries(studio, setting_of(evaluation, "Link", "AdditionalOptions").value);
    studio_note_library_folders(studio, folders.value, folders.place);
    if (evaluation->opaque) VEC_PUSH(studio->arena, studio->product.libraries, UNKNOWN);
}

static void evaluate(ProjectReader *project, const Element *top, const char *configuration, Place place) {
    Arena *arena = project->arena;
    Evaluation evaluation = {studio_begin(project, SYSTEM_MSBUILD, configuration, place),
                             .imported = {.arena = arena}, .settings = {.arena = arena},
                             .own = {.arena = arena}};
    Studio *studio = &evaluation.studio;
    for (const char *folder = studio->folder, *last = NULL; !text_equals(folder, last);
         last = folder, folder = path_parent(arena, folder)) {
        evaluation.opaque |= project_file(project, folder, "Directory.Build.targets", true) != NULL;
        if (import_file(&evaluation, project_file(project, folder, "Directory.Build.props", true), TRUTH_YES,
                        0))
            break;
    }
    read_top(&evaluation, top, TRUTH_YES, 0);
    const char *type = map_get(&studio->properties, "configurationtype");
    studio->product.kind = !type || text_equals(type, "Application") ? PRODUCT_PROGRAM
                           : text_equals(type, "DynamicLibrary")     ? PRODUCT_SHARED
                                                                     : PRODUCT_ARCHIVE;
    if (!is_one_of(type, "Makefile Utility")) read_items(&evaluation);
    map_free(&evaluation.imported);
    map_free(&evaluation.settings);
    studio_end(studio);
}

bool read_vcxproj(ProjectReader *project, const char *path, const char *text, Error *err) {
    const Element *top = xml_parse(project->arena, path, text, err);
    if (!top) return false;
    if (!xml_is(top, "Project")) return error_set(err, ERR_INPUT, "it has no <Project>");
    bool any = false;
    EACH_CHILD(group, top)
    EACH_CHILD(item, group) {
        if (!xml_is(item, "ProjectConfiguration") || !project_spend(project, 0)) continue;
        evaluate(project, top, text_or(xml_attribute(item, "Include"), "|"), item->place);
        any = true;
    }
    if (!any) evaluate(project, top, UNKNOWN "|" UNKNOWN, top->place);
    return true;
}

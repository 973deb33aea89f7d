/* Runs a script's blocks, functions, includes and folders. Both sides of a condition that cannot be decided
 * are run, uncertain. */
#include "facts/project/cmake.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

typedef enum { FLOW_ON, FLOW_MAY_LEAVE_LOOP, FLOW_MAY_RETURN, FLOW_CONTINUE, FLOW_BREAK, FLOW_RETURN } Flow;

/* They change neither variables that are handed to them, nor targets. */
static const char HARMLESS[] =
    "message install add_test set_tests_properties enable_testing cmake_minimum_required cmake_policy "
    "add_dependencies add_custom_command add_custom_target configure_file mark_as_advanced source_group "
    "link_directories target_link_directories target_compile_features export include_guard option "
    "check_language block endblock";
/* They set the variables that they are handed. */
static const char QUERIES[] =
    "file list string math find_library find_path find_program find_file execute_process get_property "
    "get_target_property get_directory_property get_filename_component cmake_path separate_arguments "
    "cmake_dependent_option try_compile try_run cmake_host_system_information cmake_parse_arguments";
static const char PLAIN_PACKAGES[] = "CUDA CUDAToolkit Threads OpenMP MPI OpenGL GLUT GLEW Vulkan Git "
                                     "Doxygen ZLIB PNG JPEG Boost GTest OpenCV "
                                     "Eigen3 Python Python3 PkgConfig BLAS LAPACK glfw3 X11";

static Flow run_calls(Cmake *cmake, const Call *calls, size_t count);

static Flow run_conditionally(Cmake *cmake, const Call *block, bool uncertain) {
    cmake->undecided_conditions += uncertain;
    Flow flow = run_calls(cmake, block + 1, block->next_part - 1);
    cmake->undecided_conditions -= uncertain;
    return !uncertain || flow <= FLOW_MAY_RETURN ? flow
           : flow == FLOW_RETURN                 ? FLOW_MAY_RETURN
                                                 : FLOW_MAY_LEAVE_LOOP;
}

static Flow run_if(Cmake *cmake, const Call *part) {
    Branches branches = {TRUTH_NO, TRUTH_YES};
    Flow flow = FLOW_ON;
    for (; part->next_part && branches.any_taken != TRUTH_YES; part += part->next_part) {
        Truth taken = branch_taken(&branches, text_equals(part->name, "else") ? TRUTH_YES
                                                                              : cmake_condition(cmake, part));
        Flow own = taken == TRUTH_NO ? FLOW_ON : run_conditionally(cmake, part, taken != TRUTH_YES);
        if (own > flow) flow = own;
    }
    return flow;
}

static TextList loop_items(Cmake *cmake, TextList arguments) {
    TextList items = {0};
    bool lists = false;
    for (size_t i = 1; i < arguments.len; i++) {
        const char *word = arguments.items[i];
        if (is_one_of(word, "RANGE ZIP_LISTS")) return text_split(cmake->arena, UNKNOWN, ";");
        if (is_one_of(word, "IN LISTS ITEMS")) {
            lists = *word == 'L';
            continue;
        }
        const char *list = lists ? cmake_get(cmake->scope, word) : word;
        TextList more = text_split(cmake->arena, list ? list : UNKNOWN, ";");
        if (project_spend(cmake->project, 64 * more.len)) text_list_add_all(cmake->arena, &items, more);
    }
    return items;
}

static Flow run_foreach(Cmake *cmake, const Call *block) {
    TextList arguments = cmake_arguments(cmake, block), items = loop_items(cmake, arguments);
    Flow worst = FLOW_ON;
    VEC_EACH (const Text, item, items) {
        cmake_define(cmake, arguments.items[0], without_maybe(cmake->arena, *item));
        Flow flow = run_conditionally(cmake, block, !is_certain(*item) || worst);
        if (flow == FLOW_RETURN) return flow;
        if (flow == FLOW_BREAK || !project_spend(cmake->project, 0)) break;
        if (flow != FLOW_CONTINUE && flow > worst) worst = flow;
    }
    return worst == FLOW_MAY_RETURN ? worst : FLOW_ON;
}

static void enter_scope(Cmake *cmake) {
    Scope *scope = ARENA_NEW(cmake->arena, Scope);
    *scope =
        (Scope){cmake->scope, {.arena = cmake->arena}, {.arena = cmake->arena}, cmake->undecided_conditions};
    project_spend(cmake->project, 2048);
    VEC_PUSH(cmake->arena, cmake->scopes, scope);
    cmake->scope = scope;
}

static void call_function(Cmake *cmake, const Call *definition, TextList arguments) {
    Arena *arena = cmake->arena;
    Scope *outer = cmake->scope;
    if (text_equals(definition->name, "function")) enter_scope(cmake);
    for (size_t i = 1; i < definition->arguments.len; i++)
        cmake_define(cmake, definition->arguments.items[i].text,
                     i <= arguments.len ? arguments.items[i - 1] : UNKNOWN);
    for (size_t i = 0; i < arguments.len && i < 10; i++)
        cmake_define(cmake, text_format(arena, "ARGV%zu", i), arguments.items[i]);
    cmake_define(cmake, "ARGV", cmake_list(arena, arguments, 0));
    cmake_define(cmake, "ARGN", cmake_list(arena, arguments, definition->arguments.len - 1));
    run_conditionally(cmake, definition, false);
    cmake->scope = outer;
}

static bool run_text(Cmake *cmake, const char *path, const char *text, Error *err) {
    const char *outer = cmake_copy(cmake, "CMAKE_CURRENT_LIST_DIR");
    Script script;
    if (!text || !project_spend(cmake->project, 8 * strlen(text)) ||
        !cmake_parse(cmake->arena, path, text, &script, err))
        return false;
    map_add(&cmake->project->visited, path);
    cmake_define(cmake, "CMAKE_CURRENT_LIST_DIR", path_parent(cmake->arena, path));
    run_calls(cmake, script.items, script.len);
    cmake_define(cmake, "CMAKE_CURRENT_LIST_DIR", outer);
    return true;
}

static bool run_file(Cmake *cmake, const char *path) {
    return path && run_text(cmake, path, machine_text(cmake->project->machine, path), NULL);
}

static void include(Cmake *cmake, const char *name) {
    Arena *arena = cmake->arena;
    const char *path = project_file(cmake->project, cmake->folder, name, false);
    TextList folders = text_split(arena, cmake_get(cmake->scope, "CMAKE_MODULE_PATH"), ";");
    VEC_EACH (const Text, folder, folders)
        if (!path && project_spend(cmake->project, 4 * (strlen(*folder) + strlen(name))))
            path = project_file(cmake->project, cmake->folder,
                                text_format(arena, "%s/%s.cmake", *folder, name), false);
    bool standard =
        text_starts_with(name, "Check") || text_starts_with(name, "CMake") ||
        is_one_of(name, "GNUInstallDirs CTest CPack FetchContent ExternalProject GoogleTest FindCUDA");
    if (!run_file(cmake, path) && !standard) cmake_forget_settings(cmake);
}

static void enter_folder(Cmake *cmake, const char *folder) {
    enter_scope(cmake);
    cmake->folder_scope = cmake->scope;
    cmake->folder = folder;
    cmake_define(cmake, "CMAKE_CURRENT_SOURCE_DIR", folder);
}

static void add_subdirectory(Cmake *cmake, TextList arguments) {
    const char *name = path_join(cmake->arena, arguments.items[0], "CMakeLists.txt");
    const char *path = project_file(cmake->project, cmake->folder, name, false);
    Cmake outer = *cmake;
    cmake->undecided_conditions += !is_certain(name) || text_list_has(arguments, "EXCLUDE_FROM_ALL");
    if (path) enter_folder(cmake, path_parent(cmake->arena, path));
    if (!run_file(cmake, path)) cmake->cuda_enabled = truth_or(cmake->cuda_enabled, TRUTH_UNKNOWN);
    cmake->scope = outer.scope;
    cmake->folder_scope = outer.folder_scope;
    cmake->folder = outer.folder;
    cmake->undecided_conditions = outer.undecided_conditions;
    memcpy((void *)cmake->for_folder, (const void *)outer.for_folder, sizeof outer.for_folder);
}

static void enable_languages(Cmake *cmake, TextList arguments) {
    if (text_list_has(arguments, "CUDA") && !cmake->undecided_conditions) cmake->cuda_enabled = TRUTH_YES;
    else if (text_list_has(arguments, "CUDA") || !is_certain(cmake_list(cmake->arena, arguments, 1)) ||
             (arguments.len == 1 && !is_certain(arguments.items[0])))
        cmake->cuda_enabled = truth_or(cmake->cuda_enabled, TRUTH_UNKNOWN);
}

static void run_command(Cmake *cmake, const Call *call) {
    const char *name = call->name;
    if (is_one_of(name, HARMLESS)) return;
    TextList arguments = cmake_arguments(cmake, call);
    const Call *function = map_get(&cmake->functions, name);
    if (function) call_function(cmake, function, arguments);
    else if (!arguments.len) cmake_forget_settings(cmake);
    if (function || !arguments.len) return;
    const char *first = arguments.items[0];
    if (text_equals(name, "project")) {
        cmake_define(cmake, "PROJECT_NAME", first);
        cmake_define(cmake, "PROJECT_SOURCE_DIR", cmake->folder);
        cmake_define(cmake, text_format(cmake->arena, "%s_SOURCE_DIR", first), cmake->folder);
        if (!cmake_get(cmake->scope, "CMAKE_PROJECT_NAME")) cmake_define(cmake, "CMAKE_PROJECT_NAME", first);
    }
    if (is_one_of(name, "project enable_language")) enable_languages(cmake, arguments);
    else if (text_equals(name, "include")) include(cmake, first);
    else if (text_equals(name, "add_subdirectory")) add_subdirectory(cmake, arguments);
    else if (text_equals(name, "find_package")) {
        if (!is_one_of(first, PLAIN_PACKAGES)) cmake_forget_settings(cmake);
    } else if (!cmake_variable_command(cmake, name, arguments) &&
               !cmake_target_command(cmake, name, arguments)) {
        bool query = is_one_of(name, QUERIES) || text_starts_with(name, "check_");
        if (!query) cmake_forget_settings(cmake);
        if (!text_starts_with(name, "get_") || !text_ends_with(name, "property"))
            cmake_forget_arguments(cmake, arguments);
        else cmake_define(cmake, first, UNKNOWN);
    }
}

static Flow run_call(Cmake *cmake, const Call *call) {
    cmake->place = call->place;
    if (text_equals(call->name, "if")) return run_if(cmake, call);
    if (text_equals(call->name, "foreach")) return run_foreach(cmake, call);
    if (text_equals(call->name, "return")) return FLOW_RETURN;
    if (is_one_of(call->name, "break continue")) return *call->name == 'b' ? FLOW_BREAK : FLOW_CONTINUE;
    if (text_equals(call->name, "while")) run_conditionally(cmake, call, true);
    else if (!call->next_part) run_command(cmake, call);
    else if (call->arguments.len)
        map_set(&cmake->functions, text_lower(cmake->arena, call->arguments.items[0].text), call);
    return FLOW_ON;
}

static Flow run_calls(Cmake *cmake, const Call *calls, size_t count) {
    int undecided_conditions = cmake->undecided_conditions;
    Flow flow = FLOW_ON;
    if (++cmake->nesting > 2 * PROJECT_MAX_NESTING) cmake->project->effort = 0;
    for (size_t i = 0; i < count && flow <= FLOW_MAY_RETURN && project_spend(cmake->project, 0); i++) {
        Flow own = run_call(cmake, &calls[i]);
        if (own > flow) flow = own;
        cmake->undecided_conditions = undecided_conditions + (flow != FLOW_ON);
        while (calls[i].next_part) i += calls[i].next_part;
    }
    cmake->nesting--;
    cmake->undecided_conditions = undecided_conditions;
    return flow;
}

static void define_surroundings(Cmake *cmake, const char *text) {
    const Machine *machine = cmake->project->machine;
    bool windows = machine->env.windows;
    cmake_define(cmake, "CMAKE_SOURCE_DIR", cmake->folder);
    cmake_define(cmake, "WIN32", windows ? "1" : "");
    cmake_define(cmake, "UNIX", windows ? "" : "1");
    cmake_define(cmake, "APPLE", "");
    if (!windows) cmake_define(cmake, "MSVC", "");
    cmake_define(cmake, "CMAKE_MODULE_PATH", "");
    cmake_define(cmake, "CMAKE_CXX_FLAGS", "");
    cmake_define(cmake, "CUDA_NVCC_FLAGS", "");
    cmake_define(cmake, "CMAKE_CUDA_FLAGS", text_or(machine_variable(machine, "CUDAFLAGS"), ""));
    if (machine_variable(machine, "CUDAARCHS") ||
        project_file(cmake->project, cmake->folder, "CMakePresets.json", false))
        cmake_define(cmake, "CMAKE_CUDA_ARCHITECTURES", UNKNOWN);
    VEC_EACH (const Text, definition, cmake->project->definitions)
        cmake_define(cmake, text_before(cmake->arena, *definition, "="),
                     text_or(pattern_capture(cmake->arena, "=(.*)", *definition), ""));
    Version cuda = cmake->project->cuda;
    bool names_toolkit = pattern_matches(
        "(?im)^\\s*set\\s*\\(\\s*(CMAKE_CUDA_COMPILER|CUDA_TOOLKIT_ROOT_DIR)\\s+\"?(/|\\w:)", text);
    if (!version_known(cuda) || names_toolkit || cmake->project->cmake_nvcc) return;
    cmake_define(cmake, "CMAKE_CUDA_COMPILER", "nvcc");
    cmake_define(cmake, "CUDA_FOUND", "1");
    cmake_define(cmake, "CUDAToolkit_FOUND", "1");
    static const char *const NAMES[] = {"CUDA_VERSION", "CUDAToolkit_VERSION", "CMAKE_CUDA_COMPILER_VERSION"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        cmake_define(cmake, NAMES[i], text_copy(cmake->arena, cuda.text));
        cmake_define(cmake, text_format(cmake->arena, "%s_MAJOR", NAMES[i]),
                     text_format(cmake->arena, "%d", cuda.parts[0]));
    }
}

bool read_cmake(ProjectReader *project, const char *path, const char *text, Error *err) {
    Arena *arena = project->arena;
    Cmake cmake = {project,
                   arena,
                   .functions = {.arena = arena},
                   .targets_by_name = {.arena = arena},
                   .languages = {.arena = arena},
                   .cuda_enabled = TRUTH_NO};
    enter_folder(&cmake, path_parent(arena, path));
    define_surroundings(&cmake, text);
    /* A part of a larger project inherits what we have not seen. */
    const char *above = project_file(project, cmake.folder, "../CMakeLists.txt", false);
    if (above || !text_contains(text_lower(arena, text), "project")) {
        cmake_forget_settings(&cmake);
        cmake.for_folder[PROPERTY_LIBRARIES] = cmake.for_folder[PROPERTY_INCLUDES] =
            cmake.for_folder[PROPERTY_OPTIONS] = UNKNOWN;
    }
    bool ok = run_text(&cmake, path, text, err);
    cmake_add_products(&cmake);
    for (size_t i = 0; i < cmake.scopes.len; i++) {
        map_free(&cmake.scopes.items[i]->variables);
        map_free(&cmake.scopes.items[i]->grown);
    }
    map_free(&cmake.functions);
    map_free(&cmake.targets_by_name);
    map_free(&cmake.languages);
    return ok || project->effort <= 0;
}

#include "cli/examination.h"

#include "base/path.h"
#include "facts/home/own.h"
#include "facts/machine/configured.h"
#include "facts/machine/facts.h"
#include "facts/machine/gpus_and_driver.h"
#include "facts/machine/windows.h"
#include "facts/project/translation.h"
#include "rules/checks/compat.h"
#include "rules/project/review.h"

static const Option OPTIONS[] = {
    OPTION_TOOLKIT,
    {"cuda", "VERSION", "judge for this release, such as 12.4, installed or not"},
    {"gpu", "NAME|sm_XY", "judge for this GPU, such as 'RTX 4090' or sm_89, and not for this machine's"},
    OPTION_TIMEOUT,
    {0},
};

static bool find_toolkits(const Invocation *call, const Machine *machine, Snapshot *here, Workshop *workshop,
                          Error *err) {
    detect_pin(machine, here);
    if (!detect_toolkits(machine, option_value(call, "toolkit"), here, err)) return false;
    detect_toolkit_versions(machine, here);
    detect_toolkit_parts(machine, here);
    if (here->windows) windows_find_visual_studios(machine, here->windows);
    const Toolkit *toolkit = snapshot_active_toolkit(here);
    if (!toolkit) return true;
    workshop->toolkit = traits_of_toolkit(machine->manifests, toolkit);
    workshop->toolkit_path = toolkit->path;
    workshop->toolkit_headers = toolkit->include;
    return true;
}

static bool look_up(Invocation *call, CompatQuestion question, Compatibility *named, Error *err) {
    return compat_answer(call->arena, &call->manifests, &question, call->env.windows ? OS_WINDOWS : OS_LINUX,
                         named, err);
}

static bool add_named_gpus(Invocation *call, Workshop *workshop, Error *err) {
    TextList names = option_values(call, "gpu");
    VEC_EACH (const Text, name, names) {
        Compatibility named;
        if (!look_up(call, (CompatQuestion){.gpu = *name}, &named, err)) return false;
        if (named.gpu) VEC_PUSH(call->arena, workshop->gpus, *named.gpu);
    }
    return true;
}

static bool survey(Invocation *call, Machine *machine, Snapshot *here, Workshop *workshop, Error *err) {
    const char *cuda = option_value(call, "cuda");
    Compatibility named = {0};
    Settings settings;
    int timeout_s = 0;
    if (!options_exclude(call, "toolkit", "cuda", err) || !timeout_as_asked(call, &timeout_s, err) ||
        (cuda && !look_up(call, (CompatQuestion){.cuda = cuda}, &named, err)) ||
        !add_named_gpus(call, workshop, err))
        return false;
    machine->timeout_ms = timeout_s * 1000;
    if (settings_load(call->arena, &call->env, &settings, err)) own_toolkits_add(&settings, machine);
    else if (err->kind != ERR_NOT_FOUND) return false;
    if (workshop->gpus.len) {
        detect_host(machine, here);
        if (here->host.os == OS_WINDOWS) detect_windows_host(machine, here);
    } else {
        detect_gpus_and_driver(machine, here);
        workshop->gpus = gpus_by_architecture(call->arena, here);
    }
    workshop->named = named.release || option_value(call, "toolkit");
    if (named.release) workshop->toolkit = traits_of_release(named.release);
    return named.release || find_toolkits(call, machine, here, workshop, err);
}

/* `only` gets the operand when it is a file. */
static bool find_root(const Invocation *call, const char **root, const char **only, Error *err) {
    const char *given = call->operands.len ? call->operands.items[0] : ".",
               *path = fs_real_path(call->arena, given);
    FileKind kind = fs_info(given).kind;
    if (call->operands.len > 1)
        return error_set(err, ERR_USAGE, "check takes one folder, and was given %zu", call->operands.len);
    if (!path || (kind != FILE_FOLDER && kind != FILE_REGULAR)) {
        error_set(err, ERR_INPUT, kind == FILE_DENIED ? "'%s' may not be read" : "there is no folder '%s'",
                  given);
        return error_remedy(err, "name the folder that has the project's build files");
    }
    *only = kind == FILE_REGULAR ? path : NULL;
    *root = *only ? path_parent(call->arena, path) : path;
    return true;
}

static const char *other_nvcc_of_cmake(const Machine *machine, const char *root, const Workshop *workshop) {
    const Toolkit *active = snapshot_active_toolkit(workshop->here);
    const char *own = active && active->nvcc ? machine_resolve(machine, active->nvcc) : NULL;
    ConfiguredToolkits ties = workshop->named ? (ConfiguredToolkits){0} : configured_toolkits(machine, root);
    VEC_EACH (const ConfiguredToolkit, tie, ties)
        if (tie->for_cmake)
            return own && text_equals(own, machine_resolve(machine, tie->path)) ? NULL : tie->path;
    return NULL;
}

static int status_of(const Project *project, FaultList faults) {
    int status =
        project_count_sources(project, false) && !project->unfollowed ? STATUS_OK : STATUS_UNVERIFIED;
    VEC_EACH (const BuildFile, file, project->build_files) {
        if (!file->primary || !file->problem) continue;
        if (status != STATUS_USAGE) status = file->damaged ? STATUS_USAGE : STATUS_UNVERIFIED;
        Error err;
        error_set(&err, ERR_INPUT, "%s", file->problem);
        error_context(&err, "cannot read '%s'", project_relative(project, file->path));
        print_error(project->arena, &err);
    }
    return faults.len && faults.items[0].finding.severity == SEVERITY_ERROR ? STATUS_FAILED : status;
}

static int review_and_report(Invocation *call, const ProjectReader *reader, const CodeKnowledge *knowledge,
                             const Workshop *workshop) {
    const Project *project = &reader->result;
    SourceReader sources = source_reader_new(reader, knowledge);
    FaultList faults = project_review(&sources.sources, workshop);
    source_reader_free(&sources);
    int status = status_of(project, faults);
    if (call->json) return print_json(call, report_review_json(project, workshop, faults), status);
    return print_text(report_review(project, output_style(call), workshop, faults), status);
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Machine machine = {arena, &call->manifests, .env = call->env};
    Snapshot here = {0};
    Workshop workshop = {&call->manifests, .here = &here};
    const char *root = NULL, *only = NULL;
    Error err;
    if (!find_root(call, &root, &only, &err) || !survey(call, &machine, &here, &workshop, &err))
        return print_error(arena, &err);
    CodeKnowledge knowledge;
    ProjectReader project = project_new(&machine, root, workshop.toolkit.release);
    project.cmake_nvcc = other_nvcc_of_cmake(&machine, root, &workshop);
    int status = code_knowledge_load(arena, manifests_text(arena, "code"), &knowledge, &err) &&
                         project_read(&project, only, &err)
                     ? review_and_report(call, &project, &knowledge, &workshop)
                     : print_error(arena, &err);
    project_free(&project);
    code_knowledge_free(&knowledge);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "[DIR]",
    .summary = "Find a project's own CUDA set-up faults before a build",
    .details = "Reads CMakeLists.txt, compile_commands.json, Makefiles, .vcxproj, .vcproj and sources,\n"
               "and runs none of them. Exits 1 when the build or its program is sure to fail.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS,
};

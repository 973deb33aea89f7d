#include "cli/installing.h"

#include "base/path.h"
#include "change/toolkits/demands.h"
#include "change/toolkits/last_source.h"
#include "cli/changing.h"
#include "cli/examination.h"
#include "cli/switching.h"
#include "knowledge/fit.h"

static bool read_choice(const Invocation *call, const char *option, const char *const *names, int *choice,
                        Error *err) {
    const char *given = option_value(call, option);
    TextList all = {0};
    for (int i = 1; names[i]; i++) {
        if (text_equals_nocase(given, names[i])) *choice = i;
        VEC_PUSH(call->arena, all, names[i]);
    }
    if (!given || *choice) return true;
    error_set(err, ERR_USAGE, "there is no %s '%s'", option, text_shorten(call->arena, given, 80));
    return error_remedy(err, "choose one of %s", text_join(call->arena, all, ", "));
}

bool installing_prepare(Invocation *call, Installer *installer, InstallRequest *request, Error *err) {
    Arena *arena = call->arena;
    int source = 0, profile = 0;
    *installer = (Installer){arena, &call->manifests, &call->env, .observer = progress_bars(call)};
    *request =
        (InstallRequest){.prefix = option_value(call, "prefix"), .platform = option_value(call, "platform")};
    VEC_EACH (const GivenOption, given, call->options) {
        bool names_place = text_equals(given->name, "prefix") || text_equals(given->name, "mirror") ||
                           text_equals(given->name, "channel");
        if (names_place && !*given->value) return error_set(err, ERR_USAGE, "--%s is empty", given->name);
        TextList names = text_split(
            arena, text_equals(given->name, "with") ? text_lower(arena, given->value) : NULL, ", ");
        VEC_EACH (const Text, name, names) text_list_add_new(arena, &request->with, *name);
    }
    if (!read_choice(call, "source", SOURCE_NAMES, &source, err) ||
        !read_choice(call, "profile", PROFILE_NAMES, &profile, err) ||
        !timeout_as_asked(call, &installer->timeout_s, err) ||
        !settings_in_scope(call, &installer->settings, err))
        return false;
    request->source = (InstallSource)source;
    request->profile = (Profile)profile;
    const char *mirror = option_value(call, "mirror"), *channel = option_value(call, "channel");
    /* A flag that would otherwise be ignored says which source is meant. */
    if (!source && channel && !mirror) request->source = SOURCE_CONDA;
    if (!channel && source == SOURCE_CONDA) channel = mirror;
    installer->settings.mirror = text_or(mirror, installer->settings.mirror);
    installer->settings.channel = text_or(channel, installer->settings.channel);
    if (!option_value(call, "for")) return true;
    Diagnosis *saved = ARENA_NEW(arena, Diagnosis);
    request->machine = &saved->snapshot;
    return diagnosis_load(call, option_value(call, "for"), saved, err);
}

static bool has_compiler_for(const Manifests *manifests, const Snapshot *machine, Version cuda) {
    const Release *release = manifests_release(manifests, version_prefix(cuda, 2));
    if (!release || !(machine->facts & FACT_COMPILERS)) return true;
    ToolkitTraits traits = traits_of_release(release);
    VEC_EACH (const Compiler, compiler, machine->compilers)
        if (compiler_suits(manifests, &traits, compiler)) return true;
    return false;
}

static bool no_framework(const Python *python, Error *err) {
    if (python)
        error_set(err, ERR_FAILED, "%s has no CUDA build of PyTorch", text_or(python->path, python->prefix));
    else error_set(err, ERR_FAILED, "no Python was found");
    error_remedy(err, "activate the environment that has one, or name it with --python");
    return error_context(err, "--for-python");
}

/* Plans nothing but a whole toolkit of that version that is here already, if there is one and it is all that
 * was asked for. */
static bool plan_toolkit_at_hand(const Invocation *call, const Installer *installer,
                                 const InstallRequest *request, InstallPlan *plan) {
    Chooser chooser;
    Error err;
    if (request->prefix || request->profile || request->with.len || request->platform ||
        option_value(call, "for") || option_value(call, "system") || !chooser_for(call, &chooser, &err))
        return false;
    const Toolkit *found = NULL;
    VEC_EACH (const Toolkit, toolkit, request->machine->toolkits)
        if ((!found || toolkit->active) && !toolkit->problem && !toolkit->untrusted &&
            toolkit_is_version(&call->manifests, toolkit, version_parse(request->version)) &&
            !choose_missing_parts(&chooser, &(Choice){.path = toolkit->path}).len)
            found = toolkit;
    if (!found) return false;
    *plan = (InstallPlan){found->path, .is_done = true, .is_others = true,
                          .receipt = {.label = toolkit_name(found),
                                      .nvcc = found->version,
                                      .platform = install_platform(installer, NULL, &err)}};
    /* One of ours has a receipt, which says more. */
    if (text_equals(found->origin, "cudaenv")) receipt_read(call->arena, found->path, &plan->receipt, NULL);
    return true;
}

static bool plan_version_for_python(const Invocation *call, const Installer *installer,
                                    const InstallRequest *request, InstallPlan *plan, Error *err) {
    return plan_toolkit_at_hand(call, installer, request, plan) ||
           install_plan_with_alternatives(installer, request, plan, err);
}

/* PyTorch refuses an nvcc of another major release, and only warns of another minor. */
static bool plan_for_python(Invocation *call, const Installer *installer, InstallRequest *request,
                            InstallPlan *plan, Error *err) {
    Arena *arena = call->arena;
    const Snapshot *machine = request->machine;
    const Framework *framework = framework_with_extensions(&call->manifests.frameworks, machine->python);
    if (!framework) return no_framework(machine->python, err);
    const char *title = text_printable(arena, framework_title(arena, framework));
    request->version = text_copy(arena, framework->cuda.text);
    bool exact = plan_version_for_python(call, installer, request, plan, err);
    if (!exact && err->kind == ERR_NOT_FOUND)
        request->version = text_format(arena, "%d", framework->cuda.parts[0]);
    if (!exact &&
        (err->kind != ERR_NOT_FOUND || !plan_version_for_python(call, installer, request, plan, err)))
        return false;
    VEC_PUSH(
        arena, plan->reasons,
        text_format(arena, "%s was built with CUDA %s%s.", title, framework->cuda.text,
                    exact ? "" : ", which the source does not offer; it accepts any of that major release"));
    if (!text_contains(text_join(arena, request->with, " "), "gcc") &&
        !has_compiler_for(&call->manifests, machine, plan->receipt.label))
        VEC_PUSH(arena, plan->reasons,
                 machine->host.os == OS_WINDOWS
                     ? "But no installed compiler suits it."
                     : "But no installed compiler suits it (--with gcc brings one).");
    return true;
}

bool installing_examine(Invocation *call, const Snapshot **machine, Error *err) {
    Diagnosis *found = ARENA_NEW(call->arena, Diagnosis);
    *machine = &found->snapshot;
    return examine_as_asked(
        call, (ExamineOptions){.skip = "install runs none", .read_python = option_value(call, "for-python")},
        found, err);
}

bool installing_plan(Invocation *call, const Installer *installer, InstallRequest *request,
                     const char *version, InstallPlan *plan, Error *err) {
    request->version = text_lower(call->arena, version);
    bool for_python = option_value(call, "for-python"), automatic = text_equals(request->version, "auto");
    if (for_python && !automatic)
        return error_set(err, ERR_USAGE, "--for-python picks the version, so it goes with 'auto'");
    bool for_here = !request->packages_only && !request->platform;
    if (!request->machine &&
        (automatic || (for_here && components_have_demands(call->arena, request->with))) &&
        !installing_examine(call, &request->machine, err))
        return false;
    return for_python ? plan_for_python(call, installer, request, plan, err)
                      : install_plan_with_alternatives(installer, request, plan, err);
}

void installing_remember_source(const Invocation *call, const Installer *installer, const InstallPlan *plan) {
    bool named =
        option_value(call, "source") || option_value(call, "mirror") || option_value(call, "channel");
    /* What the settings name needs no remembering. */
    if (named || (!installer->settings.mirror && !plan->extends)) last_source_keep(installer, plan);
}

const char *installing_archives(Arena *arena, PackageList packages) {
    Buffer text = {.arena = arena};
    VEC_EACH (const Package, package, packages)
        buffer_format(&text, "  %8s  %s\n", install_size_text(arena, package->size),
                      path_name(package->path));
    return buffer_text(&text);
}

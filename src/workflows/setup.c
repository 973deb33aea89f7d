#include "workflows/setup.h"

#include "change/shells/switch.h"
#include "knowledge/fit.h"
#include "rules/checks/judge.h"
#include "rules/choice/chooser.h"
#include "workflows/default_toolkit.h"
#include "workflows/doctor.h"
#include "workflows/project_needs.h"

/* Any update of the release will do, unless one was asked for. */
static void note_toolkit_already_here(const Context *context, const Snapshot *machine, Version asked,
                                      InstallPlan *install) {
    Version wanted = asked.count > 2 ? asked : version_prefix(install->receipt.label, 2);
    if (install->is_done || install->extends) return;
    VEC_EACH (const Toolkit, toolkit, machine->toolkits) {
        if (toolkit->problem || toolkit->missing.len ||
            !toolkit_is_version(context->manifests, toolkit, wanted))
            continue;
        text_list_format(context->arena, &install->notes,
                         "CUDA %s is in %s already: 'cudaenv use %s' would do, with no download",
                         toolkit_name(toolkit).text, toolkit->path, wanted.text);
        return;
    }
}

/* A PyTorch that cannot run here has to go, and is no reason to set up nothing. */
static ReleaseNeeds needs_that_can_be_met(const Context *context, const Snapshot *machine) {
    Needs all = needs_of_machine(context->arena, context->manifests, machine);
    all.releases = needs_of_working_folder(context, machine).releases;
    all = needs_with_gcc(&all);
    return chooser_best(context->arena, context->manifests, &all, NULL, INSTALLABLE_RELEASES)
               ? all.releases
               : (ReleaseNeeds){0};
}

static bool plan_toolkit(const Context *context, const InstallOptions *options, const Installer *installer,
                         InstallRequest request, InstallPlan *plan, Error *err) {
    Arena *arena = context->arena;
    const Pin *pin = request.version ? NULL : request.machine->pin;
    if (!request.version && !pin) request.releases = needs_that_can_be_met(context, request.machine);
    request.version = text_or(request.version, pin ? pin->version.text : "auto");
    request.alternatives = MAY_ADD_GCC | (context->yes ? 0U : MAY_SWITCH_SOURCE);
    if (!lookup_check_pin(pin, err)) return false;
    const char *pinned = pin ? text_format(arena, "%s pins CUDA %s", pin->file, request.version) : NULL;
    if (!plan_install(context, options, installer, &request, plan, err))
        return pin && error_context(err, "%s%s%s", pinned, *err->context ? ": " : "",
                                    text_copy(arena, err->context));
    if (pin) text_list_format(arena, &plan->reasons, "%s.", pinned);
    VEC_EACH (const ReleaseNeed, need, request.releases)
        text_list_format(arena, &plan->reasons, "%s.", need->reason);
    note_toolkit_already_here(context, request.machine, version_parse(request.version), plan);
    return true;
}

static bool plan_new_terminals(const Context *context, const ToolkitLookup *lookup, SetupResult *result,
                               Error *err) {
    const InstallPlan *install = &result->install;
    Choice *choice = &result->choice;
    *choice = choice_of_planned(context->arena, install->destination, &install->receipt);
    Toolkit planned = {choice->path, choice->nvcc, .label = choice->name};
    result->toolkit_faults = judge_planned_toolkit(context->arena, context->manifests, result->machine,
                                                   planned, install->receipt.compiler != NULL);
    return (!install->is_done || lookup_toolkit(lookup, planned.path, choice, err)) &&
           plan_default(context, lookup, choice, &result->profiles, err);
}

/* It is planned again, now that the toolkit is there. */
static bool make_default(const Context *context, const ToolkitLookup *lookup, Change *change,
                         SetupResult *result, Error *err) {
    Plan plan = {0};
    bool ok = lookup_toolkit(lookup, result->install.destination, &result->choice, err) &&
              plan_default(context, lookup, &result->choice, &plan, err) &&
              apply_default(context, lookup, &result->choice, change, &plan, &result->overridden, err);
    ok = apply_finish(change, ok, err);
    result->profiles = ok ? plan : (Plan){0};
    return ok;
}

/* With the toolkit's environment, as a new terminal will have it. */
static bool prove(const Context *context, const ToolkitLookup *lookup, SetupResult *result, Error *err) {
    Context terminal = *context;
    return switch_enter(context->arena, &result->choice, &lookup->env,
                        context->env.windows ? SWITCH_NO_COMPILER : 0, &terminal.env, err) &&
           diagnose(&terminal, (DoctorOptions){.examine.libraries = LIBRARIES_OF_TOOLKIT}, &result->proof,
                    err);
}

bool set_up(const Context *context, const SetupOptions *options, SetupResult *result, Error *err) {
    ToolkitLookup lookup;
    Installer installer;
    InstallRequest request;
    Change change;
    *result = (SetupResult){SETUP_STARTED, .machine = NULL};
    if (!context_lookup(context, &lookup, err) ||
        !installer_for(context, &options->install, &installer, &request, err) ||
        !change_prepare(context, "setup", text_list_of(&request.version), lookup.settings->home, &change,
                        err))
        return false;
    lookup.takes_over = true;

    Context unswitched = *context;
    unswitched.env = lookup.env;
    result->machine = request.machine =
        snapshot_of_machine(&unswitched, (ExamineOptions){.read_python = true}, err);
    if (!result->machine) return false;
    result->driver_faults = judge_driver_before_setup(context->arena, context->manifests, result->machine);
    result->stage = SETUP_EXAMINED;
    options->show(context, result);

    if (!plan_toolkit(context, &options->install, &installer, request, &result->install, err) ||
        !plan_new_terminals(context, &lookup, result, err))
        return false;
    result->stage = SETUP_PLANNED;
    options->show(context, result);
    if (context->dry_run) return true;
    if (!context_confirm(context, err)) return false;
    result->stage = SETUP_AGREED;

    if (!perform_install(&options->install, &installer, &result->install, &change, err))
        return apply_finish(&change, false, NULL);
    result->stage = SETUP_INSTALLED;
    if (!make_default(context, &lookup, &change, result, err) || !prove(context, &lookup, result, err))
        return false;
    result->stage = SETUP_PROVED;
    return true;
}

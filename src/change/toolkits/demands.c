#include "change/toolkits/demands.h"

#include "knowledge/fit.h"

/* A GPU that the toolkit cannot build for, such as an old card for the display, has no say. */
static bool toolkit_serves(const Selection *selection, const Gpu *gpu) {
    const Release *release = manifests_release(selection->sources->installer->manifests, selection->cuda);
    return gpu->sm &&
           (!release || target_for(traits_of_release(release).architectures, gpu->sm).kind != TARGET_NONE);
}

/* What this version asks that the machine does not give, or NULL. */
static const char *unmet_demand(const Selection *selection, Version version) {
    const PackageSources *sources = selection->sources;
    const Snapshot *machine = sources->machine;
    const char *name = selection->wanted->component->name;
    Arena *arena = sources->installer->arena;
    VEC_EACH (const Demand, demand, selection->wanted->component->demands) {
        if (!machine || version_compare(version, demand->from) < 0 ||
            !version_in_range(selection->cuda, demand->releases) ||
            (demand->os && demand->os != sources->platform->os))
            continue;
        VEC_EACH (const Gpu, gpu, machine->gpus)
            if (gpu->sm < demand->min_sm && toolkit_serves(selection, gpu))
                return text_format(arena, "%s %s and later have no code for the %s (sm_%d)", name,
                                   demand->from.text, text_or(gpu->name, "GPU"), gpu->sm);
        if (machine->driver && version_before(machine->driver->version, demand->driver))
            return text_format(arena, "%s %s and later need driver %s, and the machine has %s", name,
                               demand->from.text, demand->driver.text, machine->driver->version.text);
    }
    return NULL;
}

bool selection_accepts(Selection *selection, Version version) {
    const char *unmet = unmet_demand(selection, version);
    if (unmet) selection->refusal = unmet;
    if (!unmet || version_known(selection->wanted->version)) {
        selection->accepted = version;
        return true;
    }
    if (!version_known(selection->refused)) selection->refused = version;
    return false;
}

void selection_explain(const Selection *selection, InstallPlan *plan) {
    Arena *arena = selection->sources->installer->arena;
    const char *unmet = unmet_demand(selection, selection->accepted);
    if (unmet)
        VEC_PUSH(arena, plan->notes,
                 text_format(arena, "%s. You named %s; plain --with %s picks a compatible one.", unmet,
                             selection->wanted->version.text, selection->wanted->component->name));
    else if (selection->refusal)
        VEC_PUSH(arena, plan->notes,
                 text_format(arena, "%s, so this takes %s.", selection->refusal, selection->accepted.text));
}

bool selection_fail(const Selection *selection, Error *err) {
    const PackageSources *sources = selection->sources;
    if (!version_known(selection->refused))
        return catalogue_not_offered(sources->installer->arena, &sources->catalogue, selection->wanted,
                                     selection->cuda, sources->platform, err);
    error_set(err, ERR_FAILED, "%s, and the source has no earlier one for CUDA %s", selection->refusal,
              selection->cuda.text);
    return error_remedy(err, "try another --source; or, for another machine, name a version: --with %s=%s",
                        selection->wanted->component->name, version_prefix(selection->refused, 3).text);
}

bool components_have_demands(Arena *arena, TextList with) {
    Catalogue catalogue;
    WantedList wanted = {0};
    Error err;
    if (with.len && catalogue_load(arena, &catalogue, &err))
        catalogue_select(arena, &catalogue, PROFILE_UNSET, with, &wanted, &err);
    VEC_EACH (const Wanted, one, wanted)
        if (one->component->demands.len) return true;
    return false;
}

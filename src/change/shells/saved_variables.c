/* Windows has no profile that every program reads, so there the registry's variables are switched. */
#include "change/plan.h"

#include "change/shells/switch.h"
#include "change/shells/variable_repairs.h"

static void plan_values(Arena *arena, Plan *plan, const SavedVariables *saved, const Environment *wanted,
                        bool path_expands) {
    Assignments changes = environment_difference(arena, &saved->values, wanted);
    const char *path = environment_get(&saved->values, "Path");
    if (path_expands && path && !text_list_has(saved->expandable, "path") &&
        text_equals(path, environment_get(wanted, "Path")))
        VEC_PUSH(
            arena, plan->actions,
            ((Action){ACTION_REGISTRY, "Path", path, path, .key = saved->key, .type = VALUE_EXPANDABLE}));
    VEC_EACH (const Assignment, change, changes) {
        const char *before = environment_get(&saved->values, change->name);
        bool expandable = text_list_has(saved->expandable, text_lower(arena, change->name)) ||
                          (text_equals_nocase(change->name, "Path") && (path_expands || !before));
        plan_registry(arena, plan, saved->key, change->name, before, change->value,
                      expandable ? VALUE_EXPANDABLE : VALUE_TEXT);
    }
}

static bool switch_saved(Arena *arena, Environment *values, const Choice *choice, Error *err) {
    Environment base = switch_leave(arena, values);
    *values = base;
    /* A compiler's path would outlive the next update of Visual Studio, and reach its own builds too. */
    return !choice || switch_enter(arena, choice, &base, SWITCH_NO_COMPILER, values, err);
}

bool plan_saved_variables(Arena *arena, Plan *plan, const SavedVariables *saved, const Choice *choice,
                          Error *err) {
    Environment wanted = saved->values;
    if (!switch_saved(arena, &wanted, choice, err)) return false;
    plan_values(arena, plan, saved, &wanted, false);
    return true;
}

bool plan_saved_repairs(Arena *arena, Plan *plan, const SavedVariables *saved, RepairList repairs,
                        const Choice *choice, const Environment *terminal, Error *err) {
    RepairList own = {0};
    bool path_expands = false;
    VEC_EACH (const Repair, repair, repairs) {
        Repair copy = *repair;
        path_expands = path_expands || repair->kind == REPAIR_EXPANDABLE;
        /* What is stored here may be absent, or spelt with a %NAME%. */
        if (repair->kind == REPAIR_REPLACE) copy.wrong = environment_get(&saved->values, repair->variable);
        VEC_PUSH(arena, own, copy);
    }
    Environment wanted = environment_repaired(arena, &saved->values, own, terminal);
    if (choice && !switch_saved(arena, &wanted, choice, err)) return false;
    plan_values(arena, plan, saved, &wanted, path_expands);
    return true;
}

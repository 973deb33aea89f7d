#include "cli/misfit.h"

#include "facts/machine/gpus_and_driver.h"
#include "rules/choice/reasons.h"

#include <stdio.h>

enum { TIMEOUT_MS = 5 * 1000 }; /* a driver that hangs is for doctor to wait for */

void note_misfit(const Invocation *call, const InstallRequest *request, InstallPlan *plan) {
    Machine machine = {call->arena, &call->manifests, .env = call->env, .timeout_ms = TIMEOUT_MS};
    Snapshot here;
    if (plan->is_foreign && !option_value(call, "for")) return;
    if (!request->machine)
        (plan->is_done ? detect_gpus_and_driver_from_files : detect_gpus_and_driver)(&machine, &here);
    text_list_add_new(call->arena, &plan->notes,
                      reasons_against(call->arena, &call->manifests,
                                      request->machine ? request->machine : &here, plan->receipt.label,
                                      plan->receipt.compiler || plan->is_others));
}

void print_misfit(const Invocation *call, const Choice *choice) {
    Manifests manifests = call->manifests;
    Machine machine = {call->arena, &manifests, .env = call->env, .timeout_ms = TIMEOUT_MS};
    Snapshot here;
    Error err;
    if (!manifests.releases.len && !manifests_load(call->arena, &manifests, &err)) return;
    detect_gpus_and_driver(&machine, &here);
    /* The choice has its own caution about compilers. */
    const char *misfit = reasons_against(call->arena, &manifests, &here, choice->name, true);
    if (misfit) print_notice("%s", text_printable(call->arena, misfit));
}

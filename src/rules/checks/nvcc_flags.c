/* Variables that change every build. */
#include "rules/checks/checks.h"

#include "rules/checks/advice.h"

static const char *const FLAG_VARIABLES[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};

void advise_unsetting(Judge *judge, const char *const *names, size_t count, const char *advice) {
    for (size_t i = 0; i < count; i++) {
        const char *value = text_or(snapshot_variable(judge->snapshot, names[i]), NULL);
        if (!value) continue;
        add_evidence(judge, "%s is '%s'", names[i], value);
        if (advice) add_advice(judge, "%s", advice);
        advice = NULL;
        command_set_variable(judge, names[i], NULL);
    }
}

void advise_trying_without_flags(Judge *judge) {
    advise_unsetting(judge, FLAG_VARIABLES, COUNT_OF(FLAG_VARIABLES),
                     "nvcc adds these flags to every build. Try without them:");
}

void check_nvcc_flags(Judge *judge) {
    if (!judge->toolkit || !judge->toolkit->flags_refusal) return;
    predict_build_failure(judge, "env.nvcc-flags",
                          "nvcc refuses the flags that a variable adds to every build.");
    if (judge->proof->build.status == BUILD_NOT_TRIED)
        add_evidence(judge, "nvcc said: %s", judge->toolkit->flags_refusal);
    advise_unsetting(judge, FLAG_VARIABLES, COUNT_OF(FLAG_VARIABLES),
                     "Correct the flag where it is set, or do without:");
}

#include "facts/machine/dry_run.h"

#include "base/path.h"
#include "base/pattern.h"

static bool is_set(const Machine *machine, const char *name) {
    return text_or(machine_variable(machine, name), NULL) != NULL;
}

DryRun nvcc_dry_run(const Machine *machine, const Toolkit *toolkit) {
    Arena *arena = machine->arena;
    DryRun result = {0};
    if (!toolkit || toolkit->problem || toolkit->untrusted || machine->root) return result;
    bool wrapped = !text_equals(machine_resolve(machine, toolkit->nvcc),
                                machine_resolve(machine, path_join(arena, toolkit->bin, "nvcc")));
    bool flagged = is_set(machine, "NVCC_PREPEND_FLAGS") || is_set(machine, "NVCC_APPEND_FLAGS");
    if (!wrapped && !flagged && !is_set(machine, "NVCC_CCBIN")) return result;

    Environment env = machine_tool_environment(machine);
    ProcResult run = proc_wait(
        machine_ask(machine, &env, (const char *[]){toolkit->nvcc, "--dryrun", "-c", "a.cu", NULL}));
    TextList first_step = text_words(arena, pattern_capture(arena, "^#\\$ (.*? -x c\\+\\+) ", run.output));
    if (first_step.len) result.compiler = first_step.items[0];
    /* Its complaints about the compiler or the temporary folder have findings of their own. */
    if (flagged && !proc_succeeded(&run))
        result.refusal = pattern_capture(
            arena, "^nvcc fatal\\s*: (?!Failed to preprocess host|Could not open|Host compiler).{1,300}",
            run.output);
    return result;
}

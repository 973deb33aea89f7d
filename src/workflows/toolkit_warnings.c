#include "workflows/toolkit_warnings.h"

#include "base/path.h"
#include "facts/machine/configured.h"
#include "facts/machine/gpus_and_driver.h"
#include "platform/system.h"
#include "rules/choice/reasons.h"

bool is_of_choice(Arena *arena, const char *path, const Choice *choice) {
    VEC_EACH (const Text, folder, choice->program_folders)
        if (fs_leads_to(arena, path_parent(arena, path), *folder)) return true;
    return path_is_within(arena, text_or(fs_real_path(arena, path), path),
                          text_or(fs_real_path(arena, choice->path), choice->path));
}

void warn_of_caution(const Context *context, const Choice *choice) {
    if (choice->caution) context->console.notice("CUDA %s: %s", choice->name.text, choice->caution);
}

void warn_of_other_toolkits(const Context *context, const Choice *choice) {
    Arena *arena = context->arena;
    Machine machine = {.arena = arena, .env = context->env};
    ConfiguredToolkits ties = configured_toolkits(&machine, text_or(system_working_folder(arena), "."));
    VEC_EACH (const ConfiguredToolkit, tie, ties)
        if (!is_of_choice(arena, tie->path, choice))
            context->console.notice(
                "%s ties the build here to %s; for CUDA %s, %s", tie->file, text_printable(arena, tie->path),
                choice->name.text,
                tie->is_cache ? "delete that file and run CMake again"
                              : text_format(arena, "run 'cudaenv ide --toolkit %s'", choice->name.text));
}

const Snapshot *brief_snapshot(const Context *context, bool may_ask_driver) {
    enum { TIMEOUT_MS = 5 * 1000 }; /* a driver that hangs is for doctor to wait for */
    Machine machine = {context->arena, context->manifests, .env = context->env, .timeout_ms = TIMEOUT_MS};
    Snapshot *here = ARENA_NEW(context->arena, Snapshot);
    (may_ask_driver ? detect_gpus_and_driver : detect_gpus_and_driver_from_files)(&machine, here);
    return here;
}

void warn_if_incompatible(const Context *context, const Choice *choice) {
    /* The choice has its own caution about compilers. */
    const char *reason = reasons_against(context->arena, context->manifests, brief_snapshot(context, true),
                                         choice->name, true);
    if (reason) context->console.notice("%s", reason);
}

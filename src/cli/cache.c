#include "cli/options.h"

#include "change/toolkits/cache.h"

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Installer installer;
    Context context = context_of(call);
    Error err;
    uint64_t freed = 0;
    bool dry_run = option_value(call, "dry-run");
    if (call->operands.len != 1 || !text_equals(call->operands.items[0], "clean"))
        return print_usage_error(call, "cache has one action; run 'cudaenv cache clean'");
    if (!installer_for(&context, &(InstallOptions){0}, &installer, NULL, &err) ||
        !cache_clean(&installer, dry_run, &freed, &err))
        return print_error(arena, &err);
    const char *cache = installer.settings.cache;
    if (call->json)
        return print_json(call,
                          json_pack("{s:i,s:o,s:b,s:I}", "schema", 1, "path", json_from_text(arena, cache),
                                    "changed", freed > 0, "freed_bytes", (json_int_t)freed),
                          STATUS_OK);
    return print_text(text_format(arena, "%s %s in %s\n", dry_run ? "Would free" : "Freed",
                                  install_size_text(arena, freed), text_printable(arena, cache)),
                      STATUS_OK);
}

const Command cache_command = {
    .name = "cache",
    .operands = "clean",
    .summary = "Remove the downloaded archives",
    .details = "Installed toolkits do not need them. It also removes what an interrupted install left.",
    .run = run,
    .flags = REPORTS | CHANGES,
};

/* Lets the Windows installers put cudaenv's folder on the saved Path, which their own tools would cut short
 * or expand. */
#include "cli/cli.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/shells/variable_repairs.h"
#include "model/action.h"
#include "platform/registry.h"
#include "platform/system.h"

#include <string.h>

static bool change_path(Arena *arena, bool add, bool system, Error *err) {
    RegistryHive hive = system ? REGISTRY_MACHINE : REGISTRY_USER;
    const char *key = strchr(system ? KEY_MACHINE_VARIABLES : KEY_USER_VARIABLES, '\\') + 1;
    const char *folder = path_parent(arena, system_own_program(arena));
    if (strpbrk(folder, ";%"))
        return error_set(err, ERR_FAILED, "Path cannot hold the ; or %% of %s", folder);
    RegistryValue value = registry_value(arena, hive, key, "Path");
    if (!value.text && value.type != REGISTRY_ABSENT)
        return error_set(err, ERR_FAILED, "the saved Path is not text");

    const char *before = text_or(value.text, ""),
               *others = list_without_folder(arena, before, ";", folder, NULL);
    if (add != text_equals(before, others)) return true;
    value.name = "Path";
    value.text = add ? text_format(arena, "%s%s%s", before, *before ? ";" : "", folder) : others;
    if (value.type == REGISTRY_ABSENT) value.type = REGISTRY_EXPANDABLE;
    if (!*value.text) value.type = REGISTRY_ABSENT;
    if (!registry_set(arena, hive, key, value, err)) return false;
    registry_announce_variables();
    return true;
}

int own_folder_main(const Invocation *call, TextList words) {
    Error err;
    const char *request = text_join(call->arena, words, " ");
    bool ok = call->env.windows && pattern_matches("^(add|remove) (user|system)$", request)
                  ? change_path(call->arena, text_starts_with(request, "add"),
                                text_ends_with(request, "system"), &err)
                  : error_set(&err, ERR_USAGE, OWN_FOLDER_COMMAND " is for the Windows installers");
    return ok ? STATUS_OK : print_error(call->arena, &err);
}

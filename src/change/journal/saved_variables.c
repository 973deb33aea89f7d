#include "change/journal/saved_variables.h"

#include "platform/registry.h"

#include <string.h>

SavedVariables saved_variables_read(Arena *arena, bool machine) {
    SavedVariables saved = {.values.windows = true,
                            .key = machine ? KEY_MACHINE_VARIABLES : KEY_USER_VARIABLES};
    RegistryValues values =
        registry_values(arena, machine ? REGISTRY_MACHINE : REGISTRY_USER, strchr(saved.key, '\\') + 1);
    VEC_EACH (const RegistryValue, value, values) {
        if (value->text)
            VEC_PUSH(arena, saved.values.entries, text_format(arena, "%s=%s", value->name, value->text));
        if (value->type == REGISTRY_EXPANDABLE)
            VEC_PUSH(arena, saved.expandable, text_lower(arena, value->name));
    }
    return saved;
}

/* Reads the variables that the registry keeps, and works out what a new terminal would make of them. */
#include "facts/machine/windows.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/registry.h"

#include <string.h>

enum { SETX_LIMIT = 1024 };

static const char MACHINE_KEY[] = "SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment";
/* Snapshots get shared, and other variables can hold secrets. */
static const char NAMES_THAT_MATTER[] =
    "(?i)^(CUDA_(PATH|HOME|(BIN|INC|LIB)_PATH|VISIBLE_DEVICES|(FORCE|DISABLE)_PTX_JIT)|"
    "NVCC_(CCBIN|(AP|PRE)PEND_FLAGS)|CUDA_PATH_V\\w+|TEMP)$";

static size_t count_characters(const char *text, size_t len) {
    size_t count = 0;
    for (size_t i = 0; i < len; i++) count += ((unsigned char)text[i] & 0xC0) != 0x80;
    return count;
}

static bool starts_a_real_name(Arena *arena, const char *folder) {
    TextList names = fs_list(arena, path_parent(arena, folder));
    VEC_EACH (const Text, name, names)
        if (text_starts_with(text_lower(arena, *name), text_lower(arena, path_name(folder)))) return true;
    return false;
}

/* Installers may have appended more since, so the cut need not be at the end. But a long Path often has a
 * folder that is gone, which may end there by chance. */
static const char *find_cut_entry(Arena *arena, const char *value, const Environment *env) {
    for (const char *start = value; *start;) {
        size_t len = strcspn(start, ";"), end = count_characters(value, (size_t)(start - value) + len);
        if (end > SETX_LIMIT) break;
        const char *entry = slice_copy(arena, (Slice){start, len});
        const char *folder = text_replace(arena, environment_expand(arena, env, entry), "\"", "");
        if (len && end >= SETX_LIMIT - 1 && fs_info(folder).kind == FILE_ABSENT &&
            (!start[len] || starts_a_real_name(arena, folder)))
            return entry;
        start += len + (start[len] != '\0');
    }
    return NULL;
}

/* Adds one key's variables to `env` as a logon does, the plain ones first, and gives its expanded Path. */
static const char *apply_key(Arena *arena, RegistryValues values, Environment *env, SavedPath *path,
                             TextList *kept) {
    for (RegistryType type = REGISTRY_TEXT; type <= REGISTRY_EXPANDABLE; type++) {
        VEC_EACH (const RegistryValue, value, values) {
            if (value->type != type) continue;
            if (text_equals_nocase(value->name, "Path")) {
                *path = (SavedPath){.value = value->text, .expandable = type == REGISTRY_EXPANDABLE};
                continue;
            }
            const char *text =
                type == REGISTRY_EXPANDABLE ? environment_expand(arena, env, value->text) : value->text;
            *env = environment_with(arena, env, value->name, text);
            if (pattern_matches(NAMES_THAT_MATTER, value->name))
                VEC_PUSH(arena, *kept, text_format(arena, "%s=%s", value->name, text));
        }
    }
    if (!path->value) return "";
    path->cut_entry = find_cut_entry(arena, path->value, env);
    return path->expandable ? environment_expand(arena, env, path->value) : path->value;
}

static bool matters(Arena *arena, const char *entry) {
    return pattern_matches(NAMES_THAT_MATTER, text_before(arena, entry, "="));
}

static void find_dead_variables(const Machine *machine, WindowsFacts *facts) {
    Arena *arena = machine->arena;
    VEC_EACH (const Text, entry, facts->new_terminal) {
        const char *name = pattern_capture(arena, "(?i)\\A(CUDA_PATH_V\\w+)=.", *entry);
        if (name && fs_info(path_join(arena, *entry + strlen(name) + 1, "bin/nvcc.exe")).kind == FILE_ABSENT)
            VEC_PUSH(arena, facts->dead_variables, name);
    }
}

Environment windows_read_saved_variables(const Machine *machine, WindowsFacts *facts) {
    Arena *arena = machine->arena;
    /* CreateEnvironmentBlock would do this, but Wine's leaves out the user's Path. The live variables stand
     * in for those that Windows sets itself, such as SystemRoot. */
    Environment env = {.windows = true};
    VEC_EACH (const Text, entry, machine->env.entries)
        if (!matters(arena, *entry)) VEC_PUSH(arena, env.entries, *entry);
    env = environment_with(arena, &env, "Path", NULL);
    const char *shared = apply_key(arena, registry_values(arena, REGISTRY_MACHINE, MACHINE_KEY), &env,
                                   &facts->machine_path, &facts->machine_variables);
    const char *user = apply_key(arena, registry_values(arena, REGISTRY_USER, REGISTRY_USER_VARIABLES), &env,
                                 &facts->user_path, &facts->user_variables);
    const char *path = text_format(arena, "%s%s%s", shared, *user ? ";" : "", user);
    VEC_EACH (const Text, entry, env.entries)
        if (matters(arena, *entry)) VEC_PUSH(arena, facts->new_terminal, *entry);
    find_dead_variables(machine, facts);
    VEC_PUSH(arena, facts->new_terminal, text_format(arena, "Path=%s", path));
    TextList folders = environment_list(arena, &(Environment){facts->new_terminal, true}, "Path");
    const char *nvcc = machine_find_program(machine, folders, "nvcc");
    facts->new_terminal_bin = nvcc ? path_clean(arena, path_parent(arena, nvcc)) : NULL;
    return environment_with(arena, &env, "Path", path);
}

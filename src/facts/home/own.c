#include "facts/home/own.h"

#include "base/path.h"
#include "facts/home/installed.h"
#include "facts/home/moved.h"
#include "platform/text_file.h"

enum { DEFAULT_SCHEMA = 1, MAX_DEFAULT_BYTES = 64 * 1024 };

typedef struct {
    int schema;
    const char *toolkit;
    const char *home; /* as it was named then; NULL for a toolkit in the home's own folder */
} StoredDefault;

static const Field DEFAULT_FIELDS[] = {
    {FIELD(StoredDefault, schema, FIELD_INT), .required = true},
    {FIELD(StoredDefault, toolkit, FIELD_TEXT), .required = true},
    {FIELD(StoredDefault, home, FIELD_TEXT)},
};
static const RecordType default_type = RECORD_TYPE(StoredDefault, DEFAULT_FIELDS);

const char *system_home(Arena *arena, const Environment *env) {
    return env->windows ? path_join(arena, text_or(environment_get(env, "ProgramFiles"), "C:\\Program Files"),
                                    "cudaenv")
                        : "/opt/cudaenv";
}

bool is_system_scope(Arena *arena, const Environment *env, const Settings *settings) {
    return text_equals(settings->home, system_home(arena, env));
}

const char *default_file(Arena *arena, const char *home) {
    return path_join(arena, home, "default.json");
}

const char *default_file_text(Arena *arena, const char *toolkit) {
    json_t *document =
        record_write(arena, &default_type, &(StoredDefault){DEFAULT_SCHEMA, .toolkit = toolkit});
    json_object_del(document, "home");
    return json_render(arena, document);
}

bool root_may_obey(Arena *arena, const char *path, Error *err) {
    const char *weak = fs_unsafe_for_root(arena, path);
    if (!weak) return true;
    error_set(err, ERR_PERMISSION, "root does not follow it, since another user can change %s", weak);
    error_remedy(err, "run cudaenv as that user, or name a toolkit's folder with --toolkit");
    return error_context(err, "%s", path);
}

/* The toolkit has come along if the home was moved, or restored in another place. */
static const char *place_now(Arena *arena, const char *home, const StoredDefault *stored) {
    if (stored->home) return moved_folder(arena, stored->toolkit, stored->home, home);
    const char *folder = path_parent(arena, stored->toolkit), *former = path_parent(arena, folder);
    if (!text_equals(path_name(folder), "toolkits") || text_equals(former, home) ||
        text_equals(former, "/opt/cudaenv") || text_ends_with(former, "Files\\cudaenv"))
        return stored->toolkit;
    const char *own = path_join(arena, path_join(arena, home, "toolkits"), path_name(stored->toolkit));
    return text_or(fs_real_path(arena, own), stored->toolkit);
}

bool default_read(Arena *arena, const char *home, const char **toolkit, Error *err) {
    const char *file = default_file(arena, home);
    StoredDefault stored = {0};
    *toolkit = NULL;
    if (fs_info(file).kind == FILE_ABSENT) return true;
    if (!root_may_obey(arena, file, err)) return false;
    bool ok = record_file_read(arena, file, MAX_DEFAULT_BYTES, &default_type, &stored, err) &&
              (stored.schema == DEFAULT_SCHEMA || error_set(err, ERR_INPUT, "a newer cudaenv wrote it"));
    if (ok) *toolkit = place_now(arena, home, &stored);
    return ok || error_remedy(err, "choose again with 'cudaenv use VERSION'") ||
           error_context(err, "%s", file);
}

static void add_installed(const char *home, Machine *machine) {
    Arena *arena = machine->arena;
    InstalledList installed = installed_list(arena, home);
    VEC_EACH (const InstalledToolkit, toolkit, installed) {
        const char *path = text_or(fs_real_path(arena, toolkit->path), toolkit->path),
                   *compiler = toolkit->receipt.compiler;
        VEC_PUSH(
            arena, machine->own_toolkits,
            ((OwnToolkit){path, toolkit->receipt.label, compiler ? path_join(arena, path, compiler) : NULL}));
    }
}

void own_toolkits_add(const Settings *settings, Machine *machine) {
    Arena *arena = machine->arena;
    machine->cache = settings->cache;
    add_installed(settings->home, machine);
    default_read(arena, settings->home, &machine->use_default, NULL);
    if (is_system_scope(arena, &machine->env, settings)) return;
    add_installed(system_home(arena, &machine->env), machine);
    default_read(arena, system_home(arena, &machine->env), &machine->system_default, NULL);
}

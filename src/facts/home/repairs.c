#include "facts/home/repairs.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/home/own.h"
#include "platform/text_file.h"

enum { REPAIRS_SCHEMA = 1, MAX_REPAIRS_BYTES = 256 * 1024 };

typedef struct {
    int schema;
    RepairList repairs;
} StoredRepairs;

static const Field STORED_FIELDS[] = {
    {FIELD(StoredRepairs, schema, FIELD_INT), .required = true},
    {FIELD(StoredRepairs, repairs, FIELD_RECORDS), .type = &repair_type},
};
static const RecordType stored_type = RECORD_TYPE(StoredRepairs, STORED_FIELDS);

const char *repairs_file(Arena *arena, const char *home) {
    return path_join(arena, home, "repairs.json");
}

static bool is_sound(const StoredRepairs *stored, Error *err) {
    if (stored->schema != REPAIRS_SCHEMA) return error_set(err, ERR_INPUT, "a newer cudaenv wrote it");
    VEC_EACH (const Repair, repair, stored->repairs) {
        bool adds = repair->kind == REPAIR_PREPEND || repair->kind == REPAIR_APPEND;
        /* Names end up in shell code unquoted. */
        if (!repair->kind || !(adds ? repair->value : repair->wrong) ||
            !pattern_matches("\\A[A-Za-z_]\\w{0,63}\\z", repair->variable))
            return error_set(err, ERR_INPUT, "repair %d is not whole",
                             (int)(repair - stored->repairs.items) + 1);
    }
    return true;
}

bool repairs_read(Arena *arena, const char *home, RepairList *repairs, Error *err) {
    const char *file = repairs_file(arena, home);
    StoredRepairs stored = {0};
    if (fs_info(file).kind != FILE_REGULAR) return true;
    if (!root_may_obey(arena, file, err)) return false;
    if (!record_file_read(arena, file, MAX_REPAIRS_BYTES, &stored_type, &stored, err) ||
        !is_sound(&stored, err))
        return error_remedy(err, "delete it, and run 'cudaenv fix' again") || error_context(err, "%s", file);
    VEC_EACH (const Repair, repair, stored.repairs) VEC_PUSH(arena, *repairs, *repair);
    return true;
}

const char *repairs_file_text(Arena *arena, RepairList repairs) {
    return json_render_exact(arena,
                             record_write(arena, &stored_type, &(StoredRepairs){REPAIRS_SCHEMA, repairs}));
}

bool repairs_in_force(Arena *arena, const Environment *env, const Settings *settings, RepairList *repairs,
                      Error *err) {
    RepairList stored = {0};
    bool ok = repairs_read(arena, system_home(arena, env), &stored, err);
    ok = repairs_read(arena, settings->home, &stored, err) && ok;
    VEC_EACH (const Repair, repair, stored)
        if (repair->kind != REPAIR_DROP_IF_GONE || fs_info(repair->wrong).kind == FILE_ABSENT)
            VEC_PUSH(arena, *repairs, *repair);
    return ok;
}

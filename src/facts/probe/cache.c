#include "facts/probe/cache.h"

#include "base/embedded.h"
#include "base/path.h"
#include "facts/probe/inputs.h"
#include "platform/text_file.h"

enum { CACHE_SCHEMA = 2, MOST_ENTRIES = 8, MAX_ENTRY_BYTES = 4 << 20, MAX_PROGRAM_BYTES = 64 << 20 };

static const char PROGRAM[] = "cudaenv-probes", ENTRY[] = "entry.json";

static const Field FIELDS[] = {
    {FIELD(CachedProbes, schema, FIELD_INT)},    {FIELD(CachedProbes, chain, FIELD_TEXT)},
    {FIELD(CachedProbes, watched, FIELD_TEXTS)}, {FIELD(CachedProbes, stamps, FIELD_TEXT)},
    {FIELD(CachedProbes, command, FIELD_TEXT)},  {FIELD(CachedProbes, devices, FIELD_INTS)},
};
static const RecordType cached_type = RECORD_TYPE(CachedProbes, FIELDS);

/* Names an entry. It guards against no attacker, and spares doctor the loading of libcrypto. */
static uint64_t fingerprint(uint64_t state, Slice bytes) {
    for (size_t i = 0; i < bytes.len; i++) state = state * 1099511628211U + (unsigned char)bytes.data[i] + 1;
    return state;
}

ProbeCache probe_cache_open(const Machine *machine, const char *cache, const char *options) {
    Arena *arena = machine->arena;
    const char *entries = cache ? path_join(arena, cache, "probes") : NULL;
    /* Under sudo, the home may still be the user's. */
    if (!entries || !fs_only_we_can_change(arena, entries)) return (ProbeCache){.machine = machine};
    TextList variables = inputs_variables(machine);
    uint64_t print = fingerprint(0, slice_of(text_format(arena, CUDAENV_VERSION " %s %s", options,
                                                         text_join(arena, variables, "\n"))));
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (text_starts_with(file->name, "probes/")) print = fingerprint(print, file->contents);
    return (ProbeCache){machine,
                        path_join(arena, entries, text_format(arena, "%016llx", (unsigned long long)print))};
}

bool probe_cache_find(const ProbeCache *cache, CachedProbes *found) {
    Arena *arena = cache->machine->arena;
    if (!cache->folder) return false;
    *found = (CachedProbes){.program = path_join(arena, cache->folder, PROGRAM)};
    const char *entry = path_join(arena, cache->folder, ENTRY);
    return record_file_read(arena, entry, MAX_ENTRY_BYTES, &cached_type, found, NULL) &&
           found->schema == CACHE_SCHEMA && found->devices.len &&
           fs_only_we_can_change(arena, found->program) &&
           text_equals(found->stamps, fs_stamps(arena, found->watched));
}

/* NULL for a machine on which a build might not go as before. */
static const char *chain_of(Arena *arena, const Snapshot *snapshot) {
    const Toolkit *toolkit = snapshot_active_toolkit(snapshot);
    const Compiler *compiler = snapshot_active_compiler(snapshot);
    const Driver *driver = snapshot->driver;
    if (!toolkit || !compiler || !driver || !compiler->path || toolkit->problem || toolkit->flags_refusal ||
        toolkit->missing.len || compiler->problem || snapshot->host.temp.problem || driver->cuda_init.failure)
        return NULL;
    Buffer chain = {.arena = arena};
    buffer_format(&chain, "%.10s %s %s %s %s %s %s %s", snapshot->taken, toolkit->nvcc, toolkit->path,
                  toolkit->version.text, compiler->path, compiler->version.text,
                  text_or(driver->libcuda.file, ""), driver->version.text);
    VEC_EACH (const Gpu, gpu, snapshot->gpus)
        if (gpu->device.known) buffer_format(&chain, " %d:sm_%d", gpu->device.value, gpu->sm);
    return text_valid_utf8(arena, buffer_text(&chain));
}

bool probe_cache_fits(const ProbeCache *cache, const CachedProbes *found, const Snapshot *snapshot) {
    return text_equals(found->chain, chain_of(cache->machine->arena, snapshot));
}

void probe_cache_forget(const ProbeCache *cache) {
    fs_remove_tree(cache->machine->arena, cache->folder, NULL);
}

static void make_room(Arena *arena, const char *entries) {
    for (TextList names = fs_list(arena, entries); names.len >= MOST_ENTRIES; names.len--) {
        size_t oldest = 0;
        for (size_t i = 1; i < names.len; i++)
            if (fs_info(path_join(arena, entries, names.items[i])).modified <
                fs_info(path_join(arena, entries, names.items[oldest])).modified)
                oldest = i;
        fs_remove_tree(arena, path_join(arena, entries, names.items[oldest]), NULL);
        names.items[oldest] = names.items[names.len - 1];
    }
}

void probe_cache_keep(const ProbeCache *cache, const ProbeBuild *build, TextList inputs, IntList devices) {
    Arena *arena = cache->machine->arena;
    CachedProbes kept = {CACHE_SCHEMA, .watched = inputs, .command = build->command, .devices = devices};
    Slice program;
    if (!cache->folder || !(kept.chain = chain_of(arena, build->snapshot)) || !inputs.len ||
        !fs_read(arena, build->program, MAX_PROGRAM_BYTES, &program, NULL))
        return;
    kept.stamps = fs_stamps(arena, kept.watched);
    const char *entries = path_parent(arena, cache->folder);
    probe_cache_forget(cache);
    make_room(arena, entries);
    const char *fresh = fs_make_cache_folder(arena, path_parent(arena, entries), NULL) &&
                                fs_make_cache_folder(arena, entries, NULL)
                            ? fs_make_private_folder(arena, entries, NULL)
                            : NULL;
    if (!fresh) return;
    const char *copy = path_join(arena, fresh, PROGRAM),
               *text = json_render(arena, record_write(arena, &cached_type, &kept));
    if (!fs_write(copy, program, NULL) || !fs_set_mode(copy, 0700, NULL) ||
        !fs_write(path_join(arena, fresh, ENTRY), slice_of(text), NULL) ||
        !fs_rename(fresh, cache->folder, NULL))
        fs_remove_tree(arena, fresh, NULL);
}

#include "facts/choice/cache.h"

#include "base/path.h"
#include "facts/home/own.h"
#include "platform/fs.h"
#include "platform/text_file.h"

enum { MEMORY_SCHEMA = 1, MAX_ENTRIES = 16, MAX_MEMORY_BYTES = 1 << 20 };

typedef struct {
    const char *key;
    TextList watched;
    const char *stamps; /* of the watched files */
    Choice choice;
} CachedChoice;

typedef struct {
    int schema;
    VEC(CachedChoice) entries; /* newest first */
} ChoiceCache;

static const Field ENTRY_FIELDS[] = {
    {FIELD(CachedChoice, key, FIELD_TEXT)},
    {FIELD(CachedChoice, watched, FIELD_TEXTS)},
    {FIELD(CachedChoice, stamps, FIELD_TEXT)},
    {FIELD(CachedChoice, choice, FIELD_RECORD), .type = &choice_type, .required = true},
};
static const RecordType entry_type = RECORD_TYPE(CachedChoice, ENTRY_FIELDS);
static const Field MEMORY_FIELDS[] = {
    {FIELD(ChoiceCache, schema, FIELD_INT)},
    {FIELD(ChoiceCache, entries, FIELD_RECORDS), .type = &entry_type},
};
static const RecordType memory_type = RECORD_TYPE(ChoiceCache, MEMORY_FIELDS);

/* Only folders with a compiler count, so that each new virtual environment does not cost a fresh choice. */
static void add_search_path(const ToolkitLookup *lookup, Buffer *key) {
    Arena *arena = lookup->arena;
    TextList folders = environment_list(arena, &lookup->env, "PATH");
    TextList programs = text_split(
        arena,
        lookup->env.windows ? "nvcc.exe cl.exe"
                            : "nvcc gcc g++ clang++ x86_64-conda-linux-gnu-g++ aarch64-conda-linux-gnu-g++",
        " ");
    bool wsl = environment_get(&lookup->env, "WSL_DISTRO_NAME");
    VEC_EACH (const Text, folder, folders) {
        /* Windows' own folders are slow to reach from there. */
        if (wsl && text_starts_with(*folder, "/mnt/")) continue;
        VEC_EACH (const Text, name, programs) {
            const char *program = path_join(arena, *folder, *name);
            if (fs_info(program).kind != FILE_REGULAR) continue;
            buffer_format(key, "%s ", program);
            fs_stamp(key, program);
        }
    }
}

const char *choice_cache_key(const ToolkitLookup *lookup, const char *wanted) {
    static const char *const VARIABLES[] = {"CUDA_HOME",          "CUDA_PATH",        "CUDA_ROOT",
                                            "CUDAToolkit_ROOT",   "CONDA_PREFIX",     "NVCC_CCBIN",
                                            "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
    static const char *const SYSTEM_FOLDERS[] = {"/usr/bin", "/usr/local", "/usr/local/bin", "/opt",
                                                 "/opt/rh"};
    Arena *arena = lookup->arena;
    Buffer key = {.arena = arena};
    buffer_format(&key, CUDAENV_VERSION " %s ", text_or(wanted, ""));
    /* A path may be a link that now leads elsewhere. */
    if (wanted && !version_known(version_parse(wanted)))
        buffer_format(&key, "%s ", text_or(fs_real_path(arena, wanted), ""));
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++)
        buffer_format(&key, "%s|", text_or(environment_get(&lookup->env, VARIABLES[i]), ""));
    for (size_t i = 0; i < COUNT_OF(SYSTEM_FOLDERS) && !lookup->env.windows; i++)
        fs_stamp(&key, SYSTEM_FOLDERS[i]);
    fs_stamp(&key, path_join(arena, lookup->settings->home, "toolkits"));
    fs_stamp(&key, path_join(arena, lookup->settings->home, "prefixes"));
    fs_stamp(&key, path_join(arena, lookup->settings->home, BUNDLE_FILE));
    fs_stamp(&key, path_join(arena, system_home(arena, &lookup->env), BUNDLE_FILE));
    add_search_path(lookup, &key);
    return buffer_text(&key);
}

static const char *memory_file(const ToolkitLookup *lookup) {
    return path_join(lookup->arena, lookup->settings->cache, "choices.json");
}

static ChoiceCache memory_read(const ToolkitLookup *lookup) {
    ChoiceCache memory = {0};
    bool ok =
        record_file_read(lookup->arena, memory_file(lookup), MAX_MEMORY_BYTES, &memory_type, &memory, NULL);
    return ok && memory.schema == MEMORY_SCHEMA ? memory : (ChoiceCache){0};
}

bool choice_cache_get(const ToolkitLookup *lookup, const char *key, Choice *choice) {
    ChoiceCache memory = memory_read(lookup);
    VEC_EACH (const CachedChoice, entry, memory.entries) {
        if (!text_equals(entry->key, key) ||
            !text_equals(entry->stamps, fs_stamps(lookup->arena, entry->watched)))
            continue;
        *choice = entry->choice;
        return true;
    }
    return false;
}

void choice_cache_put(const ToolkitLookup *lookup, const char *key, TextList watched, const Choice *choice) {
    Arena *arena = lookup->arena;
    ChoiceCache earlier = memory_read(lookup), memory = {.schema = MEMORY_SCHEMA};
    VEC_PUSH(arena, memory.entries, ((CachedChoice){key, watched, fs_stamps(arena, watched), *choice}));
    VEC_EACH (const CachedChoice, entry, earlier.entries)
        if (memory.entries.len < MAX_ENTRIES && !text_equals(entry->key, key))
            VEC_PUSH(arena, memory.entries, *entry);
    const char *text = json_render(arena, record_write(arena, &memory_type, &memory));
    if (fs_make_cache_folder(arena, lookup->settings->cache, NULL))
        fs_replace(arena, memory_file(lookup), slice_of(text), NULL);
}

#include "workflows/build/wrapper.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/quote.h"
#include "facts/machine/machine.h"
#include "platform/system.h"
#include "platform/text_file.h"
#include "rules/build/nvcc_arguments.h"

#include <inttypes.h>
#include <string.h>

enum { WRAPPER_SCHEMA = 1, MAX_BYTES = 1 << 20 };

static const char PLAN_FILE[] = "cudaenv-wrapper.json";
static const Field FIELDS[] = {
    {FIELD(Wrapper, schema, FIELD_INT), .required = true},
    {FIELD(Wrapper, toolkit, FIELD_TEXT), .required = true},
    {FIELD(Wrapper, nvcc, FIELD_TEXT), .required = true},
    {FIELD(Wrapper, libraries, FIELD_TEXT)},
    {FIELD(Wrapper, compiler, FIELD_TEXT)},
    {FIELD(Wrapper, project, FIELD_TEXT)},
    {FIELD(Wrapper, known, FIELD_INTS)},
    {FIELD(Wrapper, wanted, FIELD_INTS)},
    {FIELD(Wrapper, ceiling, FIELD_INT)},
    {FIELD(Wrapper, standard, FIELD_INT)},
    {FIELD(Wrapper, relocatable, FIELD_BOOL)},
};
static const RecordType wrapper_type = RECORD_TYPE(Wrapper, FIELDS);

/* FNV-1a */
const char *short_digest(Arena *arena, const char *text) {
    uint64_t hash = 0xcbf29ce484222325U;
    while (*text) hash = (hash ^ (uint8_t)*text++) * 0x100000001b3U;
    return text_format(arena, "%016" PRIx64, hash);
}

static void link_entries(Arena *arena, const char *from, const char *to, const char *pattern) {
    TextList names = fs_list(arena, from);
    VEC_EACH (const Text, name, names)
        if (pattern_matches(pattern, *name))
            fs_symlink(path_join(arena, from, *name), path_join(arena, to, *name), NULL);
}

static bool write_if_changed(Arena *arena, const char *path, const char *text, unsigned mode, Error *err) {
    Slice old;
    if (fs_read(arena, path, MAX_BYTES, &old, NULL) && text_equals(old.data, text)) return true;
    return fs_replace(arena, path, slice_of(text), err) && fs_set_mode(path, mode, err);
}

static bool write_script(Arena *arena, const char *folder, const char *name, const char *role, Error *err) {
    const char *program = fs_real_path(arena, system_own_program(arena));
    const char *text =
        text_format(arena, "#!/bin/sh\nexec %s " WRAPPER_COMMAND " %s %s \"$@\"\n",
                    quote_sh(arena, text_or(program, "cudaenv")), quote_sh(arena, folder), role);
    return write_if_changed(arena, path_join(arena, folder, name), text, 0755, err);
}

const char *wrapper_folder(Arena *arena, const char *parent, Wrapper wrapper, Error *err) {
    static const char *const CMAKE_FILES[] = {"before-project.cmake", "after-project.cmake"};
    wrapper.schema = WRAPPER_SCHEMA;
    const char *plan = json_render_exact(arena, record_write(arena, &wrapper_type, &wrapper));
    const char *folder = path_join(arena, parent, short_digest(arena, plan)),
               *bin = path_join(arena, folder, "bin");
    if (!fs_make_folders(arena, bin, err)) return NULL;
    link_entries(arena, wrapper.toolkit, folder, "\\A(?!bin\\z|cudaenv)");
    /* A distribution's bin holds all its other programs too. */
    link_entries(arena, path_parent(arena, wrapper.nvcc), bin,
                 "\\A(?!nvcc)(?:nv|cu[do+]|__nvcc|ptxas|fatbinary|bin2c|crt)");
    if (wrapper.libraries) fs_symlink(wrapper.libraries, path_join(arena, folder, "lib64"), NULL);
    bool ok = write_if_changed(arena, path_join(arena, folder, PLAN_FILE), plan, 0644, err) &&
              write_script(arena, folder, "bin/nvcc", "nvcc", err) &&
              write_script(arena, folder, "sh", "sh", err) &&
              write_script(arena, folder, "bash", "bash", err);
    for (size_t i = 0; ok && i < COUNT_OF(CMAKE_FILES); i++)
        ok = write_if_changed(arena, path_join(arena, folder, CMAKE_FILES[i]),
                              embedded_file(text_format(arena, "integration/build/%s", CMAKE_FILES[i])).data,
                              0644, err);
    return ok ? folder : NULL;
}

typedef struct {
    Machine machine;
    const char *folder;
    Wrapper wrapper;
    TextList changes;
} WrappedCall;

static bool is_program(const void *machine, const char *name) {
    return strchr(name, '/') ? machine_has(machine, name)
                             : machine_find_program(machine, machine_path(machine), name) != NULL;
}

/* `pattern` finds the path or name where it stands as a word, or as an option's value. */
static const char *replace_word(Arena *arena, const char *text, const char *old, const char *with) {
    return pattern_replace(
        arena, text_format(arena, "(?:\\A|[\\s=,:;(\"'`]|-[IL])\\K\\Q%s\\E(?![\\w.+-])", old), text, with);
}

/* A toolkit that the author named gives way to the chosen one, whether it is here or not. */
static const char *with_toolkits_replaced(WrappedCall *call, const char *text) {
    Arena *arena = call->machine.arena;
    TextList roots =
        pattern_capture_all(arena,
                            "(?:\\A|[\\s=,:;(\"'`]|-[IL])(?|(/[\\w./+@-]*?)/+bin/+nvcc\\b|(/(?:[\\w.+@-]+/"
                            "+)*?(?i:cuda)(?:(?:-toolkit)?[-_/]?v?\\d[\\d.]*)?)(?![\\w.+-]))",
                            text);
    VEC_EACH (const Text, root, roots) {
        bool is_toolkit = machine_has_in(&call->machine, *root, "bin/nvcc.profile");
        if (path_equals(arena, *root, call->folder) || text_equals(*root, "/usr") ||
            (!is_toolkit &&
             (machine_has(&call->machine, *root) || path_is_within(arena, *root, call->wrapper.project))))
            continue;
        text = replace_word(arena, text, *root, call->folder);
        if (!fs_leads_to(arena, *root, call->wrapper.toolkit))
            text_list_format(arena, &call->changes, "Replaced %s, which %s, by %s.", *root,
                             is_toolkit ? "is another toolkit" : "is not here", call->wrapper.toolkit);
    }
    return replace_word(arena, text, "/usr/bin/nvcc", path_join(arena, call->folder, "bin/nvcc"));
}

static const char *with_compilers_replaced(WrappedCall *call, const char *text) {
    Arena *arena = call->machine.arena;
    TextList names = pattern_capture_all(
        arena, "(?:\\A|[\\s=;(\"'`])((?:/[\\w./+-]*/)?g(?:cc|\\+\\+)-\\d[\\d.]*)(?=[\\s\"']|\\z)", text);
    VEC_EACH (const Text, name, names) {
        const char *plain =
            text_contains(path_name(*name), "++") ? text_or(call->wrapper.compiler, "g++") : "gcc";
        if (is_program(&call->machine, *name)) continue;
        text = replace_word(arena, text, *name, quote_sh(arena, plain));
        text_list_format(arena, &call->changes, "Replaced %s, which is not here, by %s.", *name, plain);
    }
    return text;
}

bool wrapper_command(Arena *arena, const Environment *env, TextList words, TextList *command, Error *err) {
    if (words.len < 2) return error_set(err, ERR_USAGE, WRAPPER_COMMAND " is not for users");
    WrappedCall call = {{arena, .env = *env}, .folder = words.items[0]};
    if (!record_file_read(arena, path_join(arena, call.folder, PLAN_FILE), MAX_BYTES, &wrapper_type,
                          &call.wrapper, err))
        return error_remedy(err, "run 'cudaenv build' again");
    const Wrapper *wrapper = &call.wrapper;
    bool is_nvcc = text_equals(words.items[1], "nvcc");
    TextList arguments = {0};
    for (size_t i = 2; i < words.len; i++) {
        const char *word = with_toolkits_replaced(&call, words.items[i]);
        VEC_PUSH(arena, arguments, is_nvcc ? word : with_compilers_replaced(&call, word));
    }
    NvccPlan plan = {wrapper->known,    wrapper->wanted, wrapper->ceiling, wrapper->standard,
                     wrapper->compiler, is_program,      &call.machine,    wrapper->relocatable};
    VEC_PUSH(arena, *command, is_nvcc ? wrapper->nvcc : path_join(arena, "/bin", words.items[1]));
    text_list_add_all(arena, command,
                      is_nvcc ? nvcc_arguments_adjusted(arena, &plan, arguments, &call.changes) : arguments);
    const char *log = environment_get(env, WRAPPER_LOG_VARIABLE);
    VEC_EACH (const Text, change, call.changes)
        if (log) fs_write(path_join(arena, log, short_digest(arena, *change)), slice_of(*change), NULL);
    return true;
}

TextList wrapper_changes(Arena *arena, const char *log) {
    TextList names = fs_list(arena, log), changes = {0};
    VEC_EACH (const Text, name, names) {
        Slice text;
        if (fs_read(arena, path_join(arena, log, *name), MAX_BYTES, &text, NULL))
            VEC_PUSH(arena, changes, text.data);
    }
    text_list_sort(changes);
    return changes;
}

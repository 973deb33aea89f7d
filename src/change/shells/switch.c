#include "change/shells/switch.h"

#include "base/pattern.h"
#include "base/quote.h"

#include <string.h>

/* The record reads "1:TOOLKIT,KIND:NAME:VALUE[:EARLIER],...", each field in percent-encoding. */
static const char STATE_FORMAT[] = "1";
static const char *const KIND_NAMES[] = {"set", "folder", "word"};

typedef struct {
    VariableEdit edit;
    const char *earlier;
} RecordedEdit;

typedef struct {
    const char *toolkit;
    VEC(RecordedEdit) edits;
} State;

static char separator_of(const Environment *env, EditKind kind) {
    return (char)(kind == EDIT_PREPEND_WORD ? ' ' : env->windows ? ';' : ':');
}

static void add_edit(Arena *arena, VariableEdits *edits, EditKind kind, const char *name, const char *value) {
    if (value) VEC_PUSH(arena, *edits, ((VariableEdit){kind, name, value}));
}

static void add_compiler(Arena *arena, const Choice *choice, const Environment *base, unsigned flags,
                         VariableEdits *edits) {
    if (!text_or(environment_get(base, "CUDAHOSTCXX"), NULL))
        add_edit(arena, edits, EDIT_SET, "CUDAHOSTCXX", choice->compiler);
    bool by_flag = nvcc_flags_can_name(choice->nvcc, choice->compiler);
    /* A build's own -ccbin beats NVCC_CCBIN without a warning, but an empty NVCC_CCBIN stops nvcc. */
    if (nvcc_reads_ccbin_variable(choice->nvcc) && !(by_flag && flags & SWITCH_NO_UNSETTING))
        add_edit(arena, edits, EDIT_SET, "NVCC_CCBIN", choice->compiler);
    else if (by_flag)
        add_edit(arena, edits, EDIT_PREPEND_WORD, "NVCC_PREPEND_FLAGS",
                 text_format(arena, "-ccbin=%s", choice->compiler));
}

/* LD_LIBRARY_PATH would beat the libraries that Python's wheels bring, so programs get a run path instead.
 * Not by LD_RUN_PATH, which any -rpath cancels and which makes every static PIE crash. */
static void add_libraries(Arena *arena, const Choice *choice, VariableEdits *edits) {
    const char *folder = choice->library_folder;
    if (!folder) return;
    add_edit(arena, edits, EDIT_SET, RUN_PATH_VARIABLE, folder);
    add_edit(arena, edits, EDIT_PREPEND_FOLDER, "COMPILER_PATH", choice->linker_folder);
    /* For a host compiler that runs no real-ld, as Clang. nvcc splits it, and hands it to a shell unquoted.
     */
    if (pattern_matches("\\A[\\w/.+@\\x80-\\xFF-]+\\z", folder))
        add_edit(arena, edits, EDIT_PREPEND_WORD, "NVCC_APPEND_FLAGS",
                 text_format(arena, "-Xlinker=-rpath=%s", folder));
    if (!choice->on_library_path) return;
    add_edit(arena, edits, EDIT_PREPEND_FOLDER, "LD_LIBRARY_PATH", folder);
    add_edit(arena, edits, EDIT_SET, LIBRARY_PATH_VARIABLE, "1");
}

bool switch_edits(Arena *arena, const Choice *choice, const Environment *base, unsigned flags,
                  VariableEdits *edits, Error *err) {
    static const char *const OTHER_HOMES[] = {"CUDA_ROOT", "CUDAToolkit_ROOT"};
    const char *forbidden = strpbrk(choice->path, base->windows ? ";\r\n" : ":\r\n");
    if (forbidden) {
        error_set(err, ERR_FAILED, "PATH cannot hold a folder with '%c' in its name", *forbidden);
        error_remedy(err, "move the toolkit, or install it elsewhere with --prefix");
        return error_context(err, "%s", choice->path);
    }
    *edits = (VariableEdits){0};
    for (size_t i = choice->program_folders.len; i > 0; i--)
        add_edit(arena, edits, EDIT_PREPEND_FOLDER, base->windows ? "Path" : "PATH",
                 choice->program_folders.items[i - 1]);
    add_libraries(arena, choice, edits);
    add_edit(arena, edits, EDIT_SET, "CUDA_HOME", choice->home);
    add_edit(arena, edits, EDIT_SET, "CUDA_PATH", choice->home);
    /* MSBuild finds the toolkit through this one. */
    if (base->windows && version_known(choice->nvcc))
        add_edit(arena, edits, EDIT_SET,
                 text_format(arena, "CUDA_PATH_V%d_%d", choice->nvcc.parts[0], choice->nvcc.parts[1]),
                 choice->home);
    /* These are not needed, but when set they would lead build tools to another toolkit. */
    for (size_t i = 0; i < COUNT_OF(OTHER_HOMES); i++)
        if (environment_get(base, OTHER_HOMES[i]))
            add_edit(arena, edits, EDIT_SET, OTHER_HOMES[i], choice->home);
    if (environment_get(base, "CUDACXX"))
        add_edit(arena, edits, EDIT_SET, "CUDACXX",
                 text_format(arena, base->windows ? "%s\\bin\\nvcc.exe" : "%s/bin/nvcc", choice->home));
    if (choice->compiler && !(flags & SWITCH_NO_COMPILER)) add_compiler(arena, choice, base, flags, edits);
    if (flags & SWITCH_HOLD) add_edit(arena, edits, EDIT_SET, HELD_VARIABLE, choice->path);
    return true;
}

bool switch_enter(Arena *arena, const Choice *choice, const Environment *base, unsigned flags,
                  Environment *entered, Error *err) {
    VariableEdits edits = {0};
    if (!switch_edits(arena, choice, base, flags, &edits, err)) return false;
    Environment env = *base;
    Buffer state = {.arena = arena};
    buffer_format(&state, "%s:%s", STATE_FORMAT, quote_percent(arena, choice->path));
    VEC_EACH (const VariableEdit, edit, edits) {
        const char *earlier = text_or(environment_get(&env, edit->name), NULL), *value = edit->value;
        buffer_format(&state, ",%s:%s:%s", KIND_NAMES[edit->kind], edit->name, quote_percent(arena, value));
        if (earlier && edit->kind == EDIT_SET) buffer_format(&state, ":%s", quote_percent(arena, earlier));
        else if (earlier)
            value = text_format(arena, "%s%c%s", value, separator_of(base, edit->kind), earlier);
        env = environment_with(arena, &env, edit->name, value);
    }
    *entered = environment_with(arena, &env, STATE_VARIABLE, buffer_text(&state));
    return true;
}

/* What it cannot understand is passed over. Names end up in shell code unquoted, so they are checked. */
static State state_of(Arena *arena, const Environment *env) {
    State state = {0};
    TextList records = text_split(arena, environment_get(env, STATE_VARIABLE), ",");
    TextList head = text_split(arena, records.len ? records.items[0] : NULL, ":");
    if (head.len != 2 || !text_equals(head.items[0], STATE_FORMAT)) return state;
    state.toolkit = unquote_percent(arena, head.items[1]);
    for (size_t i = 1; i < records.len; i++) {
        TextList fields = text_split(arena, records.items[i], ":");
        if (fields.len < 3 || !pattern_matches("\\A[A-Za-z]\\w{0,63}\\z", fields.items[1])) continue;
        for (EditKind kind = EDIT_SET; kind <= EDIT_PREPEND_WORD; kind++)
            if (text_equals(fields.items[0], KIND_NAMES[kind]))
                VEC_PUSH(arena, state.edits,
                         ((RecordedEdit){{kind, fields.items[1], unquote_percent(arena, fields.items[2])},
                                         fields.len > 3 ? unquote_percent(arena, fields.items[3]) : NULL}));
    }
    return state;
}

/* The list without the first such entry, and otherwise byte for byte; NULL when it has none. */
static const char *list_without(Arena *arena, const Environment *env, const VariableEdit *edit) {
    char separator = separator_of(env, edit->kind);
    const char *list =
        text_format(arena, "%c%s%c", separator, text_or(environment_get(env, edit->name), ""), separator);
    const char *found = strstr(list, text_format(arena, "%c%s%c", separator, edit->value, separator));
    if (!found) return NULL;
    const char *rest =
        text_format(arena, "%.*s%s", (int)(found - list), list, found + 1 + strlen(edit->value));
    return rest[1] ? slice_copy(arena, (Slice){rest + 1, strlen(rest) - 2}) : "";
}

Environment switch_leave(Arena *arena, const Environment *env) {
    State state = state_of(arena, env);
    Environment left = environment_with(arena, env, STATE_VARIABLE, NULL);
    VEC_EACH (const RecordedEdit, recorded, state.edits) {
        const VariableEdit *edit = &recorded->edit;
        const char *rest = edit->kind == EDIT_SET ? NULL : list_without(arena, &left, edit);
        if (rest) left = environment_with(arena, &left, edit->name, text_or(rest, NULL));
        else if (edit->kind == EDIT_SET && text_equals(environment_get(&left, edit->name), edit->value))
            left = environment_with(arena, &left, edit->name, recorded->earlier);
    }
    return left;
}

const char *switch_current(Arena *arena, const Environment *env) {
    State state = state_of(arena, env);
    bool asked = text_equals(environment_get(env, LIBRARY_PATH_VARIABLE), "1");
    VEC_EACH (const RecordedEdit, recorded, state.edits) {
        /* A login shell's /etc/profile may have started PATH afresh. */
        if (recorded->edit.kind == EDIT_PREPEND_FOLDER && !list_without(arena, env, &recorded->edit))
            return NULL;
        if (!asked && text_equals(recorded->edit.name, "LD_LIBRARY_PATH")) return NULL;
    }
    return state.toolkit;
}

static const char *name_of(Arena *arena, const char *entry) {
    return slice_copy(arena, (Slice){entry, strcspn(entry, "=")});
}

/* Entries that a switch left alone are the very same strings, which spares most comparisons. */
static bool shares_entry(const Environment *env, const char *entry) {
    VEC_EACH (const Text, own, env->entries)
        if (*own == entry) return true;
    return false;
}

Assignments environment_difference(Arena *arena, const Environment *from, const Environment *to) {
    Assignments changes = {0};
    VEC_EACH (const Text, entry, from->entries)
        if (!shares_entry(to, *entry) && !environment_get(to, name_of(arena, *entry)))
            VEC_PUSH(arena, changes, ((Assignment){name_of(arena, *entry), NULL}));
    VEC_EACH (const Text, entry, to->entries) {
        if (shares_entry(from, *entry)) continue;
        const char *name = name_of(arena, *entry), *value = environment_get(to, name);
        if (!text_equals(environment_get(from, name), value))
            VEC_PUSH(arena, changes, ((Assignment){name, value}));
    }
    return changes;
}

/* Lists the C++ compilers, and picks the one that nvcc would. */
#include "facts/machine/facts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/machine/nvcc_profile.h"
#include "facts/machine/toolkit.h"
#include "model/choice.h"

enum { MAX_COMPILERS = 32 };

/* g++, g++-12, gcc-12, g++12, clang++-17, x86_64-conda-linux-gnu-g++; not gcc-ar or another machine's. */
#define COMPILER_NAME "^(?:%s-conda\\w*-linux-gnu-)?(?:gcc|g\\+\\+|clang\\+\\+)(?:-?\\d+(?:\\.\\d+)?)?$"

typedef struct {
    Compiler compiler;
    const char *file;
    Proc *trial;
} CompilerCandidate;
typedef VEC(CompilerCandidate) CompilerCandidates;

void find_compiler_request(const Machine *machine, const Toolkit *toolkit, Compiler *choice) {
    static const char *const FLAG_VARIABLES[] = {"NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS"};
    Arena *arena = machine->arena;
    for (size_t i = 0; i < COUNT_OF(FLAG_VARIABLES); i++) {
        TextList words = text_words(arena, machine_variable(machine, FLAG_VARIABLES[i]));
        TextList values = nvcc_option_values(arena, words, "-ccbin", "--compiler-bindir");
        if (!values.len) continue;
        choice->requested = values.items[values.len - 1];
        choice->selected_by = FLAG_VARIABLES[i];
        return;
    }
    bool honoured = !toolkit || nvcc_reads_ccbin_variable(toolkit->version);
    /* An empty value is taken for a name too, and fails. */
    choice->requested = honoured ? machine_variable(machine, "NVCC_CCBIN") : NULL;
    choice->selected_by = choice->requested ? "NVCC_CCBIN" : "PATH";
    if (!choice->requested) choice->requested = machine->env.windows ? "cl.exe" : "gcc";
}

static bool is_set(const Machine *machine, const char *name) {
    return text_or(machine_variable(machine, name), NULL) != NULL;
}

/* Asks nvcc what it would do, where its variables or a wrapper leave that in doubt. Gives the compiler that
 * it would start, or NULL, and notes any complaint about the flags in its variables. */
static const char *dry_run(const Machine *machine, Toolkit *toolkit) {
    Arena *arena = machine->arena;
    if (toolkit->problem || toolkit->untrusted || machine->root) return NULL;
    bool wrapped = !text_equals(machine_resolve(machine, toolkit->nvcc),
                                machine_resolve(machine, path_join(arena, toolkit->bin, "nvcc")));
    bool flagged = is_set(machine, "NVCC_PREPEND_FLAGS") || is_set(machine, "NVCC_APPEND_FLAGS");
    if (!wrapped && !flagged && !is_set(machine, "NVCC_CCBIN")) return NULL;

    ProcResult run = machine_answer(machine, (const char *[]){toolkit->nvcc, "--dryrun", "-c", "a.cu", NULL});
    /* Its complaints about the compiler or the temporary folder have findings of their own. */
    if (flagged && !proc_succeeded(&run))
        toolkit->flags_refusal = pattern_capture(
            arena, "^nvcc fatal\\s*: (?!Failed to preprocess host|Could not open|Host compiler).{1,300}",
            run.output);
    TextList first_step = text_words(arena, pattern_capture(arena, "^#\\$ (.*? -x c\\+\\+) ", run.output));
    return first_step.len ? first_step.items[0] : NULL;
}

/* nvcc's own word, where it was asked, beats what its variables suggest. */
static void correct_request(const Machine *machine, const char *started, Compiler *choice) {
    bool by_folder =
        path_equals(machine->arena, started, path_join(machine->arena, choice->requested, "gcc"));
    if (!started || by_folder || path_equals(machine->arena, started, choice->requested)) return;
    choice->requested = started;
    choice->selected_by = text_equals(started, "gcc") ? "PATH" : "nvcc";
}

static Compiler nvcc_choice(const Machine *machine, const Toolkit *toolkit, const char *started) {
    Arena *arena = machine->arena;
    Compiler choice = {.active = true};
    find_compiler_request(machine, toolkit, &choice);
    correct_request(machine, started, &choice);
    TextList folders = nvcc_search_path(machine, toolkit);
    const char *name = choice.requested;
    if (machine_info(machine, name).kind == FILE_FOLDER) {
        folders = text_list_of(&choice.requested);
        name = "gcc";
    } else if (text_contains(name, "/")) {
        folders = (TextList){0};
        VEC_PUSH(arena, folders, path_parent(arena, name));
        name = path_name(name);
    }
    choice.path = machine_find_program(machine, folders, name);
    if (!choice.path) choice.problem = *name ? "cannot be found" : "has an empty name";
    /* Left to itself, nvcc compiles with gcc and links with g++. */
    else
        choice.lacks_gxx =
            text_equals(choice.selected_by, "PATH") && !machine_find_program(machine, folders, "g++");
    if (choice.lacks_gxx) choice.problem = "has no g++ beside it, which nvcc links with";
    if (choice.path && toolkit && text_equals(choice.selected_by, "PATH") &&
        !text_equals(choice.path, machine_find_program(machine, machine_path(machine), "gcc")))
        choice.selected_by = "toolkit";
    return choice;
}

/* gcc-12 and g++-12 are one compiler, under the name of the latter. */
static const char *identity_of(const Machine *machine, const char *path) {
    const char *file = text_or(machine_resolve(machine, path), path);
    /* ccache stands behind every name in its folder. */
    if (!pattern_matches("gcc|g\\+\\+|c\\+\\+|clang", path_name(file))) file = path;
    return path_join(machine->arena, path_parent(machine->arena, file),
                     text_replace(machine->arena, path_name(file), "gcc", "g++"));
}

static void add_candidate(const Machine *machine, CompilerCandidates *candidates, Compiler compiler) {
    const char *file = compiler.path ? identity_of(machine, compiler.path) : NULL;
    VEC_EACH (const CompilerCandidate, earlier, *candidates)
        if (text_equals(earlier->file, file)) return;
    if (candidates->len < MAX_COMPILERS)
        VEC_PUSH(machine->arena, *candidates, ((CompilerCandidate){compiler, file, NULL}));
}

static void add_installed(const Machine *machine, const Host *host, CompilerCandidates *candidates) {
    Arena *arena = machine->arena;
    const char *pattern =
        text_format(arena, COMPILER_NAME, pattern_matches("^\\w+$", host->arch) ? host->arch : "x86_64");
    TextList folders = {0}, path = machine_path(machine);
    VEC_PUSH(arena, path, "/usr/bin");
    text_list_add_all(arena, &path, machine_glob(machine, "/opt/rh", "*toolset-*/root/usr/bin"));
    VEC_EACH (const Text, folder, path) {
        const char *real = machine_resolve(machine, *folder);
        /* WSL appends Windows' own PATH, which is slow to list and holds no Linux compiler. */
        if (!real || text_list_has(folders, real) || (host->wsl && text_starts_with(real, "/mnt/"))) continue;
        VEC_PUSH(arena, folders, real);
        TextList names =
            pattern_capture_all(arena, pattern, text_join(arena, machine_list(machine, real), "\n"));
        VEC_EACH (const Text, name, names) {
            const char *program = path_join(arena, machine_absolute(machine, *folder), *name);
            if (machine_info(machine, program).executable)
                add_candidate(machine, candidates, (Compiler){.path = program});
        }
    }
}

/* `names` are those of its parts. */
static Version macro_version(Arena *arena, const char *macros, const char *names) {
    TextList parts = text_split(arena, names, " ");
    for (size_t i = 0; i < parts.len; i++) {
        parts.items[i] =
            pattern_capture(arena, text_format(arena, "^#define %s (\\d+)$", parts.items[i]), macros);
        if (!parts.items[i]) parts.len = i;
    }
    return version_parse(text_join(arena, parts, "."));
}

static void read_macros(Arena *arena, const char *macros, Compiler *compiler) {
    Version clang = macro_version(arena, macros, "__clang_major__ __clang_minor__ __clang_patchlevel__");
    Version gcc = macro_version(arena, macros, "__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__");
    /* Intel's and NVIDIA's compilers pose as one of the two, and have limits of their own. */
    if (pattern_matches("^#define (?:__INTEL_\\w*COMPILER|__NVCOMPILER|__PGI) ", macros)) return;
    compiler->kind = version_known(clang) ? COMPILER_CLANG
                     : version_known(gcc) ? COMPILER_GCC
                                          : COMPILER_UNKNOWN;
    compiler->version = version_known(clang) ? clang : gcc;
    compiler->glibc = macro_version(arena, macros, "__GLIBC__ __GLIBC_MINOR__");
}

static void read_banner(const Machine *machine, Compiler *compiler) {
    ProcResult banner = machine_answer(machine, (const char *[]){compiler->path, "--version", NULL});
    if (!proc_succeeded(&banner)) return;
    compiler->version =
        pattern_version(machine->arena, "\\A.*?(?:clang version|\\)) (\\d+(?:\\.\\d+)+)", banner.output);
    if (version_known(compiler->version))
        compiler->kind = text_contains(banner.output, "clang version") ? COMPILER_CLANG : COMPILER_GCC;
}

static void read_trial(const Machine *machine, CompilerCandidate *candidate) {
    Arena *arena = machine->arena;
    Compiler *compiler = &candidate->compiler;
    ProcResult trial = proc_wait(candidate->trial);
    read_macros(arena, trial.output, compiler);
    if (trial.end == PROC_EXITED && !text_contains(trial.output, "#define ")) read_banner(machine, compiler);
    if (proc_succeeded(&trial)) return;
    const char *said = trial.end == PROC_EXITED
                           ? pattern_capture(arena, "(?i)^(?!#define).*error.{0,200}", trial.output)
                           : NULL;
    compiler->problem =
        said ? text_format(arena, "cannot compile C++ (%s)", said) : proc_describe(arena, &trial);
}

/* In an image, the names tell: /usr/bin/x86_64-linux-gnu-gcc-12, or the folder that holds cc1plus. */
static void read_from_files(const Machine *machine, const Host *host, Compiler *compiler) {
    Arena *arena = machine->arena;
    const char *file = machine_resolve(machine, compiler->path),
               *prefix = path_parent(arena, path_parent(arena, file));
    if (!pattern_matches("gcc|g\\+\\+|clang", path_name(file)) ||
        text_starts_with(machine_text(machine, file), "#!"))
        return;
    compiler->kind = text_contains(path_name(file), "clang") ? COMPILER_CLANG : COMPILER_GCC;
    compiler->version = pattern_version(arena, "(?:-|/llvm-)(\\d+(?:\\.\\d+)*)(?:/bin/clang)?$", file);
    if (text_equals(prefix, "/usr")) compiler->glibc = host->glibc;
    if (compiler->kind != COMPILER_GCC) return;
    TextList backends =
        machine_glob(machine, prefix, text_format(arena, "lib*/gcc/*/%s*/cc1plus", compiler->version.text));
    if (!backends.len && !compiler->problem) compiler->problem = "cannot compile C++ (it has no cc1plus)";
    if (backends.len == 1)
        compiler->version = pattern_version(arena, "/([\\d.]+)/cc1plus$", backends.items[0]);
}

/* The user's PATH vouches for a compiler, and so does a toolkit that may run, for those that it brings or
 * would start. */
static const char *unsafe_for_root(const Machine *machine, const Toolkit *toolkit, const Compiler *compiler) {
    Arena *arena = machine->arena;
    bool by_toolkit = toolkit && !toolkit->untrusted &&
                      (compiler->active || path_is_within(arena, compiler->path, toolkit->path));
    if (by_toolkit || machine_path_has(machine, path_parent(arena, compiler->path))) return NULL;
    return fs_unsafe_for_root(arena, compiler->path);
}

static void start_trial(const Machine *machine, const Environment *env, const Toolkit *toolkit,
                        CompilerCandidate *candidate) {
    Compiler *compiler = &candidate->compiler;
    const char *weak = unsafe_for_root(machine, toolkit, compiler);
    /* One run shows the version, that the C++ half is installed, and which glibc its headers are from. */
    if (!weak)
        candidate->trial = machine_ask(
            machine, env,
            (const char *[]){compiler->path, "-E", "-dM", "-x", "c++", "-include", "climits", "-", NULL});
    /* That keeps it from being chosen. nvcc's own choice is no worse for not having been tried. */
    else if (!compiler->active)
        compiler->problem =
            text_format(machine->arena, "was not run, since another user can change %s", weak);
}

void detect_compilers(const Machine *machine, Snapshot *snapshot) {
    Arena *arena = machine->arena;
    Environment env = machine_tool_environment(machine);
    CompilerCandidates candidates = {0};
    const Toolkit *toolkit = snapshot_active_toolkit(snapshot);
    const char *started = NULL;
    VEC_EACH (Toolkit, one, snapshot->toolkits)
        if (one->active) started = dry_run(machine, one);
    Compiler choice = nvcc_choice(machine, toolkit, started);
    if (choice.path || toolkit) add_candidate(machine, &candidates, choice);
    VEC_EACH (const OwnToolkit, own, machine->own_toolkits)
        if (own->compiler && toolkit && text_equals(own->path, toolkit->path))
            add_candidate(machine, &candidates, (Compiler){.path = own->compiler});
    add_installed(machine, &snapshot->host, &candidates);
    VEC_EACH (CompilerCandidate, candidate, candidates)
        if (candidate->file && !machine->root) start_trial(machine, &env, toolkit, candidate);
    VEC_EACH (CompilerCandidate, candidate, candidates) {
        if (candidate->trial) read_trial(machine, candidate);
        else if (candidate->file) read_from_files(machine, &snapshot->host, &candidate->compiler);
        bool withheld = !candidate->trial && !machine->root;
        if (candidate->compiler.active || withheld || version_known(candidate->compiler.version))
            VEC_PUSH(arena, snapshot->compilers, candidate->compiler);
    }
}

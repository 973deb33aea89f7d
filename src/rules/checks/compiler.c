/* Faults of the host compiler, and of its pairing with the toolkit. */
#include "rules/checks/checks.h"

#include "base/pattern.h"
#include "rules/checks/advice.h"
#include "rules/checks/windows.h"

static void add_choice_evidence(Judge *judge) {
    const Compiler *compiler = judge->compiler;
    if (!compiler->path || judge->imagined) return;
    bool named = text_starts_with(compiler->selected_by, "NVCC_");
    const char *user = text_equals(compiler->selected_by, SELECTED_BY_VCVARS)
                           ? "the best installed toolset is"
                           : "nvcc uses";
    add_evidence(judge, "%s %s%s%s", user, compiler->path, named ? ", as told by " : "",
                 named ? compiler->selected_by : "");
}

static bool another_suits(const Judge *judge) {
    VEC_EACH (const Compiler, other, judge->snapshot->compilers)
        if (other != judge->compiler && other->kind == COMPILER_GCC &&
            compiler_suits(judge->manifests, &judge->traits, other))
            return true;
    return false;
}

static bool lost_system_path(const Judge *judge) {
    const char *path = text_or(snapshot_variable(judge->snapshot, "PATH"), NULL);
    if (!path || pattern_matches("(?:^|:)(?:/usr)?/bin/?(?::|$)", path)) return false;
    VEC_EACH (const Compiler, other, judge->snapshot->compilers)
        if (text_starts_with(other->path, "/usr/bin/")) return true;
    return false;
}

void check_compiler_present(Judge *judge) {
    const Compiler *compiler = judge->compiler;
    if (!judge->toolkit || on_windows(judge) ||
        (compiler ? !compiler->problem : judge->snapshot->compilers.len > 0))
        return;
    predict_build_failure(
        judge, "compiler.missing",
        "nvcc has no working C++ compiler, which it needs for the CPU half of each program.");
    if (compiler)
        add_evidence(judge, "%s %s", text_or(compiler->path, text_or(compiler->requested, "its compiler")),
                     compiler->problem);
    else add_evidence(judge, "no compiler is installed");
    bool named = compiler && text_starts_with(compiler->selected_by, "NVCC_");
    if (named) add_evidence(judge, "%s tells nvcc to use it", compiler->selected_by);
    if (lost_system_path(judge)) {
        add_evidence(judge, "PATH lacks /usr/bin, as when it is set without its old value");
        add_advice(judge, "Put it back, and end the line that sets PATH with :$PATH.");
        command_set_variable(judge, "PATH",
                             text_format(judge->arena, "%s:/usr/local/bin:/usr/bin:/bin",
                                         snapshot_variable(judge->snapshot, "PATH")));
        add_repair(judge, (Repair){REPAIR_APPEND, "PATH", .value = "/usr/bin"});
        add_repair(judge, (Repair){REPAIR_APPEND, "PATH", .value = "/bin"});
    } else if (compiler && compiler->path &&
               text_or(snapshot_variable(judge->snapshot, "GCC_EXEC_PREFIX"), NULL)) {
        advise_unsetting(judge, (const char *[]){"GCC_EXEC_PREFIX"}, 1,
                         "That variable tells GCC where its parts are. Unset it:");
    } else if (named && !compiler->path) {
        add_advice(judge, "Name an installed compiler there, or leave the choice to nvcc:");
        command_set_variable(judge, compiler->selected_by, NULL);
        repair_named_compiler(judge);
    } else if (named || another_suits(judge) || (compiler && text_equals(compiler->selected_by, "toolkit"))) {
        advise_compiler(judge);
    } else {
        bool half = compiler && compiler->kind == COMPILER_GCC && version_known(compiler->version) &&
                    !text_contains(compiler->problem, "no g++") && has_task(judge, "gcc-cxx");
        add_advice(judge, "Install %s%s", half ? "the C++ half of that same GCC" : "GCC's C++ compiler, g++",
                   has_task(judge, "compiler") ? ":" : ".");
        if (half)
            command_for_task(judge, "gcc-cxx",
                             (const char *[]){"{gcc}", version_prefix(compiler->version, 1).text, NULL});
        else command_for_task(judge, "compiler", NULL);
        if (is_own(judge->toolkit)) advise_companion_gcc(judge, "Or add");
    }
}

void check_glibc(Judge *judge) {
    Version glibc = snapshot_build_glibc(judge->snapshot);
    /* Distributions patch the clash out of their packages, and people do by hand. */
    if (!judge->toolkit || glibc_fits(&judge->traits, glibc) ||
        judge->proof->build.status == BUILD_SUCCEEDED || judge->toolkit->maths_patched)
        return;
    raise_finding(judge, "toolkit.glibc-too-new", SEVERITY_ERROR,
                  "CUDA %s cannot compile against this system's C library, glibc %s.",
                  judge->traits.release.text, glibc.text);
    add_evidence(judge,
                 "its maths headers clash with those of any glibc after %s (over cospi, sinpi or rsqrt)",
                 judge->traits.row->glibc_max.text);
    if (another_suits(judge)) {
        advise_compiler(judge);
        return;
    }
    const Release *release = best_release_for(judge->manifests, judge->snapshot);
    if (release) advise_toolkit(judge, "Install", release);
    /* conda-forge's compilers bring older headers of their own. */
    if (!advise_companion_gcc(judge, release ? "Or add" : "Add"))
        add_advice(judge, "%s with a compiler that brings older headers of its own, such as conda's.",
                   release ? "Or build" : "Build");
}

static bool guard_is_lifted(const Judge *judge) {
    const Toolkit *toolkit = judge->toolkit;
    const char *flags = text_format(judge->arena, "%s %s",
                                    text_or(snapshot_variable(judge->snapshot, "NVCC_PREPEND_FLAGS"), ""),
                                    text_or(snapshot_variable(judge->snapshot, "NVCC_APPEND_FLAGS"), ""));
    bool edited_out =
        toolkit->has_guards == TRUTH_YES && !version_known(toolkit->accepts[judge->compiler->kind].max);
    return edited_out || text_contains(flags, "-allow-unsupported-compiler");
}

static const Release *first_release_accepting(const Judge *judge, const Compiler *compiler) {
    VEC_EACH (const Release, release, judge->manifests->releases) {
        VersionRange range = release->compilers.of[compiler->kind].enforced;
        if (version_known(range.max) && version_in_range(compiler->version, range)) return release;
    }
    return NULL;
}

void check_compiler_accepted(Judge *judge) {
    const Compiler *compiler = judge->compiler;
    if (!judge->toolkit || !compiler || !version_known(compiler->version)) return;
    VersionRange range = judge->traits.accepts[compiler->kind];
    const char *title = compiler_title(judge->arena, compiler), *kind = compiler_kind_title(compiler->kind),
               *release = judge->traits.release.text;
    Version documented =
        judge->traits.row ? judge->traits.row->compilers.of[compiler->kind].documented_min : (Version){0};
    if (version_before(range.max, compiler->version)) {
        Finding *finding = predict_build_failure(judge, "compiler.too-new",
                                                 "%s is too new for CUDA %s, which accepts %s up to %s.",
                                                 title, release, kind, range.max.text);
        if (judge->proof->build.status == BUILD_NOT_TRIED && guard_is_lifted(judge)) {
            finding->severity = SEVERITY_WARNING;
            add_evidence(judge,
                         "nvcc's version check is switched off, so only a build can tell; it seldom helps");
        }
        add_choice_evidence(judge);
        advise_compiler(judge);
        const Release *later = first_release_accepting(judge, compiler);
        if (later)
            add_advice(judge, "Or move to CUDA %s or later, if the driver and the GPU allow it.",
                       later->version.text);
    } else if (version_before(compiler->version, range.min)) {
        predict_build_failure(judge, "compiler.too-old",
                              "%s is too old for CUDA %s, which needs %s %s or later.", title, release, kind,
                              range.min.text);
        add_choice_evidence(judge);
        advise_compiler(judge);
    } else if (version_before(compiler->version, documented)) {
        raise_finding(judge, "compiler.too-old",
                      judge->proof->build.status == BUILD_FAILED ? SEVERITY_ERROR : SEVERITY_WARNING,
                      "%s is older than CUDA %s supports (%s %s or later).", title, release, kind,
                      documented.text);
        add_choice_evidence(judge);
        advise_compiler(judge);
    }
}

void check_compiler_conflicts(Judge *judge) {
    const CompilerConflict *conflict =
        judge->toolkit && judge->compiler
            ? compiler_conflict(judge->manifests, &judge->traits, judge->compiler)
            : NULL;
    if (!conflict) return;
    raise_finding(judge, "compiler.stl-mismatch", SEVERITY_WARNING,
                  "CUDA %s with %s cannot compile %s, though other code builds.", judge->traits.release.text,
                  compiler_title(judge->arena, judge->compiler), conflict->breaks);
    add_evidence(judge, "the error reads: %s", conflict->message);
    add_choice_evidence(judge);
    advise_compiler(judge);
}

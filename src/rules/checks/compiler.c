/* Faults of the host compiler, and of its pairing with the toolkit. */
#include "rules/checks/checks.h"

#include "base/pattern.h"
#include "rules/checks/remedies.h"
#include "rules/choice/chooser.h"

static bool another_gcc_fits(const Judge *judge) {
    const Compiler *best = best_other_compiler(judge->manifests, &judge->traits, judge->snapshot);
    return best && best->kind == COMPILER_GCC;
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
    Severity severity = build_failure_severity(judge);
    if (lost_system_path(judge)) {
        raise_finding(judge->out, "compiler.missing/system-path-lost", severity);
        add_repair(judge, (Repair){REPAIR_APPEND, "PATH", .value = "/usr/bin"});
        add_repair(judge, (Repair){REPAIR_APPEND, "PATH", .value = "/bin"});
    } else if (compiler && compiler->path &&
               text_or(snapshot_variable(judge->snapshot, "GCC_EXEC_PREFIX"), NULL)) {
        raise_finding(judge->out, "compiler.missing/exec-prefix", severity);
    } else if (compiler && compiler_variable(judge) && !compiler->path) {
        raise_finding(judge->out, "compiler.missing/named", severity);
        repair_named_compiler(judge);
    } else if (compiler_variable(judge) || another_gcc_fits(judge) ||
               (compiler && text_equals(compiler->selected_by, "toolkit"))) {
        raise_with_other_compiler(judge, "compiler.missing/use-another", severity);
    } else {
        if (compiler && compiler->kind == COMPILER_GCC && !compiler->lacks_gxx)
            WITH(judge->out, {"gcc_without_cxx", .version = version_prefix(compiler->version, 1)});
        raise_finding(judge->out, "compiler.missing/install", severity);
    }
}

void check_glibc(Judge *judge) {
    Version glibc = snapshot_build_glibc(judge->snapshot);
    /* Distributions patch the clash out of their packages, and people do by hand. */
    if (!judge->toolkit || glibc_fits(&judge->traits, glibc) ||
        judge->proof->build.status == BUILD_SUCCEEDED || judge->toolkit->maths_patched)
        return;
    WITH(judge->out, {"glibc", .version = glibc}, {"glibc_max", .version = judge->traits.row->glibc_max});
    if (another_gcc_fits(judge)) {
        raise_with_other_compiler(judge, "toolkit.glibc-too-new/use-another", SEVERITY_ERROR);
        return;
    }
    with_toolkit_to_install(judge, best_release_for(judge->arena, judge->manifests, judge->snapshot));
    raise_finding(judge->out, "toolkit.glibc-too-new/install", SEVERITY_ERROR);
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
    BuildStatus build = judge->proof->build.status;
    Version documented =
        judge->traits.row ? judge->traits.row->compilers.of[compiler->kind].documented_min : (Version){0};
    if (version_before(range.max, compiler->version)) {
        const Release *later = first_release_accepting(judge, compiler);
        bool unguarded = build == BUILD_NOT_TRIED && guard_is_lifted(judge);
        WITH(judge->out, {"limit", .version = range.max}, {"unguarded", .flag = unguarded},
             {"cuda_for_compiler", .text = later ? later->version.text : NULL});
        raise_with_other_compiler(judge, "compiler.too-new/refused",
                                  unguarded ? SEVERITY_WARNING : build_failure_severity(judge));
    } else if (version_before(compiler->version, range.min)) {
        WITH(judge->out, {"limit", .version = range.min});
        raise_with_other_compiler(judge, "compiler.too-old/refused", build_failure_severity(judge));
    } else if (version_before(compiler->version, documented)) {
        WITH(judge->out, {"limit", .version = documented});
        raise_with_other_compiler(judge, "compiler.too-old/unsupported",
                                  build == BUILD_FAILED ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
}

void check_compiler_conflicts(Judge *judge) {
    const CompilerConflict *conflict =
        judge->toolkit && judge->compiler
            ? compiler_conflict(judge->manifests, &judge->traits, judge->compiler)
            : NULL;
    if (!conflict) return;
    WITH(judge->out, {"breaks", .text = conflict->breaks}, {"message", .text = conflict->message});
    raise_with_other_compiler(judge, "compiler.stl-mismatch/known-conflict", SEVERITY_WARNING);
}

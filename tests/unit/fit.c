#include "unit.h"

#include "base/pattern.h"
#include "knowledge/fit.h"
#include "rules/checks/judge.h"
#include "rules/choice/chooser.h"

static Manifests load(Arena *arena) {
    Manifests manifests;
    assert_true(manifests_load(arena, &manifests, NULL));
    return manifests;
}

static void what_to_build_for(void **state) {
    static const struct {
        int gpu;
        Target target;
    } CASES[] = {
        {86, {TARGET_EXACT, 86}}, {89, {TARGET_SAME_MAJOR, 86}}, {120, {TARGET_PTX, 86}},
        {87, {TARGET_EXACT, 87}}, {88, {TARGET_PTX, 86}},        {37, {TARGET_NONE, 0}},
        {0, {TARGET_UNKNOWN, 0}},
    };
    int architectures[] = {50, 75, 80, 86, 87};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Target target = target_for((IntList){architectures, COUNT_OF(architectures), 0}, CASES[i].gpu);
        assert_int_equal(target.kind, CASES[i].target.kind);
        assert_int_equal(target.sm, CASES[i].target.sm);
    }
}

static void a_newer_driver_never_fits_worse(void **state) {
    Manifests manifests = load(*state);
    for (Os os = OS_LINUX; os <= OS_WINDOWS; os++)
        VEC_EACH (const Release, release, manifests.releases) {
            ToolkitTraits traits = traits_of_release(release);
            DriverFit before = DRIVER_TOO_OLD;
            VEC_EACH (const DriverBranch, branch, manifests.branches) {
                DriverFit fit = driver_fit(&manifests, &traits,
                                           &(Driver){.version = version_make(branch->branch, 999)}, os);
                assert_in_range(fit, DRIVER_FITS, before);
                before = fit;
            }
            assert_int_equal(before, DRIVER_FITS);
        }
}

/* Advice that led to another finding would send people round in circles. */
static void the_recommended_release_has_no_fault(void **state) {
    Manifests manifests = load(*state);
    uint64_t seed = 4;
    int recommended = 0;
    for (int round = 0; round < 1000; round++) {
        const GpuModel *model = &manifests.gpus.items[random_below(&seed, manifests.gpus.len)];
        Driver driver = {
            .version = version_make(
                manifests.branches.items[random_below(&seed, manifests.branches.len)].branch, 999)};
        Snapshot machine = {.facts = FACT_GPUS | FACT_DRIVER | FACT_TOOLKITS, .driver = &driver};
        machine.host = (Host){.os = OS_LINUX, .glibc = version_make(2, 36 + (int)random_below(&seed, 8))};
        VEC_PUSH(*state, machine.gpus, ((Gpu){.name = model->name, .sm = model->sm}));
        const Release *best = best_release_for(*state, &manifests, &machine);
        if (!best) continue;
        recommended++;
        VEC_PUSH(*state, machine.toolkits,
                 ((Toolkit){.path = "/cuda", .version = best->version, .active = true}));
        FindingList findings = judge_combination(*state, &manifests, &machine);
        VEC_EACH (const Finding, finding, findings)
            if (!pattern_matches("^(driver.gpu-unsupported|run.no-kernel-image)$", finding->id))
                fail_msg("%s: %s", model->name, finding->summary);
    }
    assert_true(recommended > 200);
}

static void every_pattern_compiles_and_spares_a_clean_build(void **state) {
    Manifests manifests = load(*state);
    assert_null(
        manifests_cause_of(&manifests, "nvcc warning : Support for offline compilation will be removed\n"));
    assert_string_equal(manifests_cause_of(&manifests, "sh: 1: cicc: not found\n")->id, "toolkit.incomplete");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(what_to_build_for),
        ARENA_TEST(a_newer_driver_never_fits_worse),
        ARENA_TEST(the_recommended_release_has_no_fault),
        ARENA_TEST(every_pattern_compiles_and_spares_a_clean_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What is newer than the manifests. It is never a fault, and is judged from its own files. */
#include "rules/checks/checks.h"

#include <string.h>

/* Architectures are not numbered by age, but none from this one on has been forgotten for being old. */
enum { FIRST_CURRENT_SM = 75 };

static bool is_newer(const Judge *judge, const Gpu *gpu) {
    if (gpu->sm) return gpu->sm >= FIRST_CURRENT_SM && !manifests_generation(judge->manifests, gpu->sm);
    /* With no driver to ask there is only the PCI id, and NVIDIA's rise with time. */
    if (!text_starts_with(gpu->pci_id, "10de:")) return false;
    VEC_EACH (const Chip, chip, judge->manifests->chips)
        if (strcmp(gpu->pci_id + strlen("10de:"), chip->last) <= 0) return false;
    return true;
}

void check_manifests_current(Judge *judge) {
    Arena *arena = judge->arena;
    Version newest = manifests_newest_release(judge->manifests)->version;
    TextList news = {0};
    VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
        if (version_before(newest, toolkit->version))
            text_list_add_new(arena, &news,
                              text_format(arena, "CUDA %s came after %s, the last release that it knows",
                                          version_prefix(toolkit->version, 2).text, newest.text));
    VEC_EACH (const Gpu, gpu, judge->snapshot->gpus)
        if (is_newer(judge, gpu))
            text_list_add_new(arena, &news,
                              text_format(arena, "%s%s is of no generation that it knows",
                                          gpu_title(arena, gpu),
                                          gpu->sm ? text_format(arena, " (sm_%d)", gpu->sm) : ""));
    if (!news.len) return;
    raise_finding(judge->out, "manifest.outdated/here", SEVERITY_INFO);
    VEC_EACH (const Text, line, news) add_evidence(judge->out, "%s", *line);
}

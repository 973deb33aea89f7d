#include "rules/fleet/setup.h"

const char *const ASPECT_NAMES[ASPECTS] = {"system", "gpus", "driver", "toolkit", "compiler"};
const char *const ASPECT_TITLES[ASPECTS] = {"System", "GPUs", "Driver", "Toolkit", "Compiler"};

static const char *system_of(Arena *arena, const Host *host) {
    const Distribution *distribution = &host->distribution;
    const char *name = text_or(distribution->name, text_or(OS_NAMES[host->os], VALUE_UNKNOWN));
    /* The full name has the point release, which makes no other set-up. */
    if (host->os != OS_WINDOWS && text_or(distribution->id, NULL)) {
        char *brief = text_format(arena, "%s%s%s", distribution->id, distribution->version ? " " : "",
                                  text_or(distribution->version, ""));
        if (distribution->name && (*distribution->name | 0x20) == *brief)
            for (size_t i = 0; brief[i] >= 'a' && (distribution->name[i] | 0x20) == brief[i]; i++)
                brief[i] = distribution->name[i];
        name = brief;
    }
    return text_format(arena, "%s%s%s%s", name, host->wsl ? " on WSL" : "", host->arch ? ", " : "",
                       text_or(host->arch, ""));
}

static const char *gpus_of(Arena *arena, const Snapshot *snapshot) {
    TextList titles = {0}, kinds = {0};
    VEC_EACH (const Gpu, gpu, snapshot->gpus) VEC_PUSH(arena, titles, gpu_title(arena, gpu));
    text_list_sort(titles);
    for (size_t first = 0, end = 0; first < titles.len; first = end) {
        while (end < titles.len && text_equals(titles.items[end], titles.items[first])) end++;
        text_list_format(arena, &kinds, "%zu x %s", end - first, titles.items[first]);
    }
    return text_join(arena, kinds, " + ");
}

static const char *none_or_unknown(const Snapshot *snapshot, Fact fact) {
    return snapshot->facts & fact ? VALUE_NONE : VALUE_UNKNOWN;
}

const char *aspect_of(Arena *arena, const Snapshot *snapshot, Aspect aspect) {
    const Toolkit *toolkit = snapshot_active_toolkit(snapshot);
    const Compiler *compiler = snapshot_active_compiler(snapshot);
    switch (aspect) {
    case ASPECT_SYSTEM: return system_of(arena, &snapshot->host);
    case ASPECT_GPUS: return text_or(gpus_of(arena, snapshot), none_or_unknown(snapshot, FACT_GPUS));
    case ASPECT_DRIVER:
        return snapshot->driver ? text_or(snapshot->driver->version.text, VALUE_UNKNOWN)
                                : none_or_unknown(snapshot, FACT_DRIVER);
    case ASPECT_TOOLKIT:
        return toolkit ? text_or(toolkit->version.text, VALUE_UNKNOWN)
                       : none_or_unknown(snapshot, FACT_TOOLKITS);
    default:
        if (compiler && compiler->kind) return compiler_title(arena, compiler);
        return compiler && compiler->path ? VALUE_UNKNOWN : none_or_unknown(snapshot, FACT_COMPILERS);
    }
}

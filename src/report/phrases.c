#include "report/phrases.h"

const char *phrase_host(Arena *arena, const Host *host) {
    TextList parts = {0};
    text_list_add_new(arena, &parts, text_or(host->distribution.name, text_or(OS_NAMES[host->os], NULL)));
    text_list_add_new(arena, &parts, host->arch);
    if (host->wsl) text_list_format(arena, &parts, "WSL %d", host->wsl);
    if (host->jetson) text_list_format(arena, &parts, "Jetson Linux %s", host->jetson);
    if (host->container) text_list_format(arena, &parts, "in a container (%s)", host->container);
    if (host->scheduler) text_list_format(arena, &parts, "in a %s job", host->scheduler);
    const char *name = host->image ? text_format(arena, "The image in %s", host->image)
                                   : text_or(host->name, "This machine");
    return text_format(arena, "%s%s%s", name, parts.len ? ": " : "", text_join(arena, parts, ", "));
}

const char *phrase_range(Arena *arena, VersionRange range) {
    if (!version_known(range.max)) return "unknown";
    return text_format(arena, "%s to %s", text_or(range.min.text, "up"), range.max.text);
}

const char *phrase_list(Arena *arena, TextList items) {
    if (items.len < 2) return text_join(arena, items, "");
    const char *last = items.items[--items.len];
    return text_format(arena, "%s and %s", text_join(arena, items, ", "), last);
}

const char *phrase_framework(Arena *arena, const Framework *framework) {
    static const char *const BUILDS[] = {"", ", for CUDA", ", for the CPU alone", ", for other hardware"};
    static const char *const BREAKS[] = {"", "; some GPU code will not load", "; cannot use the GPU",
                                         "; will not import"};
    static const char *const TRIALS[] = {"", "; not run: ", "; computed correctly ", "; failed",
                                         "; imported"};
    bool is_tried = framework->trial > TRIAL_SKIPPED;
    Breaks breaks = framework->failure ? framework->failure->breaks : BREAKS_NOTHING;
    const char *loads = breaks && !(is_tried && breaks == BREAKS_IMPORT) ? BREAKS[breaks]
                        : framework->loads == TRUTH_YES && !is_tried     ? "; loads"
                        : framework->lacks_driver && !is_tried           ? "; needs the driver"
                                                                         : "";
    return text_format(arena, "%s%s%s%s%s%s%s", framework_title(arena, framework),
                       BUILDS[framework->built_for], version_known(framework->cuda) ? " " : "",
                       framework->cuda.text, loads, TRIALS[framework->trial],
                       framework->trial == TRIAL_FAILED ? "" : text_or(framework->trial_detail, ""));
}

#include "formats/requirement.h"

#include "base/pattern.h"

#include <string.h>

const char *package_name_normalized(Arena *arena, const char *name) {
    return pattern_replace(arena, "[-_.]+", text_lower(arena, name), "-");
}

static bool is_for_system(const char *marker, bool windows) {
    bool names_linux = pattern_matches("(?i)== *['\"]linux", marker),
         names_windows = pattern_matches("(?i)== *['\"]win", marker);
    return names_linux == names_windows || windows == names_windows;
}

PackageRequirements requirements_in_metadata(Arena *arena, const char *metadata, bool windows) {
    PackageRequirements all = {0};
    TextList lines = pattern_capture_all(arena, "^Requires-Dist: *([A-Za-z0-9].*)", metadata);
    VEC_EACH (const Text, line, lines) {
        const char *marker = strchr(*line, ';');
        const char *head = pattern_replace(arena, "[\\s()]|;.*", *line, "");
        if (!is_for_system(marker, windows)) continue;
        VEC_PUSH(arena, all,
                 ((PackageRequirement){
                     package_name_normalized(arena, pattern_capture(arena, "\\A[\\w.-]+", head)),
                     text_split(arena, pattern_capture(arena, "\\[([\\w.,-]*)\\]", head), ","),
                     text_or(pattern_capture(arena, "\\A[^<>=!~@]*+([<>=!~][<>=!~\\w.*+,-]*)\\z", head), ""),
                     pattern_capture(arena, "\\bextra *== *['\"]([^'\"]+)", marker)}));
    }
    return all;
}

int requirement_compare(Arena *arena, const PackageRequirement *requirement, const char *version) {
    static const char RELEASE[] = "\\d+(?:\\.\\d+)*";
    Version have = pattern_version(arena, RELEASE, version);
    TextList clauses = text_split(arena, requirement->versions, ",");
    VEC_EACH (const Text, clause, clauses) {
        Version bound = pattern_version(arena, RELEASE, *clause);
        if (!version_known(have) || !version_known(bound)) continue;
        int order =
            text_ends_with(*clause, ".*") && version_matches(have, bound) ? 0 : version_compare(have, bound);
        bool compatible = bound.count < 2 || version_matches(have, version_prefix(bound, bound.count - 1));
        if (order < 0 ? pattern_matches("\\A(?:==|~=|>)", *clause)
                      : !order && pattern_matches("\\A>\\d", *clause))
            return -1;
        if (order > 0 ? pattern_matches("\\A(?:==|<)", *clause)
                      : !order && pattern_matches("\\A<\\d", *clause))
            return 1;
        if (**clause == '~' && !compatible) return 1;
    }
    return 0;
}

const char *requirement_text(Arena *arena, const PackageRequirement *requirement) {
    const char *extras = text_join(arena, requirement->extras, ",");
    return text_format(arena, *extras ? "%s[%s]%s" : "%s%s%s", requirement->name, extras,
                       requirement->versions);
}

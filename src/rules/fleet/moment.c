#include "rules/fleet/moment.h"

#include "base/pattern.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static const struct {
    const char *name, *spellings;
    int seconds;
} UNITS[] = {
    {"week", "w weeks week", 7 * DAY},     {"day", "d days day", DAY},
    {"hour", "h hours hour", HOUR},        {"minute", "m min minutes minute", MINUTE},
    {"second", "s sec seconds second", 1},
};

/* Reads the numbers of a layout such as "99:99". Gives what follows, or NULL. */
static const char *read_layout(const char *text, const char *layout, int *numbers) {
    for (; *layout; layout++, text++) {
        bool digit = *text >= '0' && *text <= '9';
        if (*layout == '9' ? !digit : *text != *layout) return NULL;
        if (digit) *numbers = *numbers * 10 + (*text - '0');
        else numbers++;
    }
    return text;
}

static int64_t days_since_1970(int year, int month, int day) {
    static const int BEFORE_MONTH[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    int last = month > 2 ? year : year - 1; /* the last year whose February is over */
    int leap_days = last / 4 - last / 100 + last / 400 - (1969 / 4 - 1969 / 100 + 1969 / 400);
    return (int64_t)(year - 1970) * 365 + leap_days + BEFORE_MONTH[month - 1] + day - 1;
}

int64_t moment_parse(const char *text) {
    int parts[6] = {0}, offset[2] = {0};
    const char *rest = text ? read_layout(text, "9999-99-99", parts) : NULL;
    rest = rest && (*rest == 'T' || *rest == ' ') ? read_layout(rest + 1, "99:99:99", parts + 3) : NULL;
    if (!rest || parts[0] < 1970 || parts[1] < 1 || parts[1] > 12 || parts[2] < 1 || parts[2] > 31) return 0;
    if (*rest == '.') rest += 1 + strspn(rest + 1, "0123456789");
    const char *minutes = *rest == '+' || *rest == '-' ? read_layout(rest + 1, "99", offset) : NULL;
    if (!text_equals(rest, "Z") && !(minutes && read_layout(minutes + (*minutes == ':'), "99", offset + 1)))
        return 0;
    int ahead = (offset[0] * HOUR + offset[1] * MINUTE) * (*rest == '-' ? -1 : 1);
    return days_since_1970(parts[0], parts[1], parts[2]) * DAY + parts[3] * HOUR + parts[4] * MINUTE +
           parts[5] - ahead;
}

bool span_parse(Arena *arena, const char *text, int64_t *seconds, Error *err) {
    int count = pattern_int(arena, "\\A\\d+", text, 0);
    const char *unit = pattern_capture(arena, "\\A\\d+ ?([a-z]+)\\z", text_lower(arena, text));
    for (size_t i = 0; count && i < COUNT_OF(UNITS); i++) {
        *seconds = (int64_t)count * UNITS[i].seconds;
        if (text_list_has(text_split(arena, UNITS[i].spellings, " "), unit)) return true;
    }
    error_set(err, ERR_USAGE, "'%s' is no length of time", text_shorten(arena, text, 80));
    return error_remedy(err, "give a whole number and its unit, as in 30m, 36h or 7d");
}

const char *span_words(Arena *arena, int64_t seconds) {
    size_t unit = 1;
    while (unit + 1 < COUNT_OF(UNITS) && seconds < 2 * UNITS[unit].seconds) unit++;
    long long count = seconds / UNITS[unit].seconds;
    return text_format(arena, "%lld %s%s", count, UNITS[unit].name, count == 1 ? "" : "s");
}

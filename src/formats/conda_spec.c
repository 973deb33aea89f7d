#include "formats/conda_spec.h"

#include <string.h>

enum { MAX_PARTS = 8, MAX_DIGITS = 15 };

typedef struct {
    int64_t parts[MAX_PARTS];
    int count;
    bool is_early; /* letters follow: 13.0a0 comes before 13 */
    bool is_open;  /* a * follows */
} Numbers;

static Numbers numbers_of(const char *at) {
    Numbers numbers = {0};
    while (is_ascii_digit(*at) && numbers.count < MAX_PARTS) {
        int64_t *part = &numbers.parts[numbers.count++];
        for (int digits = 0; is_ascii_digit(*at); at++)
            if (digits++ < MAX_DIGITS) *part = *part * 10 + (*at - '0');
        if (*at != '.' && *at != '_') break;
        at++;
    }
    numbers.is_open = *at == '*';
    numbers.is_early = *at >= 'a' && *at <= 'z';
    return numbers;
}

static int compare_parts(const Numbers *a, const Numbers *b, int count) {
    for (int i = 0; i < count; i++)
        if (a->parts[i] != b->parts[i]) return a->parts[i] < b->parts[i] ? -1 : 1;
    return 0;
}

static int compare(const Numbers *a, const Numbers *b) {
    int order = compare_parts(a, b, MAX_PARTS);
    return order ? order : b->is_early - a->is_early;
}

int conda_version_compare(const char *a, const char *b) {
    Numbers first = numbers_of(a), second = numbers_of(b);
    return compare(&first, &second);
}

CondaSpec conda_spec_parse(Arena *arena, const char *text) {
    size_t name_len = strcspn(text, " <>=!~");
    TextList rest = text_split(arena, text + name_len, " ");
    return (CondaSpec){slice_copy(arena, (Slice){text, name_len}), rest.len ? rest.items[0] : NULL,
                       rest.len > 1 ? rest.items[1] : NULL};
}

static bool term_allows(const char *term, const Numbers *version) {
    size_t sign_len = strspn(term, "<>=!~");
    Numbers limit = numbers_of(term + sign_len);
    int order = compare(version, &limit);
    bool or_equal = sign_len == 2 && order == 0;
    bool same = limit.is_open || (*term == '=' && sign_len == 1)
                    ? compare_parts(version, &limit, limit.count) == 0
                    : order == 0;
    switch (*term) {
    case '<': return order < 0 || or_equal;
    case '>': return order > 0 || or_equal;
    case '!': return !same;
    case '~': return order >= 0 && compare_parts(version, &limit, limit.count - 1) == 0;
    default: return same;
    }
}

/* Commas mean "and", and bind tighter than bars, which mean "or". */
static bool versions_allow(const char *terms, const Numbers *version) {
    for (bool all = true;; terms++) {
        all = all && term_allows(terms, version);
        terms += strcspn(terms, ",|");
        if (*terms == ',') continue;
        if (all || !*terms) return all;
        all = true;
    }
}

bool conda_spec_allows(const CondaSpec *spec, const char *version, const char *build) {
    Numbers numbers = numbers_of(version);
    return (!spec->versions || versions_allow(spec->versions, &numbers)) &&
           (!spec->build || !build || glob_matches(spec->build, build));
}

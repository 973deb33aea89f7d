#include "rules/fleet/host_list.h"

#include <string.h>

enum { LONGEST_ENTRY = 4096, LONGEST_NAME = 255, MOST_RANGES = 4 };

typedef struct {
    Arena *arena, *scratch;
    size_t limit;
    TextList *names;
    Error *err;
} HostListReader;

static bool refuse(const HostListReader *reader, const char *entry, const char *problem) {
    error_set(reader->err, ERR_INPUT, "'%s' %s", text_shorten(reader->scratch, entry, 60), problem);
    return error_remedy(reader->err, "give one name a line, or ranges such as gpu[01-16]; "
                                     "'ansible all --list-hosts' lists any inventory so");
}

static bool add_name(HostListReader *reader, const char *head, const char *tail) {
    size_t len = strlen(head) + strlen(tail);
    if (len > LONGEST_NAME || strchr(tail, ']') || text_ends_with(tail, ":"))
        return refuse(reader, text_format(reader->scratch, "%s%s", head, tail), "is no host's name");
    if (reader->names->len >= reader->limit)
        return error_set(reader->err, ERR_INPUT, "it names more than the limit of %zu hosts", reader->limit);
    text_list_format(reader->arena, reader->names, "%s%s", head, tail);
    return true;
}

/* `head` is spelt out already. */
static bool expand(HostListReader *reader, const char *head, const char *tail, int depth) {
    Arena *scratch = reader->scratch;
    const char *open = strchr(tail, '['), *close = open ? strchr(open, ']') : NULL;
    if (!open) return add_name(reader, head, tail);
    if (!close || depth == MOST_RANGES) return refuse(reader, tail, "has a range that cannot be read");
    TextList parts =
        text_split(scratch, slice_copy(scratch, (Slice){open + 1, (size_t)(close - open - 1)}), ",");
    if (!parts.len) return refuse(reader, tail, "has an empty range");
    VEC_EACH (const Text, part, parts) {
        TextList ends = text_split(scratch, *part, "-:");
        int first = 0, last = 0;
        if (ends.len < 1 || ends.len > 2 || !text_to_int(ends.items[0], &first) ||
            !text_to_int(ends.items[ends.len - 1], &last) || last < first)
            return refuse(reader, tail, "has a range that is not two rising numbers");
        for (int number = first; number <= last; number++) {
            const char *longer = text_format(scratch, "%s%.*s%0*d", head, (int)(open - tail), tail,
                                             (int)strlen(ends.items[0]), number);
            if (strlen(longer) > LONGEST_NAME) return refuse(reader, longer, "is no host's name");
            if (!expand(reader, longer, close + 1, depth + 1)) return false;
        }
    }
    return true;
}

/* Up to a space, or to a comma outside brackets. */
static size_t entry_length(const char *text) {
    size_t len = 0;
    for (bool inside = false; text[len] && !strchr(" \t", text[len]) && (inside || text[len] != ','); len++)
        if (text[len] == '[' || text[len] == ']') inside = text[len] == '[';
    return len;
}

static bool read_line(HostListReader *reader, const char *line) {
    while (*(line += strspn(line, " \t,")) && !strchr("#;", *line)) {
        size_t len = entry_length(line);
        const char *entry = slice_copy(reader->scratch, (Slice){line, len});
        /* An inventory's variables follow the name. */
        if (strchr(entry, '=')) return true;
        if (len > LONGEST_ENTRY) return refuse(reader, entry, "is no host's name");
        if (len > 2 && *entry == '"' && entry[len - 1] == '"')
            entry = slice_copy(reader->scratch, (Slice){entry + 1, len - 2});
        if (!expand(reader, "", entry, 0)) return false;
        line += len;
    }
    return true;
}

bool host_list_parse(Arena *arena, const char *text, size_t limit, TextList *names, Error *err) {
    HostListReader reader = {arena, arena_new(), limit, names, err};
    bool ok = true, lists_hosts = true;
    while (ok && *(text += strspn(text, "\r\n"))) {
        size_t len = strcspn(text, "\r\n");
        const char *line = slice_copy(reader.scratch, (Slice){text, len});
        /* Text pasted from a web page brings no-break spaces. */
        line = text_trim(reader.scratch, text_replace(reader.scratch, line, "\xC2\xA0", " "));
        text += len;
        if (*line == '[') lists_hosts = !text_contains(line, ":vars]") && !text_contains(line, ":children]");
        else if (lists_hosts && !text_starts_with(line, "hosts (")) ok = read_line(&reader, line);
        arena_reset(reader.scratch);
    }
    arena_free(reader.scratch);
    return ok;
}

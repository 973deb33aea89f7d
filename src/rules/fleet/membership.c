/* Who is in a fleet: one report for each host, a name of its own for each, and those that are silent. */
#include "rules/fleet/fleet.h"

#include "rules/finding.h"
#include "rules/fleet/moment.h"
#include "rules/fleet/redact.h"

#include <stdlib.h>
#include <string.h>

/* Clocks that are kept by hand differ by minutes. */
enum { CLOCK_TOLERANCE_S = 15 * 60 };

typedef struct {
    Member *member;
    const char *folded; /* its own name in lower case */
    int64_t recency;
    bool superseded;
} Claim;

static int compare_optional(const char *a, const char *b) {
    return strcmp(text_or(a, ""), text_or(b, ""));
}

/* Of two that are as new, the worse counts. */
static int newer_first(const Claim *a, const Claim *b) {
    if (a->recency != b->recency) return a->recency > b->recency ? -1 : 1;
    int by_health = (int)member_fails(b->member) - (int)member_fails(a->member);
    return by_health ? by_health : compare_optional(a->member->file, b->member->file);
}

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    int order = strcmp(a->folded, b->folded);
    if (!order) order = compare_optional(a->member->serial, b->member->serial);
    return order ? order : newer_first(a, b);
}

static void supersede(Arena *arena, Fleet *fleet, Claim *older, const Claim *newer) {
    older->superseded = true;
    const char *reason = text_format(arena, "%s has a report that counts instead in %s",
                                     newer->member->own_name, newer->member->file);
    VEC_PUSH(arena, fleet->superseded, ((LeftOut){older->member->file, reason}));
}

static bool is_filed_under_its_name(Arena *scratch, const Claim *claim) {
    const char *short_name = slice_copy(scratch, (Slice){claim->folded, strcspn(claim->folded, ".")});
    return text_contains(text_lower(scratch, file_stem(scratch, claim->member->file)), short_name);
}

/* Clones share a name, so that alone makes no two reports one host's. A GPU's serial does or, where one lacks
 * that, files that are both called after the host. */
static void settle_namesakes(Arena *arena, Arena *scratch, Fleet *fleet, Claim *claims, size_t count) {
    const Claim *kept = NULL, *newest_filed = NULL;
    for (Claim *claim = claims; claim < claims + count; claim++) {
        if (kept && text_equals(kept->member->serial, claim->member->serial)) {
            supersede(arena, fleet, claim, kept);
            continue;
        }
        kept = claim;
        if (is_filed_under_its_name(scratch, claim) &&
            (!newest_filed || newer_first(claim, newest_filed) < 0))
            newest_filed = claim;
    }
    Map stems = {.arena = scratch};
    for (Claim *claim = claims; claim < claims + count; claim++) {
        if (claim->superseded) continue;
        if (newest_filed && claim != newest_filed &&
            !(claim->member->serial && newest_filed->member->serial) &&
            is_filed_under_its_name(scratch, claim))
            supersede(arena, fleet, claim, newest_filed);
        else groups_add(&stems, file_stem(scratch, claim->member->file), claim->member, NULL);
    }
    GroupList groups = groups_sorted(&stems);
    if (groups.len == 1 && groups.items[0].members.len == 1) return;
    VEC_EACH (const Group, group, groups)
        VEC_EACH (const MemberRef, member, group->members)
            (*member)->name = text_format(arena, "%s (%s)", (*member)->own_name,
                                          group->members.len == 1 ? group->key : (*member)->file);
}

static void keep_one_report_each(Arena *arena, Arena *scratch, Fleet *fleet, int64_t now) {
    size_t count = fleet->members.len;
    Claim *claims = arena_alloc(scratch, count * sizeof(Claim));
    for (size_t i = 0; i < count; i++) {
        Member *member = fleet->members.items[i];
        /* A report from the future would otherwise hide all that follow it. Yet one that cannot be put in
         * order may be the newest, so its error is not passed over. */
        bool believable = member->taken && member->taken_s <= now + CLOCK_TOLERANCE_S;
        int64_t recency = believable ? member->taken_s : member_fails(member) ? INT64_MAX : 0;
        claims[i] = (Claim){member, text_lower(scratch, member->own_name), recency, false};
    }
    qsort(claims, count, sizeof(Claim), compare_claims);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && text_equals(claims[end].folded, claims[first].folded)) end++;
        if (end - first > 1) settle_namesakes(arena, scratch, fleet, claims + first, end - first);
    }
    fleet->members.len = 0;
    for (size_t i = 0; i < count; i++)
        if (!claims[i].superseded) fleet->members.items[fleet->members.len++] = claims[i].member;
}

static void add_finding(FindingWriter *out, Member *member, const char *cause, Severity severity) {
    member_add_finding(out->user.arena, member, *raise_finding(out, cause, severity));
}

static void check_age(FindingWriter *out, Member *member, int64_t now, int64_t max_age) {
    Arena *arena = out->user.arena;
    int64_t age = now - member->taken_s;
    bool ahead = -age > CLOCK_TOLERANCE_S;
    if (ahead) {
        WITH(out, {"taken", .text = member->taken}, {"age", .text = span_words(arena, -age)});
        add_finding(out, member, "host.clock-ahead/report", SEVERITY_WARNING);
    }
    /* A clock that is far ahead would keep a dead host looking alive. */
    bool unknown = !member->taken || (ahead && -age > max_age);
    if (!max_age || (!unknown && age <= max_age)) return;
    member->presence = PRESENCE_STALE;
    if (member->readiness.takes < TAKES_UNKNOWN) {
        member->readiness = (Readiness){TAKES_UNKNOWN, member->readiness.release, {0}};
        VEC_PUSH(arena, member->readiness.reasons, "its report is stale");
    }
    if (!unknown) WITH(out, {"taken", .text = member->taken}, {"age", .text = span_words(arena, age)});
    add_finding(out, member, unknown ? "host.stale/undated" : "host.stale/too-old", SEVERITY_ERROR);
}

/* A Map that counts how often each name was added. */
static void count_name(Map *counts, const char *name) {
    if (!map_get(counts, name)) map_set(counts, name, ARENA_NEW(counts->arena, size_t));
    ++*(size_t *)map_get(counts, name);
}

static size_t count_of(const Map *counts, const char *name) {
    const size_t *count = map_get(counts, name);
    return count ? *count : 0;
}

/* An IP address has no domain to leave out. */
static const char *first_label(Arena *arena, const char *name) {
    return name[strspn(name, "0123456789.")] ? slice_copy(arena, (Slice){name, strcspn(name, ".")}) : name;
}

/* `names` gains each host's own, with and without its domain, and its file's. `spare` counts the names
 * without a domain, of hosts that no expected name with one has claimed. All are in lower case. */
static void note_present(const Fleet *fleet, const Map *expected, Map *names, Map *spare) {
    Arena *arena = names->arena;
    VEC_EACH (const MemberRef, member, fleet->members) {
        const char *own = text_lower(arena, (*member)->own_name),
                   *stem = text_lower(arena, file_stem(arena, (*member)->file));
        map_add(names, own);
        map_add(names, stem);
        map_add(names, first_label(arena, own));
        if ((strchr(own, '.') && map_get(expected, own)) || (strchr(stem, '.') && map_get(expected, stem)))
            continue;
        if (!strchr(own, '.')) count_name(spare, own);
        if (!strchr(stem, '.') && !text_equals(stem, own)) count_name(spare, stem);
    }
}

static Finding missing_finding(Arena *arena, const Fleet *fleet, const char *evidence) {
    FindingWriter *out = finding_writer(arena, fleet->question.manifests, NULL, false);
    WITH(out, {"evidence", .text = evidence});
    return *raise_finding(out, "host.missing/expected", SEVERITY_ERROR);
}

static void add_missing_host(Arena *arena, Fleet *fleet, const char *name, Finding finding) {
    Member *member = ARENA_NEW(arena, Member);
    *member = (Member){.name = name,
                       .own_name = name,
                       .presence = PRESENCE_MISSING,
                       .verdict = VERDICT_UNPROVEN,
                       .readiness = {.takes = TAKES_UNKNOWN}};
    VEC_PUSH(arena, member->readiness.reasons, "there is no report");
    member_add_finding(arena, member, finding);
    VEC_PUSH(arena, fleet->members, member);
}

/* An inventory and a host often differ in letter case or in the domain, or the file has the inventory's name.
 * Still, one report cannot answer for both gpu-1.east and gpu-1.west. */
static void add_missing(Arena *arena, Arena *scratch, Fleet *fleet) {
    Map expected = {.arena = scratch}, seen = expected, spare = expected, wanted = expected,
        unreadable = expected;
    TextList unmatched = {0};
    if (!fleet->question.expected.len) return;
    VEC_EACH (const Text, name, fleet->question.expected) map_add(&expected, text_lower(scratch, *name));
    VEC_EACH (const LeftOut, file, fleet->unreadable)
        map_add(&unreadable, text_lower(scratch, file_stem(scratch, file->file)));
    note_present(fleet, &expected, &seen, &spare);
    VEC_EACH (const Text, name, fleet->question.expected) {
        const char *folded = text_lower(scratch, *name);
        if (!map_add(&seen, folded)) continue;
        VEC_PUSH(scratch, unmatched, *name);
        const char *label = first_label(scratch, folded);
        if (count_of(&spare, label)) count_name(&wanted, label);
    }
    /* Worded once, since a range can name a great many hosts. */
    Finding ambiguous = missing_finding(
                arena, fleet,
                "a report without the domain fits other expected hosts too; give its file the full name"),
            unread = missing_finding(arena, fleet, "its file is there, and could not be read"),
            silent = missing_finding(arena, fleet, "--expect names it");
    VEC_EACH (const Text, name, unmatched) {
        const char *folded = text_lower(scratch, *name), *label = first_label(scratch, folded);
        size_t reports = count_of(&spare, label);
        if (reports && reports >= count_of(&wanted, label)) continue;
        add_missing_host(arena, fleet, *name,
                         reports                                                       ? ambiguous
                         : map_get(&unreadable, folded) || map_get(&unreadable, label) ? unread
                                                                                       : silent);
    }
    map_free(&expected);
    map_free(&seen);
    map_free(&spare);
    map_free(&wanted);
    map_free(&unreadable);
}

/* gpu-9 comes before gpu-10. */
static int compare_names(const void *left, const void *right) {
    const char *a = (*(const MemberRef *)left)->name, *b = (*(const MemberRef *)right)->name;
    while (*a && *b) {
        size_t digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
        if (digits_a && digits_b && digits_a != digits_b) return digits_a < digits_b ? -1 : 1;
        size_t len = digits_a && digits_b ? digits_a : 1;
        int order = memcmp(a, b, len);
        if (order) return order;
        a += len, b += len;
    }
    return (*a != '\0') - (*b != '\0');
}

/* Files are mostly called after their hosts, so their names go too. */
static void redact_members(Arena *arena, Fleet *fleet) {
    Redactor redactor = {.stand_ins.arena = arena};
    VEC_EACH (const MemberRef, member, fleet->members)
        redactor_add(&redactor, (*member)->owner ? (*member)->owner : &(Host){.name = (*member)->own_name});
    size_t number = 0;
    VEC_EACH (const MemberRef, member, fleet->members) {
        redact_findings(arena, &redactor, (*member)->findings);
        VEC_EACH (Text, reason, (*member)->readiness.reasons)
            *reason = redact_text(arena, &redactor, *reason);
        (*member)->name = (*member)->own_name = text_format(arena, "host-%zu", ++number);
        (*member)->file = NULL;
    }
    map_free(&redactor.stand_ins);
    number = 0;
    VEC_EACH (LeftOut, file, fleet->unreadable)
        *file = (LeftOut){text_format(arena, "file-%zu", ++number), "it could not be read as a report"};
    VEC_EACH (LeftOut, file, fleet->superseded)
        *file =
            (LeftOut){text_format(arena, "file-%zu", ++number), "its host has a report that counts instead"};
}

void fleet_settle_membership(Arena *arena, Arena *scratch, Fleet *fleet) {
    int64_t now = moment_parse(fleet->question.now);
    if (fleet->members.len > 1) keep_one_report_each(arena, scratch, fleet, now);
    FindingWriter *out = finding_writer(arena, fleet->question.manifests, NULL, false);
    VEC_EACH (const MemberRef, member, fleet->members)
        check_age(out, *member, now, fleet->question.max_age_s);
    add_missing(arena, scratch, fleet);
    if (fleet->members.len)
        qsort((void *)fleet->members.items, fleet->members.len, sizeof(MemberRef), compare_names);
    if (fleet->question.redact) redact_members(arena, fleet);
}

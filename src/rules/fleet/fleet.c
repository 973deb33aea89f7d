#include "rules/fleet/fleet.h"

#include <string.h>

/* Only so many of the commonest set-ups can be what an odd one is compared with. */
enum { USUAL_CANDIDATES = 64 };

static GroupList group_by_setup(Arena *arena, Arena *scratch, const Fleet *fleet) {
    Votes votes = {0};
    VEC_EACH (const MemberRef, member, fleet->members) {
        const char *const *aspects = (*member)->aspects;
        if ((*member)->presence == PRESENCE_MISSING) continue;
        vote(scratch, &votes, text_join(scratch, (TextList){(Text *)aspects, ASPECTS, ASPECTS}, "\x1F"),
             *member, aspects);
    }
    return groups_from(arena, votes);
}

static int distance(const Setup *a, const Setup *b) {
    int count = 0;
    for (int aspect = 0; aspect < ASPECTS; aspect++)
        count += strcmp(a->aspects[aspect], b->aspects[aspect]) != 0;
    return count;
}

/* A host alone is odd beside two that agree. Several are odd beside ten times as many. */
static const Setup *usual_for(const Fleet *fleet, const Setup *setup) {
    size_t needed = setup->members.len == 1 ? 2 : setup->members.len * 10;
    const Setup *nearest = NULL;
    for (size_t i = 0; i < fleet->setups.len && i < USUAL_CANDIDATES; i++) {
        const Setup *other = &fleet->setups.items[i];
        if (other->members.len < needed) break;
        if (!nearest || distance(setup, other) < distance(setup, nearest)) nearest = other;
    }
    return nearest;
}

static void find_setups(Arena *arena, Arena *scratch, Fleet *fleet) {
    GroupList groups = group_by_setup(arena, scratch, fleet);
    VEC_EACH (const Group, group, groups)
        VEC_PUSH(arena, fleet->setups, ((Setup){group->members, group->detail, NULL}));
    VEC_EACH (Setup, setup, fleet->setups) {
        setup->usual = usual_for(fleet, setup);
        VEC_EACH (const MemberRef, member, setup->members) {
            (*member)->setup = (size_t)(setup - fleet->setups.items) + 1;
            (*member)->odd = setup->usual != NULL;
        }
    }
}

static GroupList group_by_aspect(Arena *arena, Arena *scratch, const Fleet *fleet, int aspect) {
    Votes votes = {0};
    VEC_EACH (const MemberRef, member, fleet->members)
        if ((*member)->aspects[aspect]) vote(scratch, &votes, (*member)->aspects[aspect], *member, NULL);
    return groups_from(arena, votes);
}

static void find_problems(Arena *arena, Arena *scratch, Fleet *fleet) {
    Votes by_severity[SEVERITY_ERROR + 1] = {0}, unmet = {0};
    VEC_EACH (const MemberRef, member, fleet->members)
        VEC_EACH (const Finding, finding, (*member)->findings) {
            if (text_equals(finding->id, "require.unmet"))
                vote(scratch, &unmet,
                     text_format(scratch, "%s %s", finding->summary, finding->evidence.items[0]), *member,
                     finding);
            else if (finding->severity != SEVERITY_INFO)
                vote(scratch, &by_severity[finding->severity],
                     text_format(scratch, "%s %s", finding->id, finding->summary), *member, finding);
        }
    fleet->unmet = groups_from(arena, unmet);
    fleet->problems = groups_from(arena, by_severity[SEVERITY_ERROR]);
    GroupList warnings = groups_from(arena, by_severity[SEVERITY_WARNING]);
    VEC_EACH (const Group, group, warnings) VEC_PUSH(arena, fleet->problems, *group);
}

static void find_takers(Arena *arena, Arena *scratch, Fleet *fleet) {
    Votes votes[TAKES_ANSWERS] = {0};
    VEC_EACH (const MemberRef, member, fleet->members) {
        const Readiness *readiness = &(*member)->readiness;
        if (readiness->takes == TAKES_YES)
            vote(scratch, &votes[TAKES_YES], readiness->release->version.text, *member, NULL);
        VEC_EACH (const Text, reason, readiness->reasons)
            vote(scratch, &votes[readiness->takes], *reason, *member, NULL);
    }
    for (int takes = 0; takes < TAKES_ANSWERS; takes++)
        fleet->takers[takes] = groups_from(arena, votes[takes]);
}

bool group_shares_fix(const Group *problem) {
    const Finding *first = problem->detail;
    VEC_EACH (const MemberRef, member, problem->members) {
        bool same = false;
        VEC_EACH (const Finding, finding, (*member)->findings)
            same = same || text_equals(finding->fix, first->fix);
        if (!same) return false;
    }
    return true;
}

static GroupList group_by_state(Arena *arena, Arena *scratch, const Fleet *fleet) {
    Votes votes = {0};
    VEC_EACH (const MemberRef, member, fleet->members)
        vote(scratch, &votes, member_state(*member), *member, NULL);
    return groups_from(arena, votes);
}

void fleet_assemble(Arena *arena, Fleet *fleet) {
    Arena *scratch = arena_new();
    fleet_settle_membership(arena, scratch, fleet);
    arena_reset(scratch);
    fleet->states = group_by_state(arena, scratch, fleet);
    find_setups(arena, scratch, fleet);
    for (int aspect = 0; aspect < ASPECTS; aspect++) {
        arena_reset(scratch);
        fleet->values[aspect] = group_by_aspect(arena, scratch, fleet, aspect);
    }
    find_problems(arena, scratch, fleet);
    if (version_known(fleet->question.target)) find_takers(arena, scratch, fleet);
    arena_free(scratch);
}

bool fleet_fails(const Fleet *fleet) {
    VEC_EACH (const MemberRef, member, fleet->members)
        if (member_fails(*member)) return true;
    return fleet->unreadable.len > 0;
}

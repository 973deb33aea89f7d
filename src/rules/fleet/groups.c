#include "rules/fleet/groups.h"

#include <stdlib.h>
#include <string.h>

void vote(Arena *arena, Votes *votes, const char *key, Member *member, const void *detail) {
    Vote added = {key, member, detail, votes->len};
    VEC_PUSH(arena, *votes, added);
}

static int compare_votes(const void *left, const void *right) {
    const Vote *a = left, *b = right;
    int by_key = strcmp(a->key, b->key);
    return by_key ? by_key : (a->order > b->order) - (a->order < b->order);
}

static int compare_groups(const void *left, const void *right) {
    const Group *a = left, *b = right;
    if (a->members.len != b->members.len) return a->members.len > b->members.len ? -1 : 1;
    return strcmp(a->key, b->key);
}

GroupList groups_from(Arena *arena, Votes votes) {
    GroupList groups = {0};
    if (!votes.len) return groups;
    qsort(votes.items, votes.len, sizeof(Vote), compare_votes);
    MemberRef *slots = arena_alloc(arena, votes.len * sizeof(MemberRef));
    Group *group = NULL;
    for (size_t i = 0; i < votes.len; i++) {
        const Vote *one = &votes.items[i];
        if (!group || strcmp(group->key, one->key) != 0) {
            group = VEC_ADD(arena, groups);
            *group = (Group){text_copy(arena, one->key), {.items = slots + i}, one->detail};
        } else if (one->member == one[-1].member) {
            continue;
        }
        group->members.items[group->members.len++] = one->member;
        group->members.cap = group->members.len;
    }
    qsort(groups.items, groups.len, sizeof(Group), compare_groups);
    return groups;
}

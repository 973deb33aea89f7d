/* Sorts hosts into groups by a text that they share. */
#pragma once

#include "rules/fleet/member.h"

typedef struct {
    const char *key;
    Member *member;
    const void *detail;
    size_t order;
} Vote;
typedef VEC(Vote) Votes;

typedef struct {
    const char *key;
    MemberList members; /* each once, in the order of their votes */
    const void *detail; /* of the first vote */
} Group;
typedef VEC(Group) GroupList;

void vote(Arena *arena, Votes *votes, const char *key, Member *member, const void *detail);
/* The largest first, and then by key. The groups and their keys go in `arena`. Reorders the votes. */
GroupList groups_from(Arena *arena, Votes votes);

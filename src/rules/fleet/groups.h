/* Sorts hosts into groups by a text that they share. */
#pragma once

#include "base/map.h"
#include "rules/fleet/member.h"

typedef struct {
    const char *key;
    MemberList members; /* each once, in the order in which they were added */
    const void *detail; /* that came with the first */
} Group;
typedef VEC(Group) GroupList;

/* `groups` maps each key to its Group, and its arena holds both. Add one member's keys before the next's. */
void groups_add(Map *groups, const char *key, Member *member, const void *detail);
/* The largest first, and then by key. Empties the map. */
GroupList groups_sorted(Map *groups);

#include "rules/fleet/groups.h"

#include <stdlib.h>
#include <string.h>

void groups_add(Map *groups, const char *key, Member *member, const void *detail) {
    Group *group = map_get(groups, key);
    if (!group) {
        group = ARENA_NEW(groups->arena, Group);
        *group = (Group){text_copy(groups->arena, key), .detail = detail};
        map_set(groups, key, group);
    }
    if (!group->members.len || group->members.items[group->members.len - 1] != member)
        VEC_PUSH(groups->arena, group->members, member);
}

static int compare_groups(const void *left, const void *right) {
    const Group *a = left, *b = right;
    if (a->members.len != b->members.len) return a->members.len > b->members.len ? -1 : 1;
    return strcmp(a->key, b->key);
}

GroupList groups_sorted(Map *groups) {
    GroupList sorted = {0};
    for (size_t i = 0; i < groups->values.len; i++)
        VEC_PUSH(groups->arena, sorted, *(const Group *)groups->values.items[i]);
    if (sorted.len) qsort(sorted.items, sorted.len, sizeof(Group), compare_groups);
    map_free(groups);
    return sorted;
}

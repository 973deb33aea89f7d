/* Maps from text to pointers, on jansson's hash table. */
#pragma once

#include "base/record.h"

/* Start one as `Map map = {.arena = arena}`, and end it with map_free. */
typedef struct {
    Arena *arena;
    json_t *places;
    VEC(const void *) values;
} Map;

/* NULL when the key is absent. */
void *map_get(const Map *map, const char *key);
void map_set(Map *map, const char *key, const void *value);
/* False when the key was there already. */
bool map_add(Map *map, const char *key);
void map_free(Map *map);

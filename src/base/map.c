#include "base/map.h"

void *map_get(const Map *map, const char *key) {
    const json_t *place = json_object_get(map->places, key);
    return place ? (void *)map->values.items[json_integer_value(place)] : NULL;
}

void map_set(Map *map, const char *key, const void *value) {
    const json_t *place = json_object_get(map->places, key);
    if (place) {
        map->values.items[json_integer_value(place)] = value;
        return;
    }
    if (!map->places) map->places = json_object();
    json_object_set_new_nocheck(map->places, key, json_integer((json_int_t)map->values.len));
    VEC_PUSH(map->arena, map->values, value);
}

bool map_add(Map *map, const char *key) {
    if (map_get(map, key)) return false;
    map_set(map, key, "");
    return true;
}

void map_free(Map *map) {
    json_decref(map->places);
    *map = (Map){.arena = map->arena};
}

/* The Windows registry. On other systems it is empty. */
#pragma once

#include "base/error.h"

#define REGISTRY_USER_VARIABLES "Environment"

typedef enum {
    REGISTRY_USER,
    REGISTRY_MACHINE,
    REGISTRY_MACHINE_32, /* as 32-bit programs see it, the older Visual Studio installers among them */
} RegistryHive;

typedef enum {
    REGISTRY_ABSENT,     /* or unreadable */
    REGISTRY_OTHER,      /* of a type that we have no use for */
    REGISTRY_TEXT,       /* REG_SZ */
    REGISTRY_EXPANDABLE, /* REG_EXPAND_SZ */
    REGISTRY_NUMBER,     /* REG_DWORD */
} RegistryType;

typedef struct {
    const char *name;
    RegistryType type;
    const char *text; /* as stored, never expanded; NULL unless it is text */
    uint32_t number;
} RegistryValue;

typedef VEC(RegistryValue) RegistryValues;

/* Both are empty when the key cannot be read. The names of subkeys are sorted. */
RegistryValues registry_values(Arena *arena, RegistryHive hive, const char *key);
TextList registry_subkeys(Arena *arena, RegistryHive hive, const char *key);

/* Saves a value of any length, making the key if need be, or deletes one that is REGISTRY_ABSENT. */
bool registry_set(Arena *arena, RegistryHive hive, const char *key, RegistryValue value, Error *err);
/* Tells Explorer, so that what it starts from now on gets the saved variables. */
void registry_announce_variables(void);

/* The same on every system: registry.c. */
RegistryValue registry_value(Arena *arena, RegistryHive hive, const char *key, const char *name);

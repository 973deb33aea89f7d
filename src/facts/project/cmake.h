/* A CMake project, followed as far as it can be without configuring it. The rules are cmake-language(7)'s. */
#pragma once

#include "facts/project/project.h"

typedef struct {
    const char *text;
    bool quoted, raw;
} Argument;

typedef struct {
    const char *name; /* in lower case */
    VEC(Argument) arguments;
    Place place;
    size_t next_part; /* of a block: its next elseif, else or end, as a distance */
} Call;
typedef VEC(Call) Script;

/* The variables of a folder or a function. */
typedef struct Scope {
    struct Scope *parent;
    Map variables;
    Map grown;                /* the Buffer that holds a variable, once it has been appended to */
    int undecided_conditions; /* at its start */
} Scope;

/* What commands have said of a target, or for all later ones of a folder. Each is a list as CMake keeps them.
 */
typedef enum {
    PROPERTY_SOURCES, /* absolute, as are the includes */
    PROPERTY_INCLUDES,
    PROPERTY_OPTIONS,
    PROPERTY_DEFINES,
    PROPERTY_LIBRARIES,
    PROPERTY_ARCHITECTURES,
    PROPERTY_SEPARABLE,
    PROPERTY_COUNT,
} Property;

typedef struct {
    const char *name, *folder;
    const Scope *scope;
    ProductKind kind;
    bool built; /* not imported, an alias or an interface */
    bool by_find_cuda, excluded, opaque;
    int undecided_conditions;
    Place place, link_place;
    const char *properties[PROPERTY_COUNT];
    Buffer grown[PROPERTY_COUNT]; /* where each is, once a command has added to it */
    const char *nvcc_flags;       /* FindCUDA's, which it takes at once */
} CmakeTarget;

typedef struct {
    ProjectReader *project;
    Arena *arena;
    Scope *scope, *folder_scope;
    VEC(Scope *) scopes;
    const char *folder;
    const char *for_folder[PROPERTY_COUNT];
    Map functions, targets_by_name, languages; /* the last by cmake_source_key */
    VEC(CmakeTarget *) targets;
    Truth cuda_enabled;
    bool any_language_unknown;
    int undecided_conditions; /* how many conditions that cannot be decided enclose the command in hand */
    int nesting;
    Place place;
} Cmake;

/* cmake_parse.c */
bool cmake_parse(Arena *arena, const char *path, const char *text, Script *script, Error *err);

/* cmake_variables.c */
/* NULL when nothing that we followed has set it. The next append changes the text; a copy can be kept. */
const char *cmake_get(const Scope *scope, const char *name);
const char *cmake_copy(Cmake *cmake, const char *name);
/* In the scope in hand, whatever conditions enclose the command. */
void cmake_define(Cmake *cmake, const char *name, const char *value);
const char *cmake_expand(Cmake *cmake, const char *text);
TextList cmake_arguments(Cmake *cmake, const Call *call);
/* The arguments from `first` on, as one list. */
const char *cmake_list(Arena *arena, TextList arguments, size_t first);
/* Each is false for a command that is not its own. */
bool cmake_variable_command(Cmake *cmake, const char *name, TextList arguments);

/* cmake_conditions.c */
Truth cmake_condition(Cmake *cmake, const Call *call);
Truth cmake_constant(Arena *arena, const char *text);

/* cmake_targets.c */
bool cmake_target_command(Cmake *cmake, const char *name, TextList arguments);
/* For a command that we do not know, which may change whatever it is handed. */
void cmake_forget_arguments(Cmake *cmake, TextList arguments);
/* For code that we cannot see, which may set flags or enable CUDA. */
void cmake_forget_settings(Cmake *cmake);

/* A source's properties hold for the targets of one folder. */
const char *cmake_source_key(Arena *arena, const char *folder, const char *path);

/* cmake_products.c */
void cmake_add_products(Cmake *cmake);

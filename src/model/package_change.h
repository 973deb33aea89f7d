/* A change to a Python environment's packages, and the commands that make it. Advice prints those, and
 * `fix --packages` runs them. */
#pragma once

#include "model/python.h"

typedef struct {
    TextList removed, added; /* names, and exact requirements */
    const char *index;       /* the address of one that is not the default */
    bool with_dependencies;
    bool reinstalls;      /* what seems to be there already */
    bool rebuilds;        /* from source, against what is installed */
    bool conda_adds;      /* the rest is still removed by pip or uv, which put it there */
    bool is_other_build;  /* of a framework, with the packages that extend it */
    bool is_trial;        /* the tool only finds out whether it could */
    const char *obstacle; /* why cudaenv leaves it to the user, or NULL */
} PackageChange;

typedef enum { TOOL_PIP, TOOL_UV, TOOL_CONDA } PackageTool;
extern const char *const PACKAGE_TOOL_NAMES[];

/* pip for a name that is none of them. */
PackageTool package_tool_named(const char *name);
/* pip or uv. */
PackageTool package_tool_of(const Python *python);
/* Each is empty when it has nothing to do. The first word is the program. */
TextList package_uninstall_command(Arena *arena, const Python *python, PackageTool tool, TextList names);
TextList package_install_command(Arena *arena, const Python *python, PackageTool tool,
                                 const PackageChange *change);
/* "torch" of "torch==2.6.0", and "jax" of "jax[cuda12]==0.6.2" */
const char *requirement_name(Arena *arena, const char *requirement);

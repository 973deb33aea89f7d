/* The parts of a snapshot that only Windows has. */
#pragma once

#include "base/record.h"

#define NVIDIA_WINDOWS_SERVICE "nvlddmkm"
#define VISUAL_ASSIST_KEY "Software\\Whole Tomato\\Visual Assist X"
/* A compiler's `selected_by` in a plain prompt, where nvcc finds none and the probes are given one. */
#define SELECTED_BY_VCVARS "vcvars"

/* One cl.exe's place in its Visual Studio. */
typedef struct {
    const char *visual_studio; /* the installation's folder; NULL when it is in none */
    Version toolset;           /* 14.44.35207; from Visual Studio 2017 on */
    const char *target;        /* "x64", "x86" or "arm64" */
    bool is_default;           /* the toolset that its projects and prompts use */
    const char *vcvars;        /* vcvarsall.bat */
    const char *vcvars_target; /* the argument that selects this compiler: "x64", "x86_amd64" */
    bool stl_read;             /* its yvals_core.h was read, so that an unknown floor means none */
    Version stl_min_cuda;
} Msvc;

/* A folder from which Visual Studio loads build customisations, or before 2010 build rules. */
typedef struct {
    const char *folder;
    TextList releases; /* of CUDA, such as "12.4" */
} Customizations;

typedef struct {
    const char *name, *path;
    Version version;
    bool has_ide;
    const char *assist_sources; /* the extensions that Visual Assist parses in it; NULL without that */
    VEC(Customizations) customizations; /* its own folder first, then those for older toolsets */
} VisualStudio;

/* The machine's or the user's Path in the registry. */
typedef struct {
    const char *value; /* as stored; NULL when there is none */
    bool expandable;
    const char *cut_entry; /* a folder that does not exist, and whose name ends just where setx cuts */
} SavedPath;

typedef struct {
    VEC(VisualStudio) visual_studios; /* newest first */
    TextList sdks;                    /* versions of the Windows SDK that have their headers */
    SavedPath machine_path, user_path;
    TextList machine_variables, user_variables; /* the other saved ones that matter, NAME=value */
    TextList new_terminal;                      /* the same and Path, as a new terminal gets them */
    TextList dead_variables;                    /* the names of its CUDA_PATH_V* that lead to no nvcc */
    const char *new_terminal_bin;               /* the first folder on that Path with an nvcc */
    const char *integration;                    /* the active toolkit's own MSBuildExtensions folder */
    const char *rules;                          /* and its folder of rules, for Visual Studio 2008 */
    const char *runtime_folder;                 /* and the folder of its DLLs */
    MaybeInt watchdog_seconds;                  /* the TDR limit; 0 when it is off */
} WindowsFacts;

extern const RecordType msvc_type, windows_facts_type;

/* Whether a path is all ASCII. nvcc passes paths through two code pages, and other letters get lost. */
bool windows_is_plain(const char *path);
/* NULL when there is none in that folder. */
const VisualStudio *windows_visual_studio(Arena *arena, const WindowsFacts *facts, const char *path);
/* The arguments of vcvarsall.bat that select exactly this compiler. They are plain words. */
const char *msvc_vcvars_arguments(Arena *arena, const Msvc *msvc);

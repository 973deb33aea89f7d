/* What the manifests know of Visual Studio and its compilers. */
#pragma once

#include "base/record.h"

typedef struct {
    int year;
    Version version;
    const char *toolset; /* "v143" */
    VersionRange msvc;
} VisualStudioRelease;

/* The oldest CUDA that the C++ library of these compilers lets through. */
typedef struct {
    VersionRange msvc;
    Version min_cuda;
} StlGate;

/* A compiler that can be installed by name. */
typedef struct {
    Version msvc;
    const char *component;      /* adds it to an installation */
    VersionRange visual_studio; /* the installations that offer that component */
    const char *winget;         /* the Build Tools whose own compiler it is, or NULL */
} MsvcOffer;

typedef struct {
    VEC(VisualStudioRelease) releases;
    VEC(StlGate) stl_gates;
    VEC(MsvcOffer) offers; /* newest first */
} VisualStudioManifest;

extern const RecordType visual_studio_release_type, stl_gate_type, msvc_offer_type;

/* By the version of Visual Studio, or of its compiler. NULL when unknown. */
const VisualStudioRelease *visual_studio_release(const VisualStudioManifest *manifest, Version version);
const VisualStudioRelease *visual_studio_of_msvc(const VisualStudioManifest *manifest, Version msvc);
/* "Visual Studio 2022", or "Visual Studio 19" for one that is newer than the manifests. */
const char *visual_studio_title(Arena *arena, const VisualStudioManifest *manifest, Version version);
/* Unknown when that compiler's library asks for nothing. */
Version visual_studio_stl_floor(const VisualStudioManifest *manifest, Version msvc);

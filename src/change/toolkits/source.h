/* The two sources of packages, as planning sees them. */
#pragma once

#include "change/toolkits/conda_index.h"

/* One request's view of the sources. Each index is read once, when it is first needed. */
typedef struct {
    const Installer *installer;
    Catalogue catalogue;
    const Platform *platform;
    Version glibc; /* of the machine that it is for */
    TextList with;
    const Snapshot *machine;    /* whose GPUs and driver the components must suit; or NULL */
    const char *former_channel; /* of the toolkit that is added to, for when none is set */
    const char *usual_channel;  /* that worked before, for when there is no former one either */

    Network network; /* see sources_network */
    const char *mirror, *channel;
    CondaRows rows;
} PackageSources;

const Network *sources_network(PackageSources *sources);
/* The conda channel, from the first that has one: the settings, an earlier install, an installed conda. */
const char *sources_channel(const PackageSources *sources, Error *err);

/* Where a product such as cuDNN is, given where CUDA is. */
const char *nvidia_product_base(Arena *arena, const char *mirror, const char *product);

/* The `_releases` functions give labels, oldest first. Without a listing to read, NVIDIA's gives those that
 * the manifests know, and sets `*guessed`. */
bool nvidia_releases(PackageSources *sources, VersionList *labels, bool *guessed, Error *err);
bool conda_releases(PackageSources *sources, VersionList *labels, Error *err);

/* The `_packages` functions add to the plan, whose receipt has the label, and fill in its nvcc. They fail
 * with ERR_NOT_FOUND only when the source does not have that release for the platform. */
bool nvidia_packages(PackageSources *sources, WantedList wanted, InstallPlan *plan, Error *err);
bool conda_packages(PackageSources *sources, WantedList wanted, InstallPlan *plan, Error *err);
/* The newest GCC that is compatible with the plan's toolkit, whatever the source of that. */
bool conda_compiler_packages(PackageSources *sources, const Wanted *gcc, InstallPlan *plan, Error *err);

/* Choosing a component's version for the machine's GPUs and driver, from either source. */
#pragma once

#include "change/toolkits/source.h"

/* A source offers it versions, newest first. */
typedef struct {
    const PackageSources *sources;
    const Wanted *wanted;
    Version cuda;
    Version accepted;    /* the last */
    Version refused;     /* the newest */
    const char *refusal; /* why the last that was refused does not fit */
} Selection;

/* A version that was named is accepted even when it does not fit. */
bool selection_accepts(Selection *selection, Version version);
/* Notes why a newer version was passed over, or that the named one does not fit. */
void selection_explain(const Selection *selection, InstallPlan *plan);
/* The error for when none was taken. */
bool selection_fail(const Selection *selection, Error *err);

/* Whether the choice of any of these components depends on the GPUs or the driver. */
bool components_have_demands(Arena *arena, TextList with);

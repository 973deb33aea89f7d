/* The releases that a project's sources and a PyTorch accept, for `build` and `setup` alike. */
#pragma once

#include "model/needs.h"
#include "workflows/check.h"

/* By the sure uses of what a release removed. */
void needs_add_sources(Arena *arena, Needs *needs, FaultList faults);
/* Takes NULL. */
void needs_add_torch(Arena *arena, Needs *needs, const Manifests *manifests, const Python *python);
/* Those of the project in the working folder, if it has one, or else of an active environment's PyTorch. */
Needs needs_of_working_folder(const Context *context, const Snapshot *machine);

/* Turns facts into findings and a verdict. Pure: it goes by the snapshot, never by the machine that it runs
 * on. */
#pragma once

#include "knowledge/manifests.h"
#include "model/diagnosis.h"

/* Sets the findings, errors first, and the verdict. */
void judge(Arena *arena, const Manifests *manifests, Diagnosis *diagnosis);

/* For an imagined machine: only whether its toolkit, driver, GPU and compiler go together. */
FindingList judge_combination(Arena *arena, const Manifests *manifests, const Snapshot *snapshot);

/* For setup, which is about to bring a toolkit: what the driver lacks, and then what else stands in the way
 * of the `planned` one, which needs only its versions. */
FindingList judge_driver_before_setup(Arena *arena, const Manifests *manifests, const Snapshot *snapshot);
FindingList judge_planned_toolkit(Arena *arena, const Manifests *manifests, const Snapshot *snapshot,
                                  Toolkit planned, bool brings_compiler);
